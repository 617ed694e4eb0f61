#version 450
#extension GL_GOOGLE_include_directive : require
// Brings a pixel of the layer to the target, through the depth test.
#include "scene/raster/layer.glsl"

layout(location = 0) out vec4 color;
#ifdef TRG_DATA
layout(location = 1) out uvec2 data;
#endif

void main() {
    uvec2 pixel = (uvec2(gl_FragCoord.xy) - constants.window.xy) * uvec2(1u, constants.window.z);
    uint place = pixel.y * constants.size.x + pixel.x;
    uvec2 lit = pairs[place];
    if (lit.x == 0u)
        discard;
    gl_FragDepth = constants.depths.x + constants.depths.y * uintBitsToFloat(lit.x & ~TRG_RASTER_LIT);
#ifdef TRG_HALVES
    uvec2 halves = pairs[constants.places.w / 2u + place];
    color = vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y).x, 1.0);
#else
    vec3 roots = vec3(lit.y & 2047u, lit.y >> 11 & 2047u, lit.y >> 22) / vec3(2047.0, 2047.0, 1023.0);
    color = vec4(roots * roots, 1.0);
#endif
#ifdef TRG_DATA
    data = pairs[constants.places.w / 2u + place];
#endif
}
