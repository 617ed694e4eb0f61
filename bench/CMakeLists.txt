find_package(PkgConfig REQUIRED)
pkg_check_modules(THRONG_JANSSON REQUIRED IMPORTED_TARGET jansson)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(throng-bench STATIC ${sources})
throng_strict_target(throng-bench)
target_include_directories(throng-bench PUBLIC . PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(throng-bench PRIVATE THRONG_CORPUS="${THRONG_CORPUS}")
target_link_libraries(throng-bench PUBLIC throng-scenes PRIVATE PkgConfig::THRONG_JANSSON)
