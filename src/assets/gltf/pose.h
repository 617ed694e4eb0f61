// One primitive's vertices as glTF evaluates them: morphed, then skinned or moved with their node.
#ifndef TRG_ASSETS_GLTF_POSE_H
#define TRG_ASSETS_GLTF_POSE_H

#include "assets/gltf/gltf.h"

// Floats in one vertex of each attribute.
static inline uint32_t trg_attribute_width(int attribute) {
    return attribute == TRG_GLTF_COLOR ? 4 : attribute <= TRG_GLTF_NORMAL ? 3 : 2;
}

// A mesh being filled. It has room for all that is appended.
typedef struct trg_posed_mesh {
    float *attributes[TRG_GLTF_ATTRIBUTE_COUNT]; // NULL where it has none
    uint16_t *joints;                            // with `weights`, four for each vertex of a rigged model
    float *weights;
    uint32_t *indices;
    uint32_t vertex_count, index_count;
} trg_posed_mesh;

static inline bool trg_is_skinned(const trg_gltf_node *node, const trg_gltf_primitive *primitive) {
    return node->skin && primitive->joint_sets > 0;
}

// `transform` applies after the node's morph weights and, if `skinned`, its skin. Mirrored triangles keep
// their fronts, and normals come out with unit length. Fails when a value is out of range.
throng_result trg_pose_append(trg_posed_mesh *mesh, const trg_gltf_node *node,
                              const trg_gltf_primitive *primitive, bool skinned,
                              const trg_affine64 *transform, throng_error *error);

#endif
