#version 450
#extension GL_GOOGLE_include_directive : require
#include "throng_batch.glsl"

#ifdef TEXTURED
THRONG_TEXTURE(2) sampler2D image;
#endif

layout(location = 0) flat in vec4 verdict;
layout(location = 0) out vec4 pixel;

void main() {
#ifdef TEXTURED
    pixel = throng_output(texture(image, vec2(0.5)));
#else
    pixel = throng_output(verdict);
#endif
}
