// How the fragment stages of meshes and impostors begin a surface, and turn it into a colour.
#include "scene/shade/light.glsl"

#ifdef TRG_SHADOWED
#include "scene/shadow/receive.glsl"
#endif

#ifdef TRG_DEPTH
vec4 trg_o_color;
#elif !defined(TRG_COMPUTED)
layout(location = 0) out vec4 trg_o_color;
#endif
#ifdef TRG_DATA
#include "scene/shade/data.glsl"
#endif

#ifdef TRG_HOOK
#if defined(TRG_DEPTH) || defined(TRG_DATA)
#define THRONG_OUTPUT(slot)
#else
#define THRONG_OUTPUT(slot) layout(location = slot) out
#endif
void shade_surface(inout ThrongSurface surface);
#endif

ThrongSurface trg_surface_of(vec4 color) {
    vec3 to_eye = trg_view.eye.xyz - trg_v_position * trg_view.eye.w;
    bool unlit = trg_view.to_sun.w != 0.0 || (trg_material.flags.x & TRG_MATERIAL_UNLIT) != 0u;
    return ThrongSurface(
        color, vec3(0.0), trg_material.emissive.rgb, trg_material.factors.x, trg_material.factors.y, 1.0,
        unlit ? THRONG_UNLIT : THRONG_LIT, trg_v_position + trg_view.origin.xyz,
        to_eye * inversesqrt(max(dot(to_eye, to_eye), 1e-30)), vec2(0.0), vec2(0.0), 1.0);
}

// From the eye; along the line of sight for an orthographic camera, which sees behind itself too.
float trg_distance(ThrongSurface surface) {
    return -dot(trg_v_position, surface.to_eye);
}

bool trg_is_blended() {
    return (trg_material.flags.x & TRG_MATERIAL_BLEND) != 0u;
}

vec4 trg_finished(ThrongSurface surface) {
    vec3 color = surface.finish == THRONG_LIT ? trg_lit(surface) : surface.color.rgb;
    if (trg_view.fog.w > 0.0)
        color = trg_fogged(color, max(trg_distance(surface), 0.0));
    if (trg_view.sun.w != 0.0)
        color = throng_srgb(color);
    float alpha = trg_is_blended() ? clamp(surface.color.a, 0.0, 1.0) : 1.0;
    return vec4(color * alpha, alpha);
}
