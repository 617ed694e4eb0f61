if(NOT THRONG_ASSETS)
    return()
endif()
throng_add_tests(throng-scenes)
set_tests_properties(demos_agreement PROPERTIES LABELS release)
# All the scenes take a minute, so Direct3D draws them all and OpenGL one.
if(NOT WIN32)
    set_tests_properties(demos_agreement PROPERTIES ENVIRONMENT "THRONG_TEST_DRIVER=opengl;THRONG_TEST_SCENES=forest")
endif()
