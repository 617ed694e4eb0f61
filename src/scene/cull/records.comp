#version 450
#extension GL_GOOGLE_include_directive : require
// Writes the indirect records, and counts what they draw.
#include "draw/canvas_shared.h"
#include "scene/cull/common.glsl"

layout(local_size_x = TRG_CULL_THREADS) in;

// As trg_draw_record.
struct Record {
    uint index_count, instance_count, first_index, base_vertex, first_instance;
};

TRG_STORAGE(0) readonly buffer Requests {
    trg_request requests[];
};
TRG_STORAGE(1) readonly buffer Counts {
    uint counts[];
};
TRG_STORAGE(2) writeonly buffer Records {
    Record records[];
};
TRG_STORAGE(3) buffer Sums {
    uint visible, triangles_low, triangles_high;
};

// The upper 32 bits. HLSL has no umulExtended.
uint product_high(uint a, uint b) {
    uint first = (a >> 16) * (b & 0xffffu) + ((a & 0xffffu) * (b & 0xffffu) >> 16);
    uint second = (a & 0xffffu) * (b >> 16) + (first & 0xffffu);
    return (a >> 16) * (b >> 16) + (first >> 16) + (second >> 16);
}

void main() {
    uint i = trg_group_index() * TRG_CULL_THREADS + gl_LocalInvocationIndex;
    if (i >= request_total)
        return;
    trg_request request = requests[i];
    uint first = counts[request.first_count], count = counts[request.end_count] - first;
    records[i] = Record(request.index_count, count, request.first_index, 0u, first);
    if (request.quads != 0u)
        records[i] = Record(6u * min(count, TRG_QUADS_PER_INSTANCE),
                            (count + TRG_QUADS_PER_INSTANCE - 1u) / TRG_QUADS_PER_INSTANCE, 0u, 0u, 0u);
    if (count == 0u)
        return;
    uint triangles = request.index_count / 3u, low = count * triangles, high = product_high(count, triangles);
    uint before = atomicAdd(triangles_low, low);
    atomicAdd(triangles_high, high + uint(before + low < before));
}
