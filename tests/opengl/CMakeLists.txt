if(WIN32) # the host here is made with EGL
    return()
endif()
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
throng_add_tests(gpu-helpers scene-helpers OpenGL::OpenGL OpenGL::EGL)

# Mesa can play a context that reports 3.3 and refuses later shaders.
foreach(program opengl_host scene_look scene_culling)
    add_test(NAME ${program}_3.3 COMMAND ${program})
    set_tests_properties(${program}_3.3 PROPERTIES ENVIRONMENT
        "THRONG_TEST_DRIVER=opengl;MESA_GL_VERSION_OVERRIDE=3.3;MESA_GLSL_VERSION_OVERRIDE=330")
endforeach()
