if(NOT (WIN32 AND THRONG_PROGRAMS))
    return()
endif()
throng_add_tests(assets-helpers)
target_compile_definitions(windows_paths PRIVATE
    WITH_XML=$<BOOL:${THRONG_WITH_XML}> WITH_OUTLINES=$<BOOL:${THRONG_WITH_OUTLINES}>)
target_link_libraries(windows_wgl PRIVATE opengl32)
target_compile_definitions(windows_program PRIVATE TOOL=L"$<TARGET_FILE:throng-tool>")
add_dependencies(windows_program throng-tool)
