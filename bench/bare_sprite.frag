#version 450
#extension GL_GOOGLE_include_directive : require
#include "driver/bindings.glsl"

TRG_TEXTURE(0) sampler2D image;

layout(location = 0) in vec4 color;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec4 pixel;

void main() {
    vec4 tinted = texture(image, uv) * color;
    pixel = vec4(tinted.rgb * tinted.a, tinted.a);
}
