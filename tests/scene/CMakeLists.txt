throng_add_tests()
set_tests_properties(scene_scale PROPERTIES LABELS release)

throng_add_shading(scene_shading NAME marks VERTEX shaders/marks_vertex.glsl SURFACE shaders/marks_surface.glsl)
throng_add_shading(scene_shading NAME unfed SURFACE shaders/marks_surface.glsl)
throng_add_shading(scene_shading NAME paint SURFACE shaders/paint_surface.glsl)
throng_add_shading(scene_blending NAME stained VERTEX shaders/marks_vertex.glsl SURFACE shaders/marks_surface.glsl)
throng_add_shading(scene_blending NAME blue_backs SURFACE shaders/sides_surface.glsl)
