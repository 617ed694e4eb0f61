// How a surface's faces hang together.
#ifndef TRG_ASSETS_LEVELS_PARTS_H
#define TRG_ASSETS_LEVELS_PARTS_H

#include "assets/levels/surface.h"

// A part is a set of faces joined by points.
typedef struct trg_parts {
    // For edge 3 f + k, which leaves corner k of face f: another face's edge between the same points, or
    // TRG_NO_INDEX.
    uint32_t *twins;
    uint32_t *ranks; // for each point, its part; parts are numbered from the largest area down
    float *widths;   // for each part, area over total bending: a tube's radius, a twelfth of a square's side
} trg_parts;

bool trg_parts_find(trg_arena *arena, const trg_surface *surface, trg_parts *parts);

#endif
