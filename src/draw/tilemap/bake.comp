#version 450
#extension GL_GOOGLE_include_directive : require
// Fills one level of pictures: the first from a texture, and each other from the one before.
#include "draw/canvas_shared.h"
#include "draw/tilemap/tilemap_shared.h"
#include "driver/bindings.glsl"
#include "gpu/srgb.glsl"

layout(local_size_x = 128) in;

TRG_CONSTANTS(0) Sizes {
    uint job_count, texel_flags;
};
TRG_STORAGE(0) readonly buffer Jobs {
    trg_bake_job jobs[];
};
TRG_STORAGE(1) buffer Art {
    uint art[];
};
TRG_TEXTURE(0) sampler2D sheet;

uvec2 halves(uint word) {
    return uvec2(word & 0xFFFFu, word >> 16);
}

vec4 from_texture(uvec2 at) {
    // On OpenGL, texelFetch would decode sRGB whatever the sampler says.
    vec4 texel = textureLod(sheet, (vec2(at) + 0.5) / vec2(textureSize(sheet, 0)), 0.0);
    if ((texel_flags & TRG_TEXEL_PREMULTIPLIED) != 0u)
        texel.rgb /= max(texel.a, 1e-6);
    return vec4(((texel_flags & TRG_TEXEL_LINEAR) != 0u ? throng_srgb(texel.rgb) : texel.rgb) * texel.a, texel.a);
}

// The mean of the area that the texel covers, which for an odd size takes in parts of texels.
vec4 from_level(trg_bake_job job, uvec2 at) {
    uvec2 size = halves(job.from_size);
    vec2 ratio = vec2(size) / vec2(halves(job.to_size)), low = vec2(at) * ratio, high = low + ratio;
    uvec2 first = uvec2(low), end = min(uvec2(ceil(high)), size);
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (uint y = first.y; y < end.y; y++) {
        for (uint x = first.x; x < end.x; x++) {
            vec2 overlap = min(high, vec2(x, y) + 1.0) - max(low, vec2(x, y));
            sum += overlap.x * overlap.y * unpackUnorm4x8(art[job.from + y * size.x + x]);
            total += overlap.x * overlap.y;
        }
    }
    return sum / total;
}

void main() {
    if (trg_group_index() >= job_count)
        return;
    trg_bake_job job = jobs[trg_group_index()];
    uvec2 size = halves(job.to_size);
    uint end = min(job.first + TRG_BAKE_TEXELS, size.x * size.y);
    for (uint i = job.first + gl_LocalInvocationIndex; i < end; i += 128u) {
        uvec2 at = uvec2(i % size.x, i / size.x);
        art[job.to + i] = packUnorm4x8(job.from_size == 0u ? from_texture(halves(job.from) + at) : from_level(job, at));
    }
}
