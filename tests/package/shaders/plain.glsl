#version 450
#extension GL_GOOGLE_include_directive : require
#include "throng_batch.glsl"
#include "my level.glsl"

void main() {
    gl_Position = throng_project(CORNER);
}
