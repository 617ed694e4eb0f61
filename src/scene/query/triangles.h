// A model's finest triangles, kept on the CPU for rays.
#ifndef TRG_SCENE_QUERY_TRIANGLES_H
#define TRG_SCENE_QUERY_TRIANGLES_H

#include "scene/crowd/skin.h"

enum {
    TRG_LEAF_TRIANGLES = 8
};

typedef struct trg_triangle {
    uint32_t corners[3], material;
} trg_triangle;

// In any pose, a vertex lies between where its joints put it, so a box before posing bounds every pose.
typedef struct trg_triangle_node {
    trg_box box;
    uint64_t joints; // bit n for the joints n, n + 64 and so on
} trg_triangle_node;

struct trg_triangles {
    uint32_t count, vertex_count;
    trg_triangle *list;
    float (*positions)[3];
    trg_influence *influences; // NULL without a skin
    trg_triangle_node *nodes;  // NULL until a ray comes near
};

// A node and its triangles. One with more than TRG_LEAF_TRIANGLES has two halves.
typedef struct trg_branch {
    uint32_t node, first, count;
} trg_branch;

static inline trg_branch trg_branch_half(trg_branch branch, uint32_t which) {
    const uint32_t half = branch.count / 2;
    return which ? (trg_branch){2 * branch.node + 2, branch.first + half, branch.count - half}
                 : (trg_branch){2 * branch.node + 1, branch.first, half};
}

// Sets `model->triangles` from a checked description.
throng_result trg_model_keep_triangles(throng_context *context, const throng_model_desc *desc,
                                       trg_model *model);
void trg_triangles_free(throng_context *context, trg_triangles *triangles); // NULL is allowed

// Makes `nodes`, if they are not there. False when memory is exhausted.
bool trg_triangles_divide(throng_context *context, trg_triangles *triangles);

#endif
