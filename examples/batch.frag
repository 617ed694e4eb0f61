#version 450
#extension GL_GOOGLE_include_directive : require
#include "throng_batch.glsl"

layout(location = 0) in vec2 from_center;
layout(location = 1) in vec4 tint;

layout(location = 0) out vec4 pixel;

void main() {
    pixel = throng_output(vec4(tint.rgb, tint.a * (1.0 - smoothstep(0.7, 1.0, length(from_center)))));
}
