#version 450
#extension GL_GOOGLE_include_directive : require
// Makes the finer levels: a tile for each workgroup, and 4x4 pixels for each thread.
#include "gpu/pyramid_build.glsl"

#ifdef MULTISAMPLED
TRG_TEXTURE(0) sampler2DMS depths;
#else
TRG_TEXTURE(0) sampler2D depths;
#endif

const uint SIDE = 16u; // threads

shared float partial[TRG_PYRAMID_GROUP];

float reversed(float stored) {
    return clamp(stored * source.mapping.x + source.mapping.y, 0.0, 1.0);
}

// Pixels past the viewport repeat its edge, so that odd sizes lose nothing and gain nothing.
float pixel_depth(uvec2 pixel) {
    ivec2 texel = ivec2(source.corner.xy) +
                  ivec2(min(pixel, source.last.xy)) * ivec2(1, 1 - 2 * int(source.last.w));
    float farthest = reversed(texelFetch(depths, texel, 0).x);
#ifdef MULTISAMPLED
    // Nothing is farther than 0. A count from constants alone would also make Mesa's Vulkan leak the shader.
    int samples = int(source.last.z) * int(farthest > 0.0);
    for (int i = 1; i < samples; i++)
        farthest = min(farthest, reversed(texelFetch(depths, texel, i).x));
#endif
    return farthest;
}

float cell_depth(uvec2 cell) {
    uvec2 pixel = 2u * cell;
    return min(min(pixel_depth(pixel), pixel_depth(pixel + uvec2(1, 0))),
               min(pixel_depth(pixel + uvec2(0, 1)), pixel_depth(pixel + 1u)));
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    // Groups past the end repeat the last.
    uint group = min(trg_group_index(), source.corner.z * source.corner.w - 1u);
    uvec2 within = uvec2(thread % SIDE, thread / SIDE);
    uvec2 cell = uvec2(group % source.corner.z, group / source.corner.z) * SIDE + within;

    uvec2 fine = 2u * cell;
    vec4 four = vec4(cell_depth(fine), cell_depth(fine + uvec2(1, 0)), cell_depth(fine + uvec2(0, 1)),
                     cell_depth(fine + 1u));
    uint upper = cell_index(0u, fine), lower = upper + levels[0].y;
    cells[upper] = four.x;
    cells[upper + 1u] = four.y;
    cells[lower] = four.z;
    cells[lower + 1u] = four.w;
    float farthest = min(min(four.x, four.y), min(four.z, four.w));
    cells[cell_index(1u, cell)] = partial[thread] = farthest;

    for (uint level = 2u; level < TRG_PYRAMID_TILE_LEVELS; level++) {
        barrier();
        uint apart = 1u << (level - 2u);
        if (((within.x | within.y) & (2u * apart - 1u)) == 0u) {
            uint below = thread + apart * SIDE;
            farthest = min(min(farthest, partial[thread + apart]), min(partial[below], partial[below + apart]));
            cells[cell_index(level, cell >> (level - 1u))] = partial[thread] = farthest;
        }
    }
    if (group == 0u && thread < TRG_PYRAMID_LEVELS)
        header[thread] = levels[thread].xy;
}
