void move_vertex(inout ThrongVertex vertex) {
    vertex.position.x += 0.8 * vertex.position.y;
}
