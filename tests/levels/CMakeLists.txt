if(THRONG_ASSETS)
    throng_add_tests(throng-assets)
    set_tests_properties(levels_shapes levels_corpus PROPERTIES LABELS release)
endif()
