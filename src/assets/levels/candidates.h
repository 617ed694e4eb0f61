// Makes many simplified surfaces in several ways, measures each, and keeps the best as a chain.
#ifndef TRG_ASSETS_LEVELS_CANDIDATES_H
#define TRG_ASSETS_LEVELS_CANDIDATES_H

#include "assets/levels/surface.h"

enum {
    TRG_MAX_CANDIDATES = 128
};

typedef struct trg_candidate {
    trg_surface surface;
    float error;          // in the surface's units
    float cost;           // of drawing it
    float distance_share; // how much of its distance counts as error
} trg_candidate;

typedef struct trg_candidates {
    trg_candidate items[TRG_MAX_CANDIDATES];
    uint32_t count;
} trg_candidates;

// Leaves at most THRONG_MAX_LEVELS, with errors that rise and triangle counts that fall. The first is
// `surface` itself, which has faces, was imported from `source` in `box`, and uses `palette`. Fills in the
// palette's baked materials.
bool trg_candidates_make(trg_arena *arena, const trg_level_source *source, const trg_model_box *box,
                         const trg_surface *surface, trg_palette *palette, trg_candidates *candidates);

#endif
