#include "my level.glsl"

void shade_surface(inout ThrongSurface surface) {
    surface.color = vec4(1.0);
}
