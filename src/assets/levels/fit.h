// Moves the points of a coarse surface to where they suit level 0 best.
#ifndef TRG_ASSETS_LEVELS_FIT_H
#define TRG_ASSETS_LEVELS_FIT_H

#include "assets/levels/measure.h"

// Visible places on level 0, each the farthest from those before it, so that any first few are well spread.
typedef struct trg_landmarks {
    trg_v3 *points;
    uint32_t count;
} trg_landmarks;

bool trg_landmarks_choose(trg_arena *arena, trg_reference *reference, trg_landmarks *landmarks);

// Lowers the largest distance between the two, while the area covered from each direction stays level 0's.
bool trg_fit_shape(trg_heap *heap, const trg_reference *reference, const trg_landmarks *landmarks,
                   trg_studio *studio, trg_surface *surface);

// Grows or shrinks the surface until its mean covered area is level 0's, and leaves it drawn in the studio.
// With `by_direction`, the areas seen from single directions are brought closer too.
bool trg_fit_coverage(trg_heap *heap, trg_studio *studio, bool by_direction, trg_surface *surface);

#endif
