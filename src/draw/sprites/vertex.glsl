// Pulls a sprite from records or from a bulk call's arrays, and places one of its corners.
#define TRG_VERTEX
#include "draw/sprites/common.glsl"

TRG_STORAGE(0) readonly buffer TrgRecords {
    trg_sprite_record trg_records[];
};
TRG_STORAGE(1) readonly buffer TrgWords {
    uint trg_words[]; // the arrays, or the list
};

#define TRG_INVOCATION gl_VertexIndex
#include "draw/sprites/arrays.glsl"

void main() {
    uint from = trg_varied(trg_sprites.items.x);
    uint count = from == TRG_SPRITES_LISTED ? trg_words[0] : trg_sprites.items.y;
    uint index = min(trg_quad_index(), count - 1u);
    if (from == TRG_SPRITES_LISTED)
        index = trg_words[TRG_SPRITE_LIST_FIRST + index];
    float scale = 1.0;
    trg_sprite_record sprite;
    if (from == TRG_SPRITES_IN_ARRAYS)
        sprite = trg_from_arrays(index, scale);
    else
        sprite = trg_records[index];

    uvec4 source = trg_sprite_source(sprite, trg_sprites.image.xy);
    sprite.shape.xy = trg_sprite_size(sprite, source) * scale;
    vec2 corner = trg_quad_corner(), offset = (corner - 0.5 - sprite.shape.zw) * sprite.shape.xy;
    if (sprite.place.w != 0.0) {
        // Hardware is exact only near zero.
        float angle = (fract(sprite.place.w * 0.15915494 + 0.5) - 0.5) * 6.2831853, c = cos(angle), s = sin(angle);
        offset = vec2(c * offset.x - s * offset.y, s * offset.x + c * offset.y);
    }
    bool in_space = trg_varied(uint(trg_canvas.origin.w)) != 0u;
    bool white = sprite.look.x == 0u && (sprite.look.y & TRG_SPRITE_EXACT_TINT) == 0u;
    uvec2 far_side = (uvec2(corner) ^ uvec2(sprite.look.y, sprite.look.y >> 1)) & 1u;

    ThrongVertex vertex;
    vertex.origin = vec3(sprite.place.xy, in_space ? sprite.place.z : 0.0);
    vertex.position = in_space ? trg_canvas.right.xyz * offset.x - trg_canvas.up.xyz * offset.y : vec3(offset, 0.0);
    vertex.color = white ? vec4(1.0) : unpackUnorm4x8(sprite.look.x);
    vertex.uv = mix(vec2(source.xy), vec2(source.zw), bvec2(far_side)) * trg_sprites.texel.xy;
#ifdef TRG_CUSTOM
    trg_v_slot = index * trg_sprites.items.w;
#endif
    vec4 placed = trg_place(vertex);
    gl_Position = trg_quad_index() < count && trg_sprite_shows(sprite, source) ? placed : vec4(2.0, 2.0, 0.0, 1.0);
    trg_v_uv = vertex.uv;
#ifdef TRG_CUSTOM
    trg_v_color = vertex.color;
#else
    // A sprite faces the camera, so one level serves all of it.
    vec2 texels = vec2(source.zw - source.xy) / abs(sprite.shape.xy);
    trg_v_level = log2(max(texels.x, texels.y) * placed.w * trg_sprites.texel.z);
#endif
    uvec4 pixels = source - uvec4(0u, 0u, 1u, 1u);
    trg_v_packed = uvec4(packHalf2x16(vertex.color.rg), packHalf2x16(vertex.color.ba), pixels.xz | pixels.yw << 16);
}
