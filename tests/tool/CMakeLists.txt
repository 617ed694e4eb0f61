if(NOT THRONG_PROGRAMS)
    return()
endif()
pkg_check_modules(THRONG_JANSSON REQUIRED IMPORTED_TARGET jansson)
throng_add_tests(throng-assets PkgConfig::THRONG_JANSSON)
target_compile_definitions(tool-helpers PRIVATE _XOPEN_SOURCE=700
    TOOL="$<TARGET_FILE:throng-tool>" EXAMPLES="$<TARGET_FILE_DIR:example-first>")
add_dependencies(tool-helpers programs)
set_tests_properties(tool_demo tool_drivers PROPERTIES LABELS release)
