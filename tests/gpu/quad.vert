#version 450

layout(location = 0) in vec4 corners;
layout(location = 1) in vec4 color;
layout(location = 2) in vec4 uv_corners;
layout(location = 3) in uint depth_bits;

layout(location = 0) out vec4 tint;
layout(location = 1) out vec2 uv;

void main() {
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    gl_Position = vec4(mix(corners.xy, corners.zw, corner), uintBitsToFloat(depth_bits), 1);
    tint = color;
    uv = mix(uv_corners.xy, uv_corners.zw, corner);
}
