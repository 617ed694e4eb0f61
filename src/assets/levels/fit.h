// Moves the points of a coarse surface to where they suit level 0 best.
#ifndef TRG_ASSETS_LEVELS_FIT_H
#define TRG_ASSETS_LEVELS_FIT_H

#include "assets/levels/poses.h"

// Lowers the largest distance between the two in any pose, while the area covered from each direction stays
// level 0's.
bool trg_fit_shape(trg_heap *heap, const trg_reference *reference, const trg_landmarks *landmarks,
                   const trg_poses *poses, trg_studio *studio, trg_surface *surface);

// Grows or shrinks the surface until its mean covered area is level 0's, and leaves it drawn in the studio.
// With `by_direction`, the areas seen from single directions are brought closer too.
bool trg_fit_coverage(trg_heap *heap, trg_studio *studio, bool by_direction, trg_surface *surface);

#endif
