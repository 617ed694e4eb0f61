if(TARGET throng-assets)
    throng_add_tests(throng-assets)
endif()
