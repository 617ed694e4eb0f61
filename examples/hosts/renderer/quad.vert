#version 450

layout(push_constant) uniform Quad {
    mat4 matrix;
    vec4 corners, color;
    float z;
} quad;

layout(location = 0) out vec4 color;

void main() {
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    gl_Position = quad.matrix * vec4(mix(quad.corners.xy, quad.corners.zw, corner), quad.z, 1);
    color = quad.color;
}
