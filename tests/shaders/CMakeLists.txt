if(NOT WIN32)
    add_test(NAME shaders_building
        COMMAND ${CMAKE_COMMAND} -DSCRIPTS=${PROJECT_SOURCE_DIR}/cmake -DGLSLANG=${THRONG_GLSLANG}
                -DSPIRV_CROSS=${THRONG_SPIRV_CROSS} -P ${CMAKE_CURRENT_SOURCE_DIR}/building.cmake)
endif()
