#version 450

layout(location = 0) in vec4 corners;
layout(location = 1) in vec4 color;
layout(location = 2) in vec4 uv_corners;
layout(location = 3) in vec2 depth_and_level;

layout(location = 0) out vec4 tint;
layout(location = 1) out vec3 uv_and_level;

void main() {
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    gl_Position = vec4(mix(corners.xy, corners.zw, corner), depth_and_level.x, 1);
    tint = color;
    uv_and_level = vec3(mix(uv_corners.xy, uv_corners.zw, corner), depth_and_level.y);
}
