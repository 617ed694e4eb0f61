struct Weight {
    float value;
};
THRONG_ATTRIBUTES(Weight)

void move_vertex(inout ThrongVertex vertex) {
    vertex.color.a *= throng_attributes().value;
}
