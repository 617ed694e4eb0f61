#include "marks.glsl"

void shade_surface(inout ThrongSurface surface) {
    vec3 srgb = vec3(red, unpackUnorm4x8(throng_attributes().color).g, uniforms.blue);
    surface.color.rgb = throng_linear(srgb);
}
