#version 450
#extension GL_GOOGLE_include_directive : require
// Averages a chunk's cells into its overview, a chunk for each workgroup.
#include "driver/bindings.glsl"
#define TRG_LAYER_SLOT 0
#include "draw/tilemap/cells.glsl"

layout(local_size_x = 256) in;

TRG_CONSTANTS(1) Sizes {
    uint chunk_count, listed;
};
TRG_STORAGE(2) readonly buffer Slots {
    uint slots[];
};
TRG_STORAGE(3) writeonly buffer Overview {
    uint overview[];
};

shared vec4 means[TRG_OVERVIEW_WORDS];

void main() {
    // Spare groups do the last chunk again, so that every thread reaches the barriers.
    uint chunk = min(trg_group_index(), chunk_count - 1u), slot = listed != 0u ? slots[chunk] : chunk;
    uint thread = gl_LocalInvocationIndex;
    for (uint level = 1u; level <= uint(TRG_CHUNK_SHIFT); level++) {
        uint side = uint(TRG_CHUNK_SIDE) >> level, first = thread / side * 4u * side + thread % side * 2u;
        if (thread < side * side) {
            vec4 sum = vec4(0.0);
            for (uint i = 0u; i < 4u; i++) {
                uint below = first + i / 2u * 2u * side + i % 2u;
                sum += level == 1u ? trg_mean_of(trg_cells[slot * TRG_CHUNK_CELLS + below])
                                   : means[trg_overview_start(level - 1u) + below];
            }
            means[trg_overview_start(level) + thread] = 0.25 * sum;
            overview[slot * TRG_OVERVIEW_WORDS + trg_overview_start(level) + thread] = packUnorm4x8(0.25 * sum);
        }
        barrier();
    }
}
