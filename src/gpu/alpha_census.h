// How often each alpha occurs in a texture's levels: all that is needed to cut it out at any cutoff.
#ifndef TRG_GPU_ALPHA_CENSUS_H
#define TRG_GPU_ALPHA_CENSUS_H

#include "gpu/mipmaps.h"

typedef struct trg_alpha_census {
    uint32_t counts[256];
} trg_alpha_census;

// Fills one census for each level. Those after the first count what a linear filter reads.
void trg_alpha_census_take(const trg_mipmaps *mipmaps, trg_alpha_census *levels);

// A surface is clear up to `middle - reach`, solid from `middle + reach`, and covers more and more between.
typedef struct trg_alpha_ramp {
    float middle, reach;
} trg_alpha_ramp;

// The ramp with which `level` covers as much as the full-size image does where alpha is at least `cutoff`.
trg_alpha_ramp trg_alpha_ramp_fit(const trg_alpha_census *levels, uint32_t level, float cutoff);

#endif
