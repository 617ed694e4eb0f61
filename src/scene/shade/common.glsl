// What both stages of the mesh shaders have. TRG_VARYING is `out` in one and `in` in the other.
#include "driver/bindings.glsl"
#include "gpu/srgb.glsl"
#include "scene/shade/shade_shared.h"

// TRG_DATA is for data targets, and TRG_DEPTH draws depth alone. Only the common looks have a twin without shadows.
#if (defined(TRG_CUSTOM) || defined(TRG_DATA)) && !defined(TRG_DEPTH)
#define TRG_SHADOWED
#endif
#if defined(TRG_DEPTH) && !defined(TRG_CUSTOM) && !defined(THRONG_IMPOSTOR)
#define TRG_BARE
#endif
#if defined(THRONG_IMPOSTOR) && (defined(TRG_SHADOWED) || defined(TRG_DEPTH))
#define TRG_RELIEF
#endif
#if defined(TRG_CUSTOM) || defined(TRG_DATA) || defined(TRG_RELIEF)
#define TRG_PASSES_SLOT
#endif

TRG_CONSTANTS(0) TrgView {
    trg_view_constants trg_view;
};
#ifdef TRG_QUEUED
#include "scene/blend/table.glsl"
#else
TRG_CONSTANTS(1) TrgMaterial {
    trg_material_constants trg_material;
#ifdef THRONG_IMPOSTOR
    trg_impostor_constants trg_impostor;
#endif
};
#endif

#ifdef TRG_COMPUTED
// Compute stands in for both stages: see scene/raster/.
vec3 trg_v_position, trg_v_normal;
vec4 trg_v_color, trg_v_uvs;
vec2 trg_v_fade;
#elif defined(TRG_BARE)
vec3 trg_v_position, trg_v_normal;
vec4 trg_v_color, trg_v_uvs;
#ifdef TRG_TEXTURED
layout(location = 0) TRG_VARYING vec3 trg_v_cutout; // the base colour's UV set, and alpha
layout(location = 1) flat TRG_VARYING vec2 trg_v_fade;
#else
vec2 trg_v_fade;
#endif
#else
layout(location = 0) TRG_VARYING vec3 trg_v_position; // from the view's origin
#endif
#if !defined(THRONG_IMPOSTOR) && !defined(TRG_BARE) && !defined(TRG_COMPUTED)
// With multisampling, a pixel's centre can lie far outside a thin triangle, where these would be out of range.
layout(location = 1) centroid TRG_VARYING vec3 trg_v_normal; // zero for flat shading
#ifdef TRG_LEAN
// Small triangles cost by the number of values that vertices pass on. With one UV set and no vertex colours, these
// do: the colour as three halves, then a byte each for the instance's alpha and its fade.
layout(location = 2) flat TRG_VARYING uvec2 trg_v_packed;
layout(location = 3) TRG_VARYING vec2 trg_v_uv;
vec4 trg_v_color, trg_v_uvs;
vec2 trg_v_fade;
#else
layout(location = 2) centroid TRG_VARYING vec4 trg_v_color;
#ifdef TRG_TEXTURED
layout(location = 3) TRG_VARYING vec4 trg_v_uvs;
#endif
layout(location = 5) flat TRG_VARYING vec2 trg_v_fade;
#endif
#endif
#include "scene/shade/fade.glsl"
#ifdef TRG_COMPUTED
uint trg_v_slot;
#elif defined(TRG_PASSES_SLOT)
layout(location = 4) flat TRG_VARYING uint trg_v_slot;
#endif
#ifdef TRG_CUSTOM
#include "gpu/shading.glsl"
#define throng_to_sun trg_view.to_sun.xyz
#define throng_material trg_material.flags.y
#endif

// For dithering: evenly spread from 0 up to 1, over any block of cells.
float trg_chance(vec2 cell) {
    return fract(dot(cell, vec2(0.75487767, 0.56984029))) * 0.998 + 0.001;
}

// Safe for any length that a float holds, and zero for zero.
vec3 trg_unit(vec3 v) {
    v *= 1.0 / max(max(abs(v.x), abs(v.y)), max(abs(v.z), 1e-36));
    return v * inversesqrt(max(dot(v, v), 1e-20));
}
