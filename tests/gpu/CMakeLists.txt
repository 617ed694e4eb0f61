throng_add_tests()
target_include_directories(gpu-helpers SYSTEM PUBLIC ${THRONG_VULKAN_INCLUDE} ${THRONG_EGL_INCLUDE}
                           ${THRONG_OPENGL_INCLUDE})
target_link_libraries(gpu-helpers PUBLIC ${CMAKE_DL_LIBS})
throng_compile_stage(TARGET gpu-helpers SYMBOL test_quad_vertex SOURCE quad.vert)
throng_compile_stage(TARGET gpu-helpers SYMBOL test_quad_fragment SOURCE quad.frag)
throng_compile_stage(TARGET gpu-helpers SYMBOL test_add_compute SOURCE add.comp)
throng_compile_stage(TARGET gpu-helpers SYMBOL test_farthest_compute SOURCE farthest.comp)
