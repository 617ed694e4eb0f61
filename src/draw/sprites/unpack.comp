#version 450
#extension GL_GOOGLE_include_directive : require
// Turns a bulk call's arrays into records.
#include "draw/sprites/record.glsl"
#include "driver/bindings.glsl"

layout(local_size_x = TRG_SPRITE_THREADS) in;

TRG_CONSTANTS(0) Sprites {
    trg_sprite_constants trg_sprites;
};
TRG_CONSTANTS(1) Place {
    uint first_record;
};
TRG_STORAGE(0) readonly buffer Words {
    uint trg_words[];
};
TRG_STORAGE(1) writeonly buffer Records {
    trg_sprite_record records[];
};

#define TRG_INVOCATION gl_GlobalInvocationID.x
#include "draw/sprites/arrays.glsl"

void main() {
    uint index = trg_group_index() * TRG_SPRITE_THREADS + gl_LocalInvocationIndex;
    if (index >= trg_sprites.items.y)
        return;
    float scale;
    trg_sprite_record sprite = trg_from_arrays(index, scale);
    sprite.shape.xy = trg_sprite_size(sprite, trg_sprite_source(sprite, trg_sprites.image.xy)) * scale;
    sprite.look.y |= TRG_SPRITE_EXACT_SIZE;
    records[first_record + index] = sprite;
}
