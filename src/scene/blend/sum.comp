#version 450
#extension GL_GOOGLE_include_directive : require
// A running sum in two passes: each block's sum, and then, with TRG_SPREAD, what comes before each value.
// It counts the marks or, with TRG_RUNS, the runs of triangles of the sorted instances.
#include "driver/bindings.glsl"
#include "scene/blend/blend_shared.h"

#define EACH (TRG_QUEUE_BLOCK / TRG_QUEUE_THREADS)

layout(local_size_x = TRG_QUEUE_THREADS) in;

TRG_CONSTANTS(0) Queue {
    trg_queue_constants queue;
};
TRG_STORAGE(0) buffer Totals {
    trg_queue_totals totals;
};
TRG_STORAGE(1) buffer Sums {
    uint sums[];
};
// y: the value, and then the sum before it.
TRG_STORAGE(2) buffer Pairs {
    uvec2 pairs[];
};

#ifdef TRG_RUNS
TRG_STORAGE(3) readonly buffer Order {
    uint order[];
};
TRG_STORAGE(4) readonly buffer Instances {
    trg_queued instances[];
};
#define COUNT totals.instances
#define TOTAL totals.runs

uvec2 pair_at(uint i) {
    uint place = order[i];
    return uvec2(place, (instances[place].end - instances[place].first - 1u >> queue.sizes.z) + 1u);
}
#else
#define COUNT queue.sizes.x
#define TOTAL totals.instances

uvec2 pair_at(uint i) {
    return uvec2(pairs[i].x, bitCount(pairs[i].x));
}
#endif

#define TRG_SUM_THREADS TRG_QUEUE_THREADS
#include "gpu/sums.glsl"

void main() {
    uint block = trg_group_index(), thread = gl_LocalInvocationIndex;
    uint first = block * TRG_QUEUE_BLOCK + thread * EACH, count = COUNT;
    uvec2 sum = uvec2(0u); // x: of this block's values; y: of the earlier blocks
#ifdef TRG_SPREAD
    uint values[EACH];
    for (uint i = 0u; i < EACH; i++) {
        values[i] = first + i < count ? pairs[first + i].y : 0u;
        sum.x += values[i];
    }
    for (uint earlier = thread; earlier < block; earlier += TRG_QUEUE_THREADS)
        sum.y += sums[earlier];
#else
    // Neighbouring threads take neighbouring values, and every read is under way before the first write.
    uvec2 found[EACH];
    for (uint i = 0u; i < EACH; i++) {
        uint at = block * TRG_QUEUE_BLOCK + i * TRG_QUEUE_THREADS + thread;
        found[i] = at < count ? pair_at(at) : uvec2(0u);
    }
    for (uint i = 0u; i < EACH; i++) {
        uint at = block * TRG_QUEUE_BLOCK + i * TRG_QUEUE_THREADS + thread;
        if (at < count)
            pairs[at] = found[i];
        sum.x += found[i].y;
    }
#endif

    uint before = trg_sum_of_earlier_threads(sum).x;
#ifdef TRG_SPREAD
    before += trg_sum_of_all_threads().y;
    for (uint i = 0u; i < EACH; i++) {
        if (first + i < count)
            pairs[first + i].y = before;
        before += values[i];
    }
    if (first < count && first + EACH >= count)
        TOTAL = before;
#else
    if (thread == TRG_QUEUE_THREADS - 1u)
        sums[block] = before + sum.x;
#endif
}
