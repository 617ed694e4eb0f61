#version 450
#extension GL_GOOGLE_include_directive : require
#include "driver/bindings.glsl"

TRG_TEXTURE(12) sampler2DShadow map;

layout(location = 0) in vec4 tint;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec4 color;

// The alpha is the reference.
void main() {
    color = vec4(tint.rgb * texture(map, vec3(uv, tint.a)), 1);
}
