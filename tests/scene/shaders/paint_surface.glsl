// Names that Throng's own shaders might have wanted.
THRONG_UNIFORMS {
    int finish;
} material;
THRONG_TEXTURE(3) sampler2D view;

void shade_surface(inout ThrongSurface surface) {
    if (surface.position.x > 12.0)
        discard;
    surface.color *= texture(view, surface.uv);
    surface.normal = vec3(0.0, 3.0, 4.0);
    surface.roughness = 1.0;
    surface.finish = material.finish;
}
