throng_add_tests(throng-assets scene-helpers impostors-helpers)

throng_add_shading(shadows_casters NAME shifted VERTEX shift.glsl SURFACE halve.glsl)
throng_add_shading(shadows_casters NAME own_light SURFACE own_light.glsl)
