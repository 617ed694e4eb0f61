THRONG_UNIFORMS { float strength; } wind;
THRONG_ATTRIBUTES(float)

void move_vertex(inout ThrongVertex vertex) {
    vertex.position.x += wind.strength * throng_attributes();
}
