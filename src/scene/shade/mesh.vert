#version 450
#extension GL_GOOGLE_include_directive : require
#define VARYING out
#include "scene/shade/common.glsl"
#include "scene/store/store_shared.h"

layout(location = 0) in uint a_slot;
layout(location = 1) in vec3 a_position;
layout(location = 2) in vec4 a_normal;
layout(location = 3) in vec4 a_color;
#ifdef TEXTURED
layout(location = 4) in vec4 a_uvs;
#endif

TRG_STORAGE(0) readonly buffer Transforms {
    trg_affine transforms[];
};
TRG_STORAGE(1) readonly buffer Colors {
    uint colors[];
};

vec3 linear_from_srgb(vec3 c) {
    return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045)));
}

void main() {
    vec4 x = transforms[a_slot].rows[0], y = transforms[a_slot].rows[1], z = transforms[a_slot].rows[2];
    // The origin comes off first, so that a world far from zero loses no precision.
    precise vec3 offset = vec3(x.w, y.w, z.w) - view.origin.xyz;
    v_position = offset + vec3(dot(x.xyz, a_position), dot(y.xyz, a_position), dot(z.xyz, a_position));
    gl_Position = view.view_projection * vec4(v_position, 1.0);

    // The cofactors are the inverse transpose, scaled by the determinant. Its sign comes with the winding,
    // because a flattened instance has none of its own.
    vec3 normal = vec3(dot(cross(y.xyz, z.xyz), a_normal.xyz), dot(cross(z.xyz, x.xyz), a_normal.xyz),
                       dot(cross(x.xyz, y.xyz), a_normal.xyz));
    v_normal = unit(normal) * view.origin.w;

    vec4 tint = unpackUnorm4x8(colors[a_slot]);
    v_color = material.base_color * a_color * vec4(linear_from_srgb(tint.rgb), tint.a);
#ifdef TEXTURED
    v_uvs = a_uvs;
#endif
}
