// What both stages of the sprites' program declare.
#ifdef TRG_CUSTOM
#define TRG_SLOT trg_v_slot
#ifdef TRG_VERTEX
layout(location = 3) flat out uint trg_v_slot;
#else
layout(location = 3) flat in uint trg_v_slot;
#endif
#endif

#include "draw/canvas.glsl"
#include "draw/sprites/record.glsl"

TRG_CONSTANTS(1) TrgSprites {
    trg_sprite_constants trg_sprites;
};

layout(location = 0) TRG_VARYING vec4 trg_v_color;
layout(location = 1) TRG_VARYING vec2 trg_v_uv;
layout(location = 2) flat TRG_VARYING uvec2 trg_v_source; // two corners, in pairs of 16 bits
