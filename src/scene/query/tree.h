// World boxes over a page's entries, each level around 16 of the one below. The store keeps neighbours in
// space together, so the tree needs no order of its own. A page has none until it is queried.
#ifndef TRG_SCENE_QUERY_TREE_H
#define TRG_SCENE_QUERY_TREE_H

#include "scene/library.h"
#include "scene/store/page.h"
#include "view/vectors.h"

enum {
    TRG_TREE_WIDTH = 16,
    TRG_TREE_LEVELS = 4,
    TRG_TREE_CLUSTER_LEVEL = 1,
};

_Static_assert(TRG_CLUSTER_ENTRIES == TRG_TREE_WIDTH * TRG_TREE_WIDTH, "level 1 has a box for each cluster");

typedef struct trg_tree {
    trg_box *boxes[TRG_TREE_LEVELS]; // one with nothing in it has its min above its max
    uint32_t counts[TRG_TREE_LEVELS];
} trg_tree;

// The children of a node above level 0 start at index * TRG_TREE_WIDTH of the level below, and end here.
static inline uint32_t trg_tree_children_end(const trg_tree *tree, uint32_t level, uint32_t index) {
    return TRG_MIN((index + 1) * TRG_TREE_WIDTH, tree->counts[level - 1]);
}

// The instances under a node of level 0, which are all of one model.
typedef struct trg_leaf {
    const uint32_t *slots;
    uint32_t count;
    trg_model *model; // NULL when there are none
} trg_leaf;

trg_leaf trg_tree_leaf(const trg_library *library, const trg_page *page, uint32_t index);

// Starts loading the transforms, which lie anywhere in the page.
void trg_leaf_prefetch(const trg_page *page, trg_leaf leaf);

// A model's box as an instance has it: the centre, plus or minus each arm.
typedef struct trg_skewed_box {
    trg_vector centre, arms[3];
} trg_skewed_box;

static inline trg_vector trg_affine_column(const trg_affine *m, int column) {
    return (trg_vector){m->rows[0][column], m->rows[1][column], m->rows[2][column]};
}

static inline trg_skewed_box trg_skewed_box_of(const trg_box *box, const trg_affine *transform) {
    trg_skewed_box skewed = {.centre = trg_affine_column(transform, 3)};
    for (int axis = 0; axis < 3; axis++) {
        const trg_vector column = trg_affine_column(transform, axis);
        skewed.centre = trg_add_scaled(skewed.centre, column, ((double)box->max[axis] + box->min[axis]) / 2);
        skewed.arms[axis] = trg_scale(column, ((double)box->max[axis] - box->min[axis]) / 2);
    }
    return skewed;
}

// How far it reaches from its centre along each of the world's axes.
static inline trg_vector trg_skewed_box_extent(const trg_skewed_box *box) {
    const trg_vector *arms = box->arms;
    return (trg_vector){fabs(arms[0].x) + fabs(arms[1].x) + fabs(arms[2].x),
                        fabs(arms[0].y) + fabs(arms[1].y) + fabs(arms[2].y),
                        fabs(arms[0].z) + fabs(arms[1].z) + fabs(arms[2].z)};
}

#define TRG_EMPTY_BOX ((trg_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline void trg_box_include(trg_box *box, const float min[3], const float max[3]) {
    for (int axis = 0; axis < 3; axis++) {
        box->min[axis] = TRG_MIN(box->min[axis], min[axis]);
        box->max[axis] = TRG_MAX(box->max[axis], max[axis]);
    }
}

#endif
