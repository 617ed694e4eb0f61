void move_vertex(inout ThrongVertex vertex) {
    vertex.position.y += 3.0;
}
