// Finds the place on a surface that is nearest to a point.
#ifndef TRG_ASSETS_LEVELS_NEAREST_H
#define TRG_ASSETS_LEVELS_NEAREST_H

#include "assets/levels/surface.h"

typedef struct trg_face_tree {
    const trg_surface *surface;
    const uint32_t *ranks; // optional, for each point; equal within a face
    struct trg_face_node *nodes;
    trg_keyed *order;
    uint32_t node_count;
} trg_face_tree;

// The surface has at least one face. It and `ranks` must outlive the tree.
bool trg_face_tree_build(trg_arena *arena, const trg_surface *surface, const uint32_t *ranks,
                         trg_face_tree *tree);

// Follows points that have moved.
void trg_face_tree_refit(trg_face_tree *tree);

// Returns the distance. `spot->face` comes in as a guess, and the search ends at any place within `enough`.
float trg_nearest(const trg_face_tree *tree, trg_v3 point, float enough, trg_spot *spot);

// The distance to faces whose rank is lower than `rank`, or `limit` when none is nearer.
float trg_nearest_below_rank(const trg_face_tree *tree, trg_v3 point, uint32_t rank, float enough,
                             float limit);

#endif
