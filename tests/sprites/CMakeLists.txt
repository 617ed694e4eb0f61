throng_add_tests()

throng_add_shading(sprites_shading NAME marked CANVAS VERTEX shaders/shift.glsl SURFACE shaders/paint.glsl)
throng_add_shading(sprites_depth_order NAME marked CANVAS VERTEX shaders/shift.glsl SURFACE shaders/paint.glsl)
