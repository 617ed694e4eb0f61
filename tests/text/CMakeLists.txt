if(THRONG_ASSETS)
    throng_add_tests(scene-helpers assets-helpers)
    throng_add_shading(text_drawing NAME text_swap CANVAS VERTEX lower.glsl SURFACE swap.glsl)
endif()
