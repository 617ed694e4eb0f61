THRONG_ATTRIBUTES(float)
THRONG_VARYING(0) float strength;

void move_vertex(inout ThrongVertex vertex) {
    strength = throng_attributes();
}
