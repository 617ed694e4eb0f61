// A closed wrapping, from which the coarsest levels of any model can be made.
#ifndef TRG_ASSETS_LEVELS_HULL_H
#define TRG_ASSETS_LEVELS_HULL_H

#include "assets/levels/surface.h"

// Roughly the convex hull of `surface`, white and flat, in the one-sided baked material. It may have no
// faces.
bool trg_hull_wrap(trg_arena *arena, const trg_surface *surface, trg_surface *hull);

#endif
