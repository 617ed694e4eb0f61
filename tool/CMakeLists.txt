find_package(PkgConfig REQUIRED)
pkg_check_modules(THRONG_JANSSON REQUIRED IMPORTED_TARGET jansson)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(throng-tool ${sources})
throng_strict_target(throng-tool)
set_target_properties(throng-tool PROPERTIES OUTPUT_NAME throng RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(throng-tool PRIVATE
    THRONG_VERSION="${PROJECT_VERSION}" _XOPEN_SOURCE=700 $<$<BOOL:${THRONG_SANITIZE}>:THRONG_SANITIZE>)
target_include_directories(throng-tool SYSTEM PRIVATE ${THRONG_CGLM_INCLUDE})
target_link_libraries(throng-tool PRIVATE
    throng-bench throng-scenes throng-assets throng-window PkgConfig::THRONG_JANSSON)
add_dependencies(programs throng-tool)
