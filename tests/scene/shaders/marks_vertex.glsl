#include "marks.glsl"

void move_vertex(inout ThrongVertex vertex) {
    vertex.position.xy += uniforms.shift + vec2(0.0, throng_attributes().lift);
    red = unpackUnorm4x8(throng_attributes().color).r;
}
