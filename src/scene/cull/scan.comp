#version 450
#extension GL_GOOGLE_include_directive : require
// Replaces each count by the sum of those before it, and writes the total after the last.
#include "scene/cull/common.glsl"

#define THREADS 128u
#define EACH (TRG_SCAN_BLOCK / THREADS)

layout(local_size_x = THREADS) in;

TRG_STORAGE(0) buffer Counts {
    uint counts[];
};
TRG_STORAGE(1) readonly buffer Sums {
    uint sums[];
};

#define TRG_SUM_THREADS THREADS
#include "gpu/sums.glsl"

void main() {
    uint block = trg_group_index(), thread = gl_LocalInvocationIndex;
    uint first = block * TRG_SCAN_BLOCK + thread * EACH;
    uint own[EACH];
    uvec2 sum = uvec2(0u); // x: of this block's counts; y: of the earlier blocks
    for (uint i = 0u; i < EACH; i++) {
        own[i] = first + i < count_total ? counts[first + i] : 0u;
        sum.x += own[i];
    }
    for (uint earlier = thread; earlier < block; earlier += THREADS)
        sum.y += sums[FIRST_BLOCK_SUM + earlier];

    uint before = trg_sum_of_earlier_threads(sum).x;
    before += trg_sum_of_all_threads().y;
    for (uint i = 0u; i < EACH; i++) {
        if (first + i <= count_total)
            counts[first + i] = before;
        before += own[i];
    }
}
