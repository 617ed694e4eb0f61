void shade_surface(inout ThrongSurface surface) {
    surface.color.rgb = vec3(surface.uv.x, surface.position.y / 32.0, surface.uv.y);
}
