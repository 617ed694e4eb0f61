// Brings a huge surface down to a size that the slower methods can work on.
#ifndef TRG_ASSETS_LEVELS_REDUCE_H
#define TRG_ASSETS_LEVELS_REDUCE_H

#include "assets/levels/surface.h"

// `surface` has more than `most_faces`.
// Merges the points in each cell of the finest grid that leaves at most `most_faces`. `reduced` shares the
// paints and normals of `surface`, and is its own origin. It has no faces if that would lose the surface's
// area or colour. `error` is in the surface's units.
bool trg_reduce(trg_arena *arena, const trg_surface *surface, uint32_t most_faces, trg_surface *reduced,
                float *error);

#endif
