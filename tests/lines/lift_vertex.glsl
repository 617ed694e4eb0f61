void move_vertex(inout ThrongVertex vertex) {
    vertex.position.y -= 16.0;
}
