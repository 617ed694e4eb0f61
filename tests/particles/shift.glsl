void move_vertex(inout ThrongVertex vertex) {
    vertex.position.x += vertex.origin.y;
}
