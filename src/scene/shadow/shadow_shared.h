// What a surface needs to find its shadow.
#ifndef TRG_SCENE_SHADOW_SHARED_H
#define TRG_SCENE_SHADOW_SHARED_H

#include "gpu/types_shared.h"

#define TRG_SHADOW_TEXTURE 5
#define TRG_CASCADES 4U

// All zeros, it leaves everything lit.
TRG_STRUCT(trg_shadow_constants) {
    trg_vec4 axes[3]; // from a position to lengths across and down the maps, and depth
    trg_vec4 ends;    // of the cascades, from `range.x`; the last fills the rest
    trg_vec4 range;   // the distance at which they start; half a texel in u and v; the last's index
    trg_vec4 places[TRG_CASCADES]; // scales for u and v, then offsets
    trg_vec4
        lengths[TRG_CASCADES]; // a texel; how far levels stray; where it starts to fade out, and how fast
};

#endif
