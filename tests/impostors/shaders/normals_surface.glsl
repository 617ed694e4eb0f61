THRONG_VARYING(0) float strength;

void shade_surface(inout ThrongSurface surface) {
    surface.color.rgb = (surface.normal * 0.5 + 0.5) * strength;
    surface.finish = THRONG_UNLIT;
}
