#version 450
#extension GL_GOOGLE_include_directive : require
// Copies a model's vertices, or one range of its triangles, from the geometry pools into a batch's stock.
#include "driver/bindings.glsl"
#include "scene/blend/blend_shared.h"

layout(local_size_x = TRG_QUEUE_THREADS) in;

TRG_CONSTANTS(0) Job {
    uint count, from, to, first_vertex, word, vertex_size;
};
TRG_STORAGE(0) readonly buffer Pool {
    uint pool[];
};
TRG_STORAGE(1) writeonly buffer Stock {
    uvec4 stock[];
};
#ifdef TRG_SKINNED
TRG_STORAGE(2) readonly buffer Influences {
    uvec4 influences[];
};
#endif

uvec3 three(uint at) {
    return uvec3(pool[at], pool[at + 1u], pool[at + 2u]);
}

void main() {
    uint i = trg_group_index() * TRG_QUEUE_THREADS + gl_LocalInvocationIndex;
    if (i >= count)
        return;
#ifdef TRG_VERTICES
    uint at = 11u * i, place = to + vertex_size * i; // trg_vertex
    stock[place] = uvec4(three(at), pool[at + 3u]);
    stock[place + 1u] = uvec4(three(at + 4u), word);
    stock[place + 2u] = uvec4(three(at + 7u), pool[at + 10u]);
#ifdef TRG_SKINNED
    stock[place + TRG_STOCK_VERTEX] = influences[i];
#endif
#else
    uvec3 corners = first_vertex + vertex_size * three(from + 3u * i);
    stock[to + i] = uvec4((word & TRG_STOCK_BACK) != 0u ? corners.xzy : corners, word);
#endif
}
