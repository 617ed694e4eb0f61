if(THRONG_ASSETS)
    throng_add_tests(throng-assets)
endif()
