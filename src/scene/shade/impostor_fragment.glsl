// The fragment stage of impostors. With TRG_HOOK a user's function follows it.
#define TRG_FRAGMENT
#define TRG_VARYING in
#define TRG_SLOT trg_v_slot
#include "scene/shade/impostor_common.glsl"
#include "scene/shade/impostor_surface.glsl"
#if defined(TRG_CUSTOM) && !defined(TRG_DEPTH) && !defined(TRG_DATA)
#define TRG_SAMPLED
#endif
#include "scene/shade/cutout.glsl"

void trg_cover_pixel(float coverage) {
    bool faded = trg_faded(vec2(0.0, unpackHalf2x16(trg_v_rest.x).y));
    trg_cover(faded ? 0.0 : coverage, trg_impostor_chance(), trg_view.sky.w);
}

void main() {
    vec4 shape = trg_impostor_shape();
    vec3 color = texture(trg_color_image, trg_v_pixel * trg_impostor.grid.z).rgb, position;
#ifndef TRG_HOOK
    trg_cover_pixel(shape.a);
#endif
    ThrongSurface surface = trg_impostor_surface(color, shape.xyz, position);
#ifdef TRG_HOOK
    shade_surface(surface);
    surface.normal = trg_unit(surface.normal);
    // Last, because the function may need the neighbouring pixels alive.
    trg_cover_pixel(surface.color.a < trg_material.emissive.w ? 0.0 : shape.a);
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
