void move_vertex(inout ThrongVertex vertex) {
    vertex.position.x += 10.0;
}
