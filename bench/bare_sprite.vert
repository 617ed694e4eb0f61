#version 450
#extension GL_GOOGLE_include_directive : require
// The least that places a tinted square of 4 pixels.
#define TRG_VERTEX
#include "draw/canvas.glsl"

TRG_CONSTANTS(1) Last {
    uint last;
};
TRG_STORAGE(0) readonly buffer Centres {
    vec2 centres[];
};
TRG_STORAGE(1) readonly buffer Tints {
    uint tints[];
};

layout(location = 0) out vec4 color;
layout(location = 1) out vec2 uv;

void main() {
    uint index = min(trg_quad_index(), last);
    uv = trg_quad_index() <= last ? trg_quad_corner() : vec2(0.0);
    color = unpackUnorm4x8(tints[index]);
    gl_Position = trg_canvas.to_clip * vec4(centres[index] + 4.0 * uv - 2.0, 0.0, 1.0);
}
