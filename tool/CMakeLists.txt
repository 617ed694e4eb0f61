throng_find(REQUIRED jansson)

throng_glob_sources(sources *.c)
add_executable(throng-tool ${sources})
throng_strict_target(throng-tool)
set_target_properties(throng-tool PROPERTIES OUTPUT_NAME throng RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(throng-tool PRIVATE
    THRONG_VERSION="${PROJECT_VERSION}" $<$<BOOL:${THRONG_SANITIZE}>:THRONG_SANITIZE>)
throng_take_utf8(throng-tool)
target_include_directories(throng-tool PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_include_directories(throng-tool SYSTEM PRIVATE ${THRONG_CGLM_INCLUDE})
target_link_libraries(throng-tool PRIVATE
    throng-bench throng-scenes throng-assets throng-window throng-needs::jansson)
add_dependencies(programs throng-tool)
