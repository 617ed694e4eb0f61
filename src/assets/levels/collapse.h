// Simplifies a surface by moving points onto their neighbours, cheapest first.
#ifndef TRG_ASSETS_LEVELS_COLLAPSE_H
#define TRG_ASSETS_LEVELS_COLLAPSE_H

#include "assets/levels/parts.h"
#include "assets/levels/poses.h"

typedef struct trg_collapser {
    trg_surface surface; // as it stands; copy it to keep it
    float reach;         // a rough distance by which it has moved so far
    bool keep_closed;    // set it to avoid pinching a closed surface

    trg_heap *heap;
    struct trg_collapse_point *points;
    struct trg_posed_point *posed; // for each point, one for each pose
    uint32_t pose_count;
    uint32_t *fan_starts, *fans; // the faces around each point, when the pass began
    trg_keyed *queue;
} trg_collapser;

// `tree` is optional, and holds `surface` with the ranks of `parts`. With it, thin parts may go once they
// lie close to larger ones.
bool trg_collapser_start(trg_arena *arena, const trg_surface *surface, const trg_parts *parts,
                         const trg_face_tree *tree, trg_collapser *collapser);

// Call it right after starting, to charge each move as in its worst pose. With `is_level_0`, the surface is
// the one that the poses show, and thin parts must stay close to larger ones in all of them.
bool trg_collapser_add_poses(trg_arena *arena, const trg_parts *parts, const trg_poses *poses,
                             bool is_level_0, trg_collapser *collapser);

// Goes on until at most `face_count` faces are left. There may then be none.
bool trg_collapse_to(trg_collapser *collapser, uint32_t face_count);

#endif
