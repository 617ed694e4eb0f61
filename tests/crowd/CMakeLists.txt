throng_add_tests(scene-helpers)

throng_add_shading(crowd_drawing NAME swollen VERTEX shaders/swell_vertex.glsl)
