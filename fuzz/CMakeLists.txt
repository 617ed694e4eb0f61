# The tests' build only compiles these. THRONG_FUZZ makes libFuzzer programs of them: see scripts/fuzz.
set(readers gltf tiled bmfont)
set(needs jansson zlib)
throng_find(REQUIRED ${needs})

if(NOT THRONG_FUZZ)
    list(TRANSFORM readers APPEND .c)
    add_library(fuzz-targets OBJECT input.c ${readers})
    throng_strict_target(fuzz-targets)
    target_include_directories(fuzz-targets PRIVATE ../include ../src)
    target_link_libraries(fuzz-targets PRIVATE throng-needs::jansson throng-needs::zlib)
    return()
endif()

list(APPEND needs libxml2 zstd)
throng_find(REQUIRED ${needs})
list(TRANSFORM needs PREPEND throng-needs::)
find_package(meshoptimizer REQUIRED)

# The readers without the GPU or level generation. The linker drops the functions that would call those.
file(GLOB sources CONFIGURE_DEPENDS ../src/assets/*.c ../src/assets/posix/*.c ../src/assets/bake/*.c
     ../src/assets/gltf/*.c ../src/assets/gltf/motion/*.c ../src/assets/tiled/*.c ../src/assets/fonts/*.c)
list(FILTER sources EXCLUDE REGEX "/(assets/(load|generate|handedness)|bake/bake|tiled/build[a-z_]*|fonts/outline[a-z_]*)[.]c$")
add_library(fuzzed STATIC ${sources} ../src/assets/absent/outlines.c ../src/base/error.c ../src/base/heap.c
            ../src/scene/model_check.c ../src/scene/crowd/skin_check.c ../src/gpu/draw.c)
throng_configure_target(fuzzed)
target_include_directories(fuzzed PUBLIC ../include ../src)
target_include_directories(fuzzed SYSTEM PRIVATE ${THRONG_CGLM_INCLUDE} ${THRONG_STB_INCLUDE})
target_compile_definitions(fuzzed PRIVATE FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION)
target_compile_options(fuzzed PUBLIC -fsanitize=fuzzer-no-link -ffunction-sections)
target_link_libraries(fuzzed PUBLIC ${needs} meshoptimizer::meshoptimizer m)
# As in the library. Without coverage, so that the time goes to Throng's own code.
set_source_files_properties(../src/assets/stb.c PROPERTIES
    COMPILE_OPTIONS "-w;-fwrapv;-fno-sanitize=undefined,fuzzer-no-link")

add_library(fuzz-input OBJECT input.c)
throng_configure_target(fuzz-input)
target_include_directories(fuzz-input PRIVATE ../include ../src)

add_custom_target(fuzzers)
foreach(reader IN LISTS readers)
    add_executable(fuzz-${reader} ${reader}.c)
    throng_configure_target(fuzz-${reader})
    target_link_libraries(fuzz-${reader} PRIVATE fuzz-input fuzzed)
    target_link_options(fuzz-${reader} PRIVATE -fsanitize=fuzzer LINKER:--gc-sections,-z,start-stop-gc)
    add_dependencies(fuzzers fuzz-${reader})
endforeach()
