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

// Interpolation is most of what a small sprite costs, so these come in pairs of 16 bits. x and y: the tint, as half
// floats, which unpack faster than bytes; z and w: the source's first and last pixel.
layout(location = 0) flat TRG_VARYING uvec4 trg_v_packed;
layout(location = 1) TRG_VARYING vec2 trg_v_uv; // Mesa clips `noperspective` values wrongly
#ifdef TRG_CUSTOM
layout(location = 2) TRG_VARYING vec4 trg_v_color;
#else
layout(location = 2) flat TRG_VARYING float trg_v_level;
#endif
