// What a record's defaults come to, for drawing and culling alike.
#include "draw/sprites/sprites_shared.h"

// In pixels: left, top, right and bottom.
uvec4 trg_sprite_source(trg_sprite_record sprite, uvec2 image) {
    uvec2 corner = uvec2(sprite.look.z & 0xFFFFu, sprite.look.z >> 16);
    uvec2 size = uvec2(sprite.look.w & 0xFFFFu, sprite.look.w >> 16);
    return min(uvec4(corner, (sprite.look.z | sprite.look.w) == 0u ? image : corner + size), image.xyxy);
}

vec2 trg_sprite_size(trg_sprite_record sprite, uvec4 source) {
    bool natural = sprite.shape.xy == vec2(0.0) && (sprite.look.y & TRG_SPRITE_EXACT_SIZE) == 0u;
    return natural ? vec2(source.zw - source.xy) : sprite.shape.xy;
}

bool trg_sprite_shows(trg_sprite_record sprite, uvec4 source) {
    // By its bits, as compilers may assume that every float is finite.
    float sum = dot(abs(sprite.place) + abs(sprite.shape), vec4(1.0));
    return (sprite.look.y & TRG_SPRITE_HIDDEN) == 0u && all(lessThan(source.xy, source.zw)) &&
           (floatBitsToUint(sum) & 0x7FFFFFFFu) < 0x7F800000u;
}
