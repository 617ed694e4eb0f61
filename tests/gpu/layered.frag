#version 450

layout(location = 0) in vec4 tint;
layout(location = 0) out vec4 color;
layout(location = 1) out vec4 layer;

void main() {
    color = tint;
    layer = vec4(7);
}
