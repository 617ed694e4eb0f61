#include "mark.glsl"

void shade_surface(inout ThrongSurface surface) {
    surface.color = vec4(unpackUnorm4x8(throng_attributes().color).rg, surface.color.b, 1.0);
}
