if(THRONG_ASSETS)
    throng_add_tests(throng-assets)
    set_tests_properties(levels_shapes PROPERTIES LABELS release)
endif()
