// Bakes placed shapes, posed and transformed, into the meshes and materials of one model. Needs no GPU.
#ifndef TRG_ASSETS_GLTF_FLATTEN_H
#define TRG_ASSETS_GLTF_FLATTEN_H

#include "assets/gltf/gltf.h"

typedef struct trg_flat_model {
    trg_blocks memory;
    // The file's own levels, without errors. Arrays are tightly packed, and indices have 32 bits. Primitives
    // of one material are joined into one mesh, or two if only some of them have normals.
    throng_level levels[THRONG_MAX_LEVELS];
    uint32_t level_count;
    uint32_t *materials; // for each of the model's, its index in the file
    uint32_t material_count;
    uint32_t full_detail_materials; // how many of them level 0 uses; they come first
    float min[3], max[3];           // of level 0, without its skin
    const throng_skin *skin;        // optional; every mesh then has joints and weights
} trg_flat_model;

// `count` is at least 1. On failure there is nothing to free.
throng_result trg_gltf_flatten(const trg_gltf *gltf, const trg_gltf_placement *placements, uint32_t count,
                               trg_flat_model *model, throng_error *error);

// The whole default scene. If the file has animations, the model has a skin with a clip for each. Their texts
// belong to the file.
throng_result trg_gltf_flatten_animated(const trg_gltf *gltf, trg_flat_model *model, throng_error *error);

// That model's, without sampling its clips.
throng_result trg_gltf_count_joints(const trg_gltf *gltf, uint32_t *count, throng_error *error);

// An element of each for each of the model's materials, in its memory. Every map that has an image gets a
// stand-in for a texture: its material's index plus one. False when memory is exhausted.
bool trg_flat_model_materials(const trg_gltf *gltf, trg_flat_model *model, throng_material **materials,
                              throng_material_images **images);

// The longest side of its box.
float trg_flat_model_size(const trg_flat_model *model);

void trg_flat_model_free(trg_flat_model *model);

#endif
