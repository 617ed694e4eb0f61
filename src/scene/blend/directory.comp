#version 450
#extension GL_GOOGLE_include_directive : require
// Notes the owners of evenly spaced runs, so that a vertex finds its instance in a step or two, and writes
// the draw's record. The spacing grows with the runs, so memory follows the instances and not their triangles.
#include "driver/bindings.glsl"
#include "scene/blend/blend_shared.h"

layout(local_size_x = TRG_QUEUE_THREADS) in;

TRG_CONSTANTS(0) Queue {
    trg_queue_constants queue;
};
TRG_STORAGE(0) buffer Totals {
    trg_queue_totals totals;
};
TRG_STORAGE(1) buffer Directory {
    uint directory[];
};
TRG_STORAGE(2) readonly buffer Sorted {
    uvec2 trg_sorted[];
};

#include "scene/blend/search.glsl"

void main() {
    uint i = trg_group_index() * TRG_QUEUE_THREADS + gl_LocalInvocationIndex, runs = totals.runs;
    if (runs == 0u)
        return;
    // A float's exponent stands in for findMSB, which Wine 8 counts from the wrong end.
    uint shift = uint(max((floatBitsToInt(float(runs / (queue.sizes.y - 1u))) >> 23) - 126, 0));
    uint last = runs - 1u >> shift;
    // Every instance has a run, so only a thread's first entry needs a search of them all.
    uint low = 0u, high = totals.instances - 1u, first = i * TRG_DIRECTORY_EACH;
    for (uint entry = first; entry < first + TRG_DIRECTORY_EACH && entry <= last + 1u; entry++) {
        low = directory[entry] = trg_owner_of(entry > last ? runs : entry << shift, low, high);
        high = min(low + (1u << shift), totals.instances - 1u);
    }
    if (i == 0u) {
        uint chunk = TRG_QUEUE_CHUNK >> queue.sizes.z;
        totals.stride_shift = shift;
        totals.record[0] = 3u * min(runs, chunk) << queue.sizes.z;
        totals.record[1] = (runs - 1u) / chunk + 1u;
    }
}
