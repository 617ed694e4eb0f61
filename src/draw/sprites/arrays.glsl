// Reads a bulk call's arrays. The stage declares trg_sprites and trg_words, and defines TRG_INVOCATION.

// Adds 0. On a branch by constants alone, Mesa 22's software Vulkan compiles the stage again
// for each draw, and leaks it.
#define trg_varied(constant) ((constant) | uint(TRG_INVOCATION) >> 31)
#define trg_given(array) ((trg_varied(trg_sprites.items.z) & 1u << array) != 0u)
#define trg_word(array, index) trg_words[trg_sprites.first_words[array / 4][array % 4] + (index)]
#define trg_float(array, index) uintBitsToFloat(trg_word(array, index))
#define trg_pair(array, index) vec2(trg_float(array, index), trg_float(array, (index) + 1u))

trg_sprite_record trg_from_arrays(uint i, out float scale) {
    trg_sprite_record sprite = trg_sprites.common_values;
    scale = 1.0;
    if (trg_given(TRG_SPRITE_POSITIONS))
        sprite.place.xy = trg_pair(TRG_SPRITE_POSITIONS, 2u * i);
    if (trg_given(TRG_SPRITE_TINTS))
        sprite.look.x = trg_word(TRG_SPRITE_TINTS, i);
    if ((trg_varied(trg_sprites.items.z) & ~(1u << TRG_SPRITE_POSITIONS | 1u << TRG_SPRITE_TINTS)) == 0u)
        return sprite;
    if (trg_given(TRG_SPRITE_POSITIONS_3D))
        sprite.place.xyz = vec3(trg_pair(TRG_SPRITE_POSITIONS_3D, 3u * i),
                                trg_float(TRG_SPRITE_POSITIONS_3D, 3u * i + 2u));
    if (trg_given(TRG_SPRITE_ROTATIONS))
        sprite.place.w = trg_float(TRG_SPRITE_ROTATIONS, i);
    if (trg_given(TRG_SPRITE_SIZES))
        sprite.shape.xy = trg_pair(TRG_SPRITE_SIZES, 2u * i);
    if (trg_given(TRG_SPRITE_SCALES))
        scale = trg_float(TRG_SPRITE_SCALES, i);
    if (trg_given(TRG_SPRITE_PIVOTS))
        sprite.shape.zw = trg_pair(TRG_SPRITE_PIVOTS, 2u * i);
    if (trg_given(TRG_SPRITE_FLAGS))
        sprite.look.y = sprite.look.y & ~TRG_SPRITE_SWITCHES | trg_word(TRG_SPRITE_FLAGS, i) & TRG_SPRITE_SWITCHES;
    if (trg_given(TRG_SPRITE_SOURCES)) {
        uvec4 rect = uvec4(trg_word(TRG_SPRITE_SOURCES, 4u * i), trg_word(TRG_SPRITE_SOURCES, 4u * i + 1u),
                           trg_word(TRG_SPRITE_SOURCES, 4u * i + 2u), trg_word(TRG_SPRITE_SOURCES, 4u * i + 3u));
        rect = min(rect, 0xFFFFu);
        sprite.look.zw = rect.xz | rect.yw << 16;
    }
    return sprite;
}
