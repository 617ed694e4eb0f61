#version 450
#extension GL_GOOGLE_include_directive : require
#define TRG_VERTEX
#include "draw/canvas.glsl"

TRG_CONSTANTS(1) Count {
    uint count;
};
TRG_STORAGE(0) readonly buffer Boxes {
    vec4 boxes[]; // x, y, width and height; then the colour
};
layout(location = 0) out vec4 color;

void main() {
    uint i = trg_quad_index() * 2u;
    bool there = trg_quad_index() < count;
    vec4 box = there ? boxes[i] : vec4(0.0);
    ThrongVertex vertex = ThrongVertex(vec3(trg_quad_corner() * box.zw, 0.0), there ? boxes[i + 1u] : box, vec2(0.0), vec3(box.xy, 0.0));
    gl_Position = trg_place(vertex);
    color = vertex.color;
}
