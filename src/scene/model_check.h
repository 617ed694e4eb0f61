#ifndef TRG_SCENE_MODEL_CHECK_H
#define TRG_SCENE_MODEL_CHECK_H

#include <throng/model.h>

#include "base/compiler.h"

// The most that a coordinate or a matrix entry may be: products of two still fit a float.
#define TRG_MAX_MAGNITUDE 1e15F

// Checks all of a description but its texture handles.
throng_result trg_model_check(const throng_model_desc *desc, throng_error *error);

// Three for each triangle.
static inline uint32_t trg_mesh_corners(const throng_mesh *mesh) {
    return mesh->indices ? mesh->index_count : mesh->vertex_count;
}

static inline uint32_t trg_mesh_index(const throng_mesh *mesh, uint32_t corner) {
    if (!mesh->indices)
        return corner;
    return mesh->index_size == 2 ? ((const uint16_t *)mesh->indices)[corner]
                                 : ((const uint32_t *)mesh->indices)[corner];
}

#endif
