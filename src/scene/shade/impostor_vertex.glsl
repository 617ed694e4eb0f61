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
TRG_STORAGE(TRG_IMPOSTOR_CORNERS) readonly buffer TrgCorners {
    trg_impostor_corner trg_corners[];
};

uint trg_nearest_view(vec3 direction) {
    vec3 size = abs(direction);
    float scale = trg_impostor.grid.x / max(size.x + size.y + size.z, 1e-30);
    vec2 from_middle = direction.y < 0.0 ? trg_impostor.grid.x - size.zx * scale : size.xz * scale;
    vec2 side = mix(vec2(1.0), vec2(-1.0), lessThan(direction.xz, vec2(0.0)));
    vec2 at = trg_impostor.grid.x + from_middle * side, cell = floor(at), within = at - cell - 0.5;
    // On the octahedron the views form triangles, not squares, so a cell's sharp corners are nearer to others.
    vec2 next = trunc(2.0 * within + side.x * side.y * within.yx);
    cell += abs(within.x) > abs(within.y) ? vec2(next.x, 0.0) : vec2(0.0, next.y);
    uvec2 view = uvec2(clamp(cell, 0.0, trg_impostor.grid.y));
    return view.y * trg_impostor.places.w + view.x;
}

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

    // The inverse, but for a positive factor. It takes directions to the model, and its transpose normals back.
    mat3 inverted = mat3(cross(y, z), cross(z, x), cross(x, y));
    vec3 largest = max(abs(inverted[0]), max(abs(inverted[1]), abs(inverted[2])));
    inverted *= trg_view.origin.w / max(max(largest.x, largest.y), max(largest.z, 1e-36));
    vec3 centre = offset + trg_view.centre.xyz * mat3(x, y, z);
    vec3 to_eye = inverted * (trg_view.eye.xyz - centre * trg_view.eye.w);
    uvec4 corner = trg_corners[4u * trg_nearest_view(to_eye) + (uint(gl_VertexIndex) & 3u)].words;
    vec3 position = uintBitsToFloat(corner.xyz);

#ifdef TRG_CUSTOM
    trg_v_slot = slot;
    vec4 tint = unpackUnorm4x8(trg_colors[slot]);
    ThrongVertex vertex = ThrongVertex(position, trg_unit(to_eye), vec4(throng_linear(tint.rgb), tint.a), vec2(0.0),
                                       vec2(0.0), origin, transpose(mat3(x, y, z)));
#ifdef TRG_HOOK
    move_vertex(vertex);
#endif
    position = vertex.position;
    trg_v_color = vertex.color;
#endif

    trg_v_position = offset + position * mat3(x, y, z);
    gl_Position = trg_view.view_projection * vec4(trg_v_position, 1.0);
    trg_v_pixel = vec2(corner.w & 0xFFFFu, corner.w >> 16) / float(TRG_IMPOSTOR_STEPS);
    // A whole number of the dither's 64 steps loses nothing in 16 bits.
    float faded_in = ceil(trg_fade(transform, trg_impostor.places.z).y * 64.0 - 0.5) / 64.0;
    trg_v_inverse = uvec4(packHalf2x16(inverted[0].xy), packHalf2x16(inverted[1].xy), packHalf2x16(inverted[2].xy),
                          packHalf2x16(vec2(inverted[0].z, inverted[1].z)));
    trg_v_rest = uvec2(packHalf2x16(vec2(inverted[2].z, faded_in)), trg_colors[slot]);
}
