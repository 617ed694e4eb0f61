// The fragment stage. With TRG_HOOK a user's function follows it.
#define TRG_FRAGMENT
#define TRG_VARYING in
#define TRG_SLOT trg_v_slot
#include "scene/shade/common.glsl"
#if defined(TRG_MASKED) && defined(TRG_CUSTOM) && !defined(TRG_DEPTH) && !defined(TRG_DATA)
#define TRG_SAMPLED
#endif
#include "scene/shade/cutout.glsl"
#include "scene/shade/surface.glsl"

bool trg_faded_out() {
#ifdef TRG_LEAN
    if (trg_v_packed.y >> 24 == 64u)
        return false;
    float progress = float(trg_v_packed.y >> 24 & 127u) / 64.0;
    trg_v_fade = trg_v_packed.y >> 31 != 0u ? vec2(progress, 1.0) : vec2(0.0, progress);
#endif
    return trg_faded(trg_v_fade);
}

void main() {
#ifdef TRG_LEAN
    float alpha = trg_material.base_color.a * unpackUnorm4x8(trg_v_packed.y).z;
    trg_v_color = vec4(unpackHalf2x16(trg_v_packed.x), unpackHalf2x16(trg_v_packed.y).x, alpha);
    trg_v_uvs = trg_v_uv.xyxy;
#endif
#ifdef TRG_BARE
    trg_v_color = vec4(trg_v_cutout.z);
    trg_v_uvs = trg_v_cutout.xyxy;
#endif
#if defined(TRG_QUEUED) && defined(TRG_TEXTURED)
    trg_read_maps();
#endif
    ThrongSurface surface = trg_plain_surface();
#ifdef TRG_HOOK
    trg_describe(surface);
    shade_surface(surface);
    surface.normal = trg_unit(surface.normal);
#elif !defined(TRG_DEPTH)
    if (surface.finish == THRONG_LIT)
        trg_describe(surface);
#endif
#ifdef TRG_MASKED
    vec2 cutout = vec2(1.0, 0.5);
    if (trg_material.emissive.w > -1e30)
        cutout = trg_cutout(surface.color.a);
    // Last, because the derivatives above need the neighbouring pixels alive.
    if (trg_faded_out())
        discard;
    trg_cover(cutout.x, cutout.y, trg_view.sky.w);
#elif defined(TRG_QUEUED)
    if (trg_faded_out())
        discard;
#endif
#ifdef TRG_DEPTH
    if (surface.color.a < 0.5 && trg_is_blended())
        discard;
#else
    trg_o_color = surface.finish == THRONG_RAW ? surface.color : trg_finished(surface);
#endif
#ifdef TRG_DATA
    // Another draw has blended the colour.
    if (surface.color.a < TRG_LEAST_NAMED_ALPHA && trg_is_blended())
        discard;
    trg_o_color = trg_is_blended() ? vec4(0.0) : trg_o_color;
    trg_write_data(trg_v_position);
#endif
}
