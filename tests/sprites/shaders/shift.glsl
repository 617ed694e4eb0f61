#include "mark.glsl"

void move_vertex(inout ThrongVertex vertex) {
    vertex.position.x += throng_attributes().shift;
}
