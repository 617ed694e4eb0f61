throng_add_tests(scene-helpers)

throng_add_shading(pick_rays NAME lean VERTEX shaders/lean_vertex.glsl)
