#version 450
#extension GL_GOOGLE_include_directive : require
// Lists the marked sprites in their order, and writes the draw for them.
#include "draw/canvas_shared.h"
#include "draw/sprites/cull.glsl"

TRG_STORAGE(0) readonly buffer Marks {
    uint marks[];
};
TRG_STORAGE(1) writeonly buffer List {
    uint list[];
};

shared uint earlier[TRG_SPRITE_THREADS], counts[TRG_SPRITE_THREADS];

void main() {
    uint lane = gl_LocalInvocationIndex, bits = marks[gl_GlobalInvocationID.x], part = 0u;
    for (uint group = lane; group < gl_WorkGroupID.x; group += TRG_SPRITE_THREADS)
        part += count_of(group);
    earlier[lane] = part;
    counts[lane] = uint(bitCount(bits));
    barrier();
    uint next = 0u;
    for (uint i = 0u; i < TRG_SPRITE_THREADS; i++)
        next += earlier[i] + (i < lane ? counts[i] : 0u);
    for (; bits != 0u; bits &= bits - 1u)
        list[TRG_SPRITE_LIST_FIRST + next++] = gl_GlobalInvocationID.x * 32u + uint(findLSB(bits));

    if (gl_GlobalInvocationID.x == group_count() * TRG_SPRITE_THREADS - 1u) {
        uint head[9] = uint[9](next, 2u * next, 0u, 0u, 6u * min(next, TRG_QUADS_PER_INSTANCE),
                               (next + TRG_QUADS_PER_INSTANCE - 1u) / TRG_QUADS_PER_INSTANCE, 0u, 0u, 0u);
        for (int i = 0; i < 9; i++)
            list[i] = head[i];
    }
}
