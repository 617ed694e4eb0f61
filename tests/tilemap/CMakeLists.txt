throng_add_tests()

throng_add_shading(tilemap_layers NAME leaning CANVAS VERTEX lean.glsl SURFACE swap.glsl)
