throng_add_tests(throng-assets scene-helpers)

throng_add_shading(impostors_drawing NAME normals VERTEX shaders/normals_vertex.glsl
                   SURFACE shaders/normals_surface.glsl)
