throng_add_tests()

throng_add_shading(particles_drawing NAME shifted CANVAS VERTEX shift.glsl SURFACE swap.glsl)
