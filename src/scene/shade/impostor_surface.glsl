// An impostor's surface at one pixel, from its images.
#include "scene/shade/finish.glsl"

TRG_TEXTURE(0) sampler2D trg_color_image;
TRG_TEXTURE(1) sampler2D trg_shape_image;

#ifdef TRG_RELIEF
TRG_TEXTURE(2) sampler2D trg_relief_image;

// Where the baked surface is. A card cuts through its model, and would lie in the model's own shadow.
vec3 trg_relief_position(vec3 to_eye) {
    ivec2 at = ivec2(trg_v_pixel);
    vec4 four = texelFetch(trg_relief_image, ivec2(at.x >> 2, at.y), 0);
    float height = dot(four, vec4(equal(ivec4(at.x & 3), ivec4(0, 1, 2, 3)))) * (255.0 / 64.0) - 2.0;
    return trg_v_position + to_eye * (height * trg_v_radius);
}
#else
#define trg_relief_position(to_eye) trg_v_position
#endif

// The normal, and coverage.
vec4 trg_impostor_shape() {
    return texelFetch(trg_shape_image, ivec2(trg_v_pixel), 0);
}

// Partial coverage is dithered in cells of half a pixel of the images. They stay on the card, so nothing crawls.
float trg_impostor_chance() {
    return trg_chance(floor(trg_v_pixel * 2.0));
}

vec4 trg_tint() {
#ifdef TRG_CUSTOM
    return max(trg_v_color, 0.0);
#else
    // Within a step of the sRGB curve, without its powers.
    vec3 c = unpackUnorm4x8(trg_v_rest.y).rgb;
    return vec4(c * (c * (c * 0.305306 + 0.682171) + 0.012523), 1.0);
#endif
}

// `color` and `normal` are as the images hold them.
ThrongSurface trg_impostor_surface(vec3 color, vec3 normal, out vec3 position) {
    vec3 third = vec3(unpackHalf2x16(trg_v_inverse.w), unpackHalf2x16(trg_v_rest.x).x);
    normal -= 0.5;
    normal = third * normal.z + normal.xy * mat3x2(unpackHalf2x16(trg_v_inverse.x), unpackHalf2x16(trg_v_inverse.y),
                                                   unpackHalf2x16(trg_v_inverse.z));
    ThrongSurface surface = trg_surface_of(vec4(color * trg_material.base_color.rgb, 1.0) * trg_tint());
    surface.normal = normal * inversesqrt(max(dot(normal, normal), 1e-20));
    surface.occlusion = trg_material.factors.w;
    position = trg_relief_position(surface.to_eye);
#ifdef TRG_SHADOWED
#ifndef TRG_HOOK
    if (dot(surface.normal, trg_view.to_sun.xyz) > 0.0)
#endif
        surface.sunlit = trg_sunlit(position, trg_distance(surface), surface.normal, surface.normal);
#endif
    return surface;
}
