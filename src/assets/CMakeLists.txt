# C++ is only for catching what meshoptimizer's allocator throws.
enable_language(CXX)
find_package(PkgConfig REQUIRED)
pkg_check_modules(THRONG_JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(THRONG_STB REQUIRED IMPORTED_TARGET stb)
find_package(meshoptimizer REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
if(NOT sources)
    return()
endif()
throng_add_library(throng-assets assets ${sources})
target_include_directories(throng-assets SYSTEM PRIVATE ${THRONG_CGLM_INCLUDE})
target_link_libraries(throng-assets
    PUBLIC throng
    PRIVATE PkgConfig::THRONG_JANSSON PkgConfig::THRONG_STB meshoptimizer::meshoptimizer m)
