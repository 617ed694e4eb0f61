# C++ is only for catching what meshoptimizer's allocator throws.
enable_language(CXX)
throng_glob_sources(sources *.c *.cpp)
set(needs jansson)

# A part that a build may leave out, in which case absent/<part>.c refuses its files.
macro(throng_optional_part part option pattern)
    if(${option})
        list(REMOVE_ITEM sources absent/${part}.c)
        list(APPEND needs ${ARGN})
    else()
        list(FILTER sources EXCLUDE REGEX "^(tiled/|fonts/)?${pattern}[.]c$")
    endif()
endmacro()
throng_optional_part(xml THRONG_WITH_XML "(bmfont_)?xml" libxml2)
throng_optional_part(zstd THRONG_WITH_ZSTD zstd zstd)
throng_optional_part(outlines THRONG_WITH_OUTLINES "outline.*" freetype harfbuzz)
list(APPEND needs zlib) # last, since a static FreeType uses it too
throng_find(REQUIRED ${needs})
find_package(meshoptimizer REQUIRED)

throng_add_library(throng-assets assets ${sources})
set_target_properties(throng-assets PROPERTIES THRONG_NEEDS "${needs}")
target_include_directories(throng-assets SYSTEM PRIVATE ${THRONG_CGLM_INCLUDE} ${THRONG_STB_INCLUDE})
list(TRANSFORM needs PREPEND throng-needs::)
target_link_libraries(throng-assets PUBLIC throng PRIVATE ${needs} meshoptimizer::meshoptimizer ${THRONG_MATH})
if(MSVC)
    # By default, MSVC takes it that functions with C linkage never throw.
    set_source_files_properties(levels/vertex_cache.cpp PROPERTIES COMPILE_OPTIONS "/EHs;/EHc-")
else()
    # stb declares functions that it does not define here, and its integer arithmetic wraps on damaged files.
    set_source_files_properties(stb.c PROPERTIES COMPILE_OPTIONS "-w;-fwrapv;-fno-sanitize=undefined")
endif()
