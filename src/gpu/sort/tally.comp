#version 450
#extension GL_GOOGLE_include_directive : require
// Counts each digit in a tile, and adds that to the tile's band.
#include "gpu/sort/common.glsl"

TRG_STORAGE(1) readonly buffer Keys {
    uint keys[];
};
TRG_STORAGE(2) buffer Tallies {
    uint tallies[];
};

shared uint found[TRG_SORT_DIGITS];

void main() {
    uint tile = trg_group_index(), thread = gl_LocalInvocationIndex;
    uint count = pair_count(), first = tile * TRG_SORT_TILE;
    if (first >= count)
        return;
    uint own[EACH];
    for (uint i = 0u; i < EACH; i++)
        own[i] = keys[min(first + i * THREADS + thread, count - 1u)];
    found[thread] = 0u;
    barrier();
    for (uint i = 0u; i < EACH; i++)
        if (first + i * THREADS + thread < count)
            atomicAdd(found[digit_of(own[i], DIGIT_SHIFT)], 1u);
    barrier();
    uint tally = found[thread];
    tallies[(FIRST_TILE_ROW + tile) * TRG_SORT_DIGITS + thread] = tally;
    if (tally > 0u)
        atomicAdd(tallies[(FIRST_BAND_ROW + (tile >> BAND_SHIFT)) * TRG_SORT_DIGITS + thread], tally);
}
