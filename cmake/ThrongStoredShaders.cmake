# The target d3d11-shaders updates generated/d3d11, and the test shaders_stored checks it. Include this file last, and
# only in a build that has every shader.
get_property(stages GLOBAL PROPERTY THRONG_STAGES)
get_property(stored GLOBAL PROPERTY THRONG_STORED_SHADERS)
set(scratch ${PROJECT_BINARY_DIR}/d3d11-shaders)
file(WRITE ${scratch}/stages.cmake "${stages}")
set(arguments -DSTAGES=${scratch}/stages.cmake -DSTORED=${stored} -P ${CMAKE_CURRENT_LIST_DIR}/StoreStages.cmake)

_throng_find_hlsl_compiler()
add_custom_target(d3d11-shaders
    COMMAND ${CMAKE_COMMAND} -DUPDATE=ON -DGLSLANG=${THRONG_GLSLANG} -DSPIRV_CROSS=${THRONG_SPIRV_CROSS}
            -DHLSL_COMPILER=${THRONG_HLSL_COMPILER} -DCACHE_FOLDER=${THRONG_SHADER_CACHE} ${arguments}
    WORKING_DIRECTORY ${scratch} USES_TERMINAL VERBATIM)
add_test(NAME shaders_stored COMMAND ${CMAKE_COMMAND} ${arguments})
