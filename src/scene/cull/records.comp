#version 450
#extension GL_GOOGLE_include_directive : require
// Writes the indirect records, and counts what they draw.
#include "draw/canvas_shared.h"
#include "scene/cull/common.glsl"

layout(local_size_x = TRG_CULL_THREADS) in;

TRG_STORAGE(0) readonly buffer Requests {
    trg_request requests[];
};
TRG_STORAGE(1) readonly buffer Counts {
    uint counts[];
};
TRG_STORAGE(2) writeonly buffer Records {
    uint records[][5]; // trg_draw_record
};
TRG_STORAGE(3) buffer Sums {
    uint visible, triangles_low, triangles_high;
};

void main() {
    uint i = trg_group_index() * TRG_CULL_THREADS + gl_LocalInvocationIndex;
    if (i >= request_total)
        return;
    trg_request request = requests[i];
    uint first = counts[request.first_count], count = counts[request.end_count] - first;
    records[i] = uint[5](request.index_count, count, request.first_index, 0u, first);
    if (request.quads != 0u)
        records[i] = uint[5](6u * min(count, TRG_QUADS_PER_INSTANCE),
                             (count + TRG_QUADS_PER_INSTANCE - 1u) / TRG_QUADS_PER_INSTANCE, 0u, 0u, 0u);
    if (count == 0u)
        return;
    uint high, low;
    umulExtended(count, request.index_count / 3u, high, low);
    uint before = atomicAdd(triangles_low, low);
    atomicAdd(triangles_high, high + uint(before + low < before));
}
