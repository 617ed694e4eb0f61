void shade_surface(inout ThrongSurface surface) {
    surface.color.rg = surface.color.gr;
}
