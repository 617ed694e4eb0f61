#version 450
#extension GL_GOOGLE_include_directive : require
// Two triangles for each tile of the layer that holds anything.
#include "scene/raster/layer.glsl"

void main() {
    uint tile = uint(gl_VertexIndex) / 6u, vertex = uint(gl_VertexIndex) % 6u;
    uvec2 corner = uvec2(tile % constants.size.z, tile / constants.size.z) + (uvec2(0x32u, 0x2Cu) >> vertex & 1u);
    vec2 at = vec2(corner * TRG_RASTER_TILE) / vec2(constants.size.xy) * 2.0 - 1.0;
    uvec2 turns = pairs[(constants.places.x + tile) / 2u];
    gl_Position = ((tile & 1u) == 0u ? turns.x : turns.y) != 0u ? vec4(at.x, -at.y, 0.5, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
