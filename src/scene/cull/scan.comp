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

// x: of this block's counts; y: of the earlier blocks.
shared uvec2 partial[THREADS];

void main() {
    uint block = trg_group_index(), thread = gl_LocalInvocationIndex;
    uint first = block * TRG_SCAN_BLOCK + thread * EACH;
    uint own[EACH];
    uvec2 sum = uvec2(0u);
    for (uint i = 0u; i < EACH; i++) {
        own[i] = first + i < count_total ? counts[first + i] : 0u;
        sum.x += own[i];
    }
    for (uint earlier = thread; earlier < block; earlier += THREADS)
        sum.y += sums[FIRST_BLOCK_SUM + earlier];

    uint own_sum = sum.x;
    partial[thread] = sum;
    barrier();
    for (uint step = 1u; step < THREADS; step *= 2u) {
        if (thread >= step)
            sum += partial[thread - step];
        barrier();
        partial[thread] = sum;
        barrier();
    }
    uint before = partial[THREADS - 1u].y + sum.x - own_sum;
    for (uint i = 0u; i < EACH; i++) {
        if (first + i <= count_total)
            counts[first + i] = before;
        before += own[i];
    }
}
