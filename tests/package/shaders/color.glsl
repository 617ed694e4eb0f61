#version 450
#extension GL_GOOGLE_include_directive : require
#include "throng_batch.glsl"

layout(location = 0) out vec4 pixel;

void main() {
    pixel = throng_output(vec4(1.0));
}
