// Levels for foliage, twigs and other things too thin to simplify: one opaque triangle for each cell of a
// grid, which hides as much as what was in the cell.
#ifndef TRG_ASSETS_LEVELS_FLAKES_H
#define TRG_ASSETS_LEVELS_FLAKES_H

#include "assets/levels/measure.h"
#include "assets/levels/parts.h"

// Level 0 as small pieces of equal size, without the clear ones.
typedef struct trg_grains {
    const trg_surface *surface;
    const trg_parts *parts;
    struct trg_grain *grains;
    uint32_t count;
} trg_grains;

bool trg_grains_scatter(trg_arena *arena, const trg_surface *surface, const trg_parts *parts,
                        trg_grains *grains);

// The share of level 0 that is thin beside cells of this size.
float trg_grains_thin_share(const trg_grains *grains, float cell);

// Flakes for what is thin, followed by the other faces of `solid`, which is a simplified level 0.
bool trg_flakes_make(trg_arena *arena, const trg_grains *grains, float cell, const trg_surface *solid,
                     trg_surface *flakes, uint32_t *flake_count);

// Scales the flakes about their centres until the surface covers as much as level 0.
bool trg_flakes_resize(trg_heap *heap, trg_studio *studio, uint32_t flake_count, trg_surface *flakes);

#endif
