// Leaves front faces as they are, and paints the reverse sides blue.
void shade_surface(inout ThrongSurface surface) {
    if (!gl_FrontFacing)
        surface.color.rgb = vec3(0.0, 0.0, 1.0);
}
