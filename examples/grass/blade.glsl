void shade_surface(inout ThrongSurface surface) {
    // Lit like the ground, on both sides, and darker towards the root.
    surface.normal = vec3(0.0, 1.0, 0.0);
    surface.roughness = 1.0;
    surface.color.rgb *= mix(0.15, 1.0, surface.uv.y);
}
