#version 450
#extension GL_GOOGLE_include_directive : require
#include "throng_batch.glsl"

THRONG_UNIFORMS {
    float radius;
};

layout(location = 0) in vec2 corner;
layout(location = 1) in vec2 center;
layout(location = 2) in vec4 color;

layout(location = 0) out vec2 from_center;
layout(location = 1) out vec4 tint;

void main() {
    gl_Position = throng_project(vec3(center + corner * radius, 0.0));
    from_center = corner;
    tint = throng_linear(color);
}
