void move_vertex(inout ThrongVertex vertex) {
    vertex.position.x += 0.5 * vertex.origin.y;
}
