#version 450
#extension GL_GOOGLE_include_directive : require
// Marks the sprites that may be in view.
#include "draw/sprites/cull.glsl"

TRG_STORAGE(0) readonly buffer Records {
    trg_sprite_record records[];
};
TRG_STORAGE(1) writeonly buffer Marks {
    uint marks[];
};

shared uint counts[TRG_SPRITE_THREADS];

bool in_view(trg_sprite_record sprite) {
    uvec4 source = trg_sprite_source(sprite, cull.sizes.xy);
    vec3 centre = vec3(sprite.place.xy, cull.sizes.w != 0u ? sprite.place.z : 0.0) - cull.origin.xyz;
    float reach = length((abs(sprite.shape.zw) + 0.5) * trg_sprite_size(sprite, source)) + cull.origin.w;
    reach = reach * 1.001 + dot(abs(centre), vec3(1e-6)); // for rounding
    bool inside = trg_sprite_shows(sprite, source);
    for (int i = 0; i < 4; i++)
        inside = inside && dot(cull.planes[i], vec4(centre, 1.0)) >= -reach;
    return inside;
}

void main() {
    uint first = gl_GlobalInvocationID.x * 32u, bits = 0u;
    for (uint i = 0u; i < 32u && first + i < cull.sizes.z; i++)
        bits |= uint(in_view(records[first + i])) << i;
    marks[gl_GlobalInvocationID.x] = bits;
    counts[gl_LocalInvocationIndex] = uint(bitCount(bits));
    barrier();
    if (gl_LocalInvocationIndex == 0u) {
        uint sum = 0u;
        for (uint i = 0u; i < TRG_SPRITE_THREADS; i++)
            sum += counts[i];
        count_of(gl_WorkGroupID.x) = sum;
    }
}
