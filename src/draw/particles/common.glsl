#include "draw/canvas.glsl"
#include "draw/particles/particles_shared.h"

TRG_CONSTANTS(1) TrgSheet {
    trg_particle_sheet trg_sheet;
};

layout(location = 0) TRG_VARYING vec4 trg_v_color;
layout(location = 1) TRG_VARYING vec2 trg_v_uv; // across the particle
layout(location = 2) flat TRG_VARYING uint trg_v_frame;
