void shade_surface(inout ThrongSurface surface) {
    surface.color = surface.color.bgra;
}
