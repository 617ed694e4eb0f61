layout(location = 0) TRG_VARYING vec2 trg_v_texel; // in the atlas's pixels
layout(location = 1) TRG_VARYING vec4 trg_v_color;
layout(location = 2) flat TRG_VARYING vec4 trg_v_bounds; // centres of the clear pixels around the glyph
layout(location = 3) flat TRG_VARYING float trg_v_range;
