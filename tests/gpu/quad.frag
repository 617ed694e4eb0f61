#version 450
#extension GL_GOOGLE_include_directive : require
#include "driver/bindings.glsl"

TRG_TEXTURE(0) sampler2D image;

layout(location = 0) in vec4 tint;
layout(location = 1) in vec3 uv_and_level;
layout(location = 0) out vec4 color;

void main() {
    vec4 filtered = texture(image, uv_and_level.xy);
    color = tint * (uv_and_level.z > 0 ? textureLod(image, uv_and_level.xy, uv_and_level.z) : filtered);
}
