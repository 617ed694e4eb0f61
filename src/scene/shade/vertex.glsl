// The vertex stage. With TRG_HOOK a user's function follows it.
// With TRG_QUEUED it draws the blended queue.
#define TRG_VARYING out
#define TRG_SLOT trg_a_slot
#include "scene/shade/common.glsl"
#include "scene/shade/instance.glsl"

#ifdef TRG_QUEUED
#include "scene/blend/pull.glsl"
#else
layout(location = 0) in uint trg_a_slot;
layout(location = 1) in vec3 trg_a_position;
layout(location = 2) in vec4 trg_a_normal;
#ifdef TRG_LEAN
layout(location = 3) in vec2 trg_a_uv;
#define trg_a_color vec4(1.0)
#define trg_a_uvs trg_a_uv.xyxy
#else
layout(location = 3) in vec4 trg_a_color;
#ifdef TRG_TEXTURED
layout(location = 4) in vec4 trg_a_uvs;
#endif
#endif
#ifdef TRG_SKINNED
#include "scene/crowd/skin.glsl"
#endif
#endif

void main() {
#ifdef TRG_QUEUED
    if (!trg_pull()) {
        gl_Position = vec4(2.0, 0.0, 0.0, 1.0);
        return;
    }
    trg_affine transform = trg_instance.transform;
    vec4 tint = unpackUnorm4x8(trg_instance.color);
    float winding = (trg_instance.look & TRG_LOOK_MIRRORED) != 0u ? -1.0 : 1.0;
#else
    trg_affine transform = trg_transforms[trg_a_slot];
    vec4 tint = unpackUnorm4x8(trg_colors[trg_a_slot]);
    float winding = trg_view.origin.w;
#endif
    vec3 x = transform.rows[0].xyz, y = transform.rows[1].xyz, z = transform.rows[2].xyz;
    vec3 origin = vec3(transform.rows[0].w, transform.rows[1].w, transform.rows[2].w);
    vec4 color = trg_material.base_color * trg_a_color * vec4(throng_linear(tint.rgb), tint.a);
#ifdef TRG_TEXTURED
    vec4 uvs = trg_a_uvs;
#else
    vec4 uvs = vec4(0.0);
#endif
    ThrongVertex vertex =
        ThrongVertex(trg_a_position, trg_a_normal.xyz, color, uvs.xy, uvs.zw, origin, transpose(mat3(x, y, z)));
#ifdef TRG_SKINNED
    trg_skin(trg_a_slot, vertex.position, vertex.normal);
#endif
#ifdef TRG_HOOK
    move_vertex(vertex);
#endif

    // The view's origin comes off first, so that a world far from zero loses no precision.
    precise vec3 offset = origin - trg_view.origin.xyz;
    trg_v_position = offset + vec3(dot(x, vertex.position), dot(y, vertex.position), dot(z, vertex.position));
    gl_Position = trg_view.view_projection * vec4(trg_v_position, 1.0);

    trg_v_normal = trg_turned_normal(transform, vertex.normal, winding);
    uint level = uint(trg_a_normal.w * 32767.0 + 0.5);
    trg_v_color = vertex.color * vec4(trg_level_tint(level), 1.0);
#ifndef TRG_QUEUED
    trg_v_fade = trg_fade(transform, level);
#endif
#ifdef TRG_TEXTURED
    trg_v_uvs = vec4(vertex.uv, vertex.uv2);
#endif
#ifdef TRG_LEAN
    // Only one end of a fade is ever under way, and whole steps of the dither lose nothing.
    uvec2 steps = uvec2(ceil(trg_v_fade * 64.0 - 0.5));
    uint bytes = trg_colors[trg_a_slot] >> 24 | (steps.x > 0u ? steps.x + 128u : steps.y) << 8;
    vec3 limited = min(trg_v_color.rgb, 6e4);
    trg_v_packed = uvec2(packHalf2x16(limited.rg), packHalf2x16(vec2(limited.b, 0.0)) | bytes << 16);
    trg_v_uv = vertex.uv;
#endif
#if defined(TRG_BARE) && defined(TRG_TEXTURED)
    trg_v_cutout = vec3(mix(vertex.uv, vertex.uv2, trg_material.maps[2 * TRG_MAP_BASE_COLOR].w), vertex.color.a);
#endif
#ifdef TRG_PASSES_SLOT
    trg_v_slot = trg_a_slot;
#endif
}
