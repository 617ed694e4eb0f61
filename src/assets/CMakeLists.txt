# C++ is only for catching what meshoptimizer's allocator throws.
enable_language(CXX)
find_package(PkgConfig REQUIRED)
pkg_check_modules(THRONG_JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(THRONG_ZLIB REQUIRED IMPORTED_TARGET zlib)
pkg_check_modules(THRONG_XML REQUIRED IMPORTED_TARGET libxml-2.0)
pkg_check_modules(THRONG_ZSTD REQUIRED IMPORTED_TARGET libzstd)
pkg_check_modules(THRONG_FONTS REQUIRED IMPORTED_TARGET freetype2 harfbuzz)
find_package(meshoptimizer REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
throng_add_library(throng-assets assets ${sources})
target_include_directories(throng-assets SYSTEM PRIVATE ${THRONG_CGLM_INCLUDE} ${THRONG_STB_INCLUDE})
target_link_libraries(throng-assets
    PUBLIC throng
    PRIVATE PkgConfig::THRONG_JANSSON PkgConfig::THRONG_ZLIB PkgConfig::THRONG_XML PkgConfig::THRONG_ZSTD
        PkgConfig::THRONG_FONTS meshoptimizer::meshoptimizer m)
# stb declares functions that it does not define here, and its integer arithmetic wraps on damaged files.
set_source_files_properties(stb.c PROPERTIES COMPILE_OPTIONS "-w;-fwrapv;-fno-sanitize=undefined")
