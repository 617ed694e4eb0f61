throng_add_tests()
throng_add_shading(lines_drawing NAME lifted CANVAS VERTEX lift_vertex.glsl SURFACE lift_surface.glsl)
