#version 450
// Solid meshes, where only their depth counts.

void main() {}
