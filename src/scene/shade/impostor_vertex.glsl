// The vertex stage of impostors: a corner of the card of the nearest view. With TRG_HOOK a user's function follows.
#define TRG_VARYING out
#define TRG_SLOT trg_v_slot
#include "scene/shade/impostor_common.glsl"
#include "scene/shade/instance.glsl"
#include "draw/canvas_shared.h"

TRG_STORAGE(TRG_IMPOSTOR_VISIBLE) readonly buffer TrgVisible {
    uint trg_visible[];
};
TRG_STORAGE(TRG_IMPOSTOR_RECORDS) readonly buffer TrgRecords {
    uint trg_record_words[];
};
#include "scene/shade/impostor_card.glsl"

void main() {
    uint quad = uint(gl_InstanceIndex) * TRG_QUADS_PER_INSTANCE + uint(gl_VertexIndex) / 4u;
    if (quad >= trg_record_words[trg_impostor.places.x]) {
        gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
        return;
    }
    uint slot = trg_visible[trg_record_words[trg_impostor.places.y] + quad];
    trg_affine transform = trg_transforms[slot];
    vec3 x = transform.rows[0].xyz, y = transform.rows[1].xyz, z = transform.rows[2].xyz;
    vec3 origin = vec3(transform.rows[0].w, transform.rows[1].w, transform.rows[2].w);
    precise vec3 offset = origin - trg_view.origin.xyz;

    TrgFacing facing = trg_facing(transform);
    uvec4 corner = trg_corners[facing.first_corner + (uint(gl_VertexIndex) & 3u)].words;
    vec3 position = uintBitsToFloat(corner.xyz);

    trg_pass_instance(transform, facing, slot, trg_colors[slot]);
#ifdef TRG_CUSTOM
    vec4 tint = unpackUnorm4x8(trg_colors[slot]);
    ThrongVertex vertex = ThrongVertex(position, trg_unit(facing.to_eye), vec4(throng_linear(tint.rgb), tint.a), vec2(0.0),
                                       vec2(0.0), origin, transpose(mat3(x, y, z)));
#ifdef TRG_HOOK
    move_vertex(vertex);
#endif
    position = vertex.position;
    trg_v_color = vertex.color;
#endif

    trg_v_position = offset + position * mat3(x, y, z);
    gl_Position = trg_view.view_projection * vec4(trg_v_position, 1.0);
    trg_v_pixel = trg_corner_pixel(corner);
}
