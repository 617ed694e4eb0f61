#version 450
#extension GL_GOOGLE_include_directive : require
// Makes the levels coarser than a tile, each straight from the tiles, so that none waits for another.
#include "gpu/pyramid_build.glsl"

void main() {
    uint level = TRG_PYRAMID_TILE_LEVELS + gl_WorkGroupID.x;
    uint side = 2u << gl_WorkGroupID.x; // in tiles
    uvec2 size = levels[level].yz;
    for (uint i = gl_LocalInvocationIndex; i < size.x * size.y; i += TRG_PYRAMID_GROUP) {
        uvec2 first = uvec2(i % size.x, i / size.x) * side, end = min(first + side, source.corner.zw);
        float farthest = 1.0;
        for (uint y = first.y; y < end.y; y++)
            for (uint x = first.x; x < end.x; x++)
                farthest = min(farthest, cells[cell_index(TRG_PYRAMID_TILE_LEVELS - 1u, uvec2(x, y))]);
        cells[levels[level].x + i] = farthest;
    }
}
