if(WIN32)
    throng_add_tests(gpu-helpers)
endif()
