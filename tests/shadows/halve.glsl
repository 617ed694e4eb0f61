void shade_surface(inout ThrongSurface surface) {
    if (surface.uv.x > 0.5)
        discard;
}
