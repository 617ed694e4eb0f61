void move_vertex(inout ThrongVertex vertex) {
    vertex.position += 0.15 * vertex.normal + vec3(0.2 * vertex.position.y, 0.0, 0.0);
}
