void shade_surface(inout ThrongSurface surface) {
    surface.color.rgb = surface.color.gbr;
}
