#version 450
#extension GL_GOOGLE_include_directive : require
#define TRG_FRAGMENT
#include "draw/canvas.glsl"

TRG_TEXTURE(0) sampler2D image;
layout(location = 0) in vec4 color;

void main() {
    trg_finish(color * texture(image, vec2(0.5)), vec2(0.0), 1.0);
}
