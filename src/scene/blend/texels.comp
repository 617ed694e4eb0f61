#version 450
#extension GL_GOOGLE_include_directive : require
// Copies a texture and its mipmaps into a batch's texels.
#include "driver/bindings.glsl"
#include "scene/blend/blend_shared.h"

layout(local_size_x = TRG_QUEUE_THREADS) in;

TRG_CONSTANTS(0) Job {
    uvec2 full_size;
    uint to, sampling, most_levels;
};
TRG_STORAGE(0) writeonly buffer Texels {
    uvec2 texels[];
};
TRG_TEXTURE(0) sampler2D image;

void main() {
    uint i = trg_group_index() * TRG_QUEUE_THREADS + gl_LocalInvocationIndex;
    uint levels = min(uint(textureQueryLevels(image)), most_levels), first = 0u;
    if (i == 0u)
        texels[to] = uvec2(levels, sampling);
    for (uint level = 0u; level < levels; level++) {
        uvec2 size = max(full_size >> level, 1u);
        uint at = i - first, place = to + TRG_COPY_HEADER + i;
        if (at == 0u)
            texels[to + 1u + level] = uvec2(place, size.x - 1u | size.y - 1u << 16);
        if (at < size.x * size.y) {
            vec4 texel = texelFetch(image, ivec2(at % size.x, at / size.x), int(level));
            texels[place] = uvec2(packHalf2x16(texel.rg), packHalf2x16(texel.ba));
        }
        first += size.x * size.y;
    }
}
