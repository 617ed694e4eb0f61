THRONG_OUTPUT(1) vec4 normal;

void shade_surface(inout ThrongSurface surface) {
    normal = vec4(surface.normal * 0.5 + 0.5, 0.25);
    surface.color = vec4(0.2, 0.4, 0.6, 0.8);
    surface.finish = THRONG_RAW;
}
