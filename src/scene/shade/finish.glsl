// How the fragment stages of meshes and impostors begin a surface, and turn it into a colour.
#include "scene/shade/light.glsl"

layout(location = 0) out vec4 trg_o_color;

#ifdef TRG_HOOK
#define THRONG_OUTPUT(slot) layout(location = slot) out
void shade_surface(inout ThrongSurface surface);
#endif

ThrongSurface trg_surface_of(vec4 color) {
    vec3 to_eye = trg_view.eye.xyz - trg_v_position * trg_view.eye.w;
    bool unlit = trg_view.to_sun.w != 0.0 || (trg_material.flags.x & TRG_MATERIAL_UNLIT) != 0u;
    return ThrongSurface(
        color, vec3(0.0), trg_material.emissive.rgb, trg_material.factors.x, trg_material.factors.y, 1.0,
        unlit ? THRONG_UNLIT : THRONG_LIT, trg_v_position + trg_view.origin.xyz,
        to_eye * inversesqrt(max(dot(to_eye, to_eye), 1e-30)), vec2(0.0), vec2(0.0));
}

vec4 trg_finished(ThrongSurface surface) {
    vec3 color = surface.finish == THRONG_LIT ? trg_lit(surface) : surface.color.rgb;
    if (trg_view.fog.w > 0.0)
        color = trg_fogged(color, max(-dot(trg_v_position, surface.to_eye), 0.0));
    if (trg_view.sun.w != 0.0)
        color = throng_srgb(color);
    float alpha = (trg_material.flags.x & TRG_MATERIAL_BLEND) != 0u ? clamp(surface.color.a, 0.0, 1.0) : 1.0;
    return vec4(color * alpha, alpha);
}
