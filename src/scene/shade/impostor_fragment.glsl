// The fragment stage of impostors. With TRG_HOOK a user's function follows it.
#define TRG_FRAGMENT
#define TRG_VARYING in
#define TRG_SLOT trg_v_slot
#include "scene/shade/impostor_common.glsl"
#include "scene/shade/finish.glsl"
#if defined(TRG_CUSTOM) && !defined(TRG_DEPTH) && !defined(TRG_DATA)
#define TRG_SAMPLED
#endif
#include "scene/shade/cutout.glsl"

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
#endif

vec4 trg_tint() {
#ifdef TRG_CUSTOM
    return max(trg_v_color, 0.0);
#else
    // Within a step of the sRGB curve, without its powers.
    vec3 c = unpackUnorm4x8(trg_v_rest.y).rgb;
    return vec4(c * (c * (c * 0.305306 + 0.682171) + 0.012523), 1.0);
#endif
}

ThrongSurface trg_impostor_surface(vec3 color, vec3 normal, float last_of_inverse) {
    vec3 third = vec3(unpackHalf2x16(trg_v_inverse.w), last_of_inverse);
    normal = third * normal.z + normal.xy * mat3x2(unpackHalf2x16(trg_v_inverse.x), unpackHalf2x16(trg_v_inverse.y),
                                                   unpackHalf2x16(trg_v_inverse.z));
    ThrongSurface surface = trg_surface_of(vec4(color * trg_material.base_color.rgb, 1.0) * trg_tint());
    surface.normal = normal * inversesqrt(max(dot(normal, normal), 1e-20));
    surface.occlusion = trg_material.factors.w;
    return surface;
}

// Partial coverage is dithered in a pattern that stays on the card, so that it does not crawl.
void trg_cover_pixel(float coverage, float faded_in) {
    float chance = TRG_IMPOSTOR_CHANCE(floor(trg_v_pixel * 2.0));
    trg_cover(trg_faded(vec2(0.0, faded_in)) ? 0.0 : coverage, chance, trg_view.sky.w);
}

void main() {
    vec4 shape = texelFetch(trg_shape_image, ivec2(trg_v_pixel), 0);
    vec3 color = texture(trg_color_image, trg_v_pixel * trg_impostor.grid.z).rgb;
    vec2 rest = unpackHalf2x16(trg_v_rest.x);
#ifndef TRG_HOOK
    trg_cover_pixel(shape.a, rest.y);
#endif
    ThrongSurface surface = trg_impostor_surface(color, shape.xyz - 0.5, rest.x);
#ifdef TRG_RELIEF
    vec3 position = trg_relief_position(surface.to_eye);
#endif
#ifdef TRG_SHADOWED
#ifndef TRG_HOOK
    if (dot(surface.normal, trg_view.to_sun.xyz) > 0.0)
#endif
        surface.sunlit = trg_sunlit(position, trg_distance(surface), surface.normal, surface.normal);
#endif
#ifdef TRG_HOOK
    shade_surface(surface);
    surface.normal = trg_unit(surface.normal);
    // Last, because the function may need the neighbouring pixels alive.
    trg_cover_pixel(surface.color.a < trg_material.emissive.w ? 0.0 : shape.a, rest.y);
#endif
#ifdef TRG_DEPTH
    vec2 on_card = (trg_view.view_projection * vec4(trg_v_position, 1.0)).zw;
    vec2 raised = (trg_view.view_projection * vec4(position, 1.0)).zw;
    gl_FragDepth = clamp(gl_FragCoord.z + (raised.x / raised.y - on_card.x / on_card.y), 0.0, 1.0);
#else
    trg_o_color = surface.finish == THRONG_RAW ? surface.color : trg_finished(surface);
#endif
#ifdef TRG_DATA
    trg_write_data(position);
#endif
}
