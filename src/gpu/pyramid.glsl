// Reads what trg_depth_pyramid made. Define TRG_PYRAMID_SLOT as its storage slot first.
#ifndef TRG_GPU_PYRAMID_GLSL
#define TRG_GPU_PYRAMID_GLSL

#include "driver/bindings.glsl"
#include "gpu/pyramid_shared.h"

TRG_STORAGE(TRG_PYRAMID_SLOT) readonly buffer TrgPyramid {
    uvec2 trg_pyramid_levels[TRG_PYRAMID_LEVELS]; // the first cell, and the cells in a row
    float trg_pyramid_cells[];
};

// No sample from pixel `low` to pixel `high` inclusive is farther than this, where 0 is far and 1 is near.
// Both are inside the viewport, whose top left pixel is 0, 0.
float trg_pyramid_farthest(ivec2 low, ivec2 high) {
    // The finest level at which the rectangle touches at most 4 cells a side.
    // A float's exponent stands in for findMSB, which Wine 8 counts from the wrong end.
    int shift = max((floatBitsToInt(float(max(high.x - low.x, high.y - low.y))) >> 23) - 128, 1);
    shift += int(any(greaterThanEqual((high >> shift) - (low >> shift), ivec2(TRG_PYRAMID_READS))));
    uvec2 level = trg_pyramid_levels[shift - 1];
    uvec2 first = uvec2(low >> shift), last = uvec2(high >> shift);
    uvec4 columns = level.x + min(first.x + uvec4(0, 1, 2, 3), last.x);
    float farthest = 1.0;
    for (uint y = first.y; y <= last.y; y++) {
        uvec4 at = columns + y * level.y;
        farthest = min(farthest, min(min(trg_pyramid_cells[at.x], trg_pyramid_cells[at.y]),
                                     min(trg_pyramid_cells[at.z], trg_pyramid_cells[at.w])));
    }
    return farthest;
}

#endif
