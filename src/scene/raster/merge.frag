#version 450
#extension GL_GOOGLE_include_directive : require
// Brings a pixel of the layer to the target, through the depth test.
#include "scene/raster/layer.glsl"

layout(location = 0) out vec4 color;

void main() {
    uvec2 pixel = uvec2(gl_FragCoord.xy) - constants.viewport.xy;
    uint place = pixel.y * constants.viewport.z + pixel.x;
    uint depth = layer[place], packed_roots = layer[constants.places.z + place];
    if (depth == 0u)
        discard;
    vec3 roots = vec3(packed_roots & 2047u, packed_roots >> 11 & 2047u, packed_roots >> 22) / vec3(2047.0, 2047.0, 1023.0);
    color = vec4(roots * roots, 1.0);
    gl_FragDepth = uintBitsToFloat(depth);
}
