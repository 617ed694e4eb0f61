if(NOT THRONG_ASSETS)
    return()
endif()
throng_add_tests(throng-scenes)
set_tests_properties(demos_agreement PROPERTIES LABELS release)
# All the scenes take a minute, so Direct3D draws them all and OpenGL the multisampled landscape and the field.
if(NOT WIN32)
    set_tests_properties(demos_agreement PROPERTIES ENVIRONMENT "THRONG_TEST_DRIVER=opengl;THRONG_TEST_SCENES=landscape")
    add_test(NAME demos_agreement_field COMMAND demos_agreement)
    set_tests_properties(demos_agreement_field PROPERTIES
        LABELS release ENVIRONMENT "THRONG_TEST_DRIVER=opengl;THRONG_TEST_SCENES=gltf*")
endif()
