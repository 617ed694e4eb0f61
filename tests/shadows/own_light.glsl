void shade_surface(inout ThrongSurface surface) {
    surface.color.rgb = vec3(surface.sunlit, 0.0, 1.0 - surface.sunlit);
    surface.finish = THRONG_UNLIT;
}
