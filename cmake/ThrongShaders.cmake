# Compiles GLSL at build time and links it into a target.

find_program(THRONG_GLSLANG NAMES glslangValidator glslang REQUIRED)

# throng_embed_shader(<target> <symbol> <source> [<macro>...]) defines `const trg_shader <symbol>`.
# The stage comes from the source's extension, and includes are found from src/.
function(throng_embed_shader target symbol source)
    set(stem ${CMAKE_CURRENT_BINARY_DIR}/shaders/${symbol})
    cmake_path(ABSOLUTE_PATH source)
    list(TRANSFORM ARGN PREPEND -D OUTPUT_VARIABLE macros)
    file(GLOB_RECURSE includes CONFIGURE_DEPENDS
         ${PROJECT_SOURCE_DIR}/src/*.glsl ${PROJECT_SOURCE_DIR}/src/*_shared.h)
    add_custom_command(OUTPUT ${stem}.spirv.inc
        COMMAND ${THRONG_GLSLANG} --quiet -V --target-env vulkan1.0 -I${PROJECT_SOURCE_DIR}/src -DTRG_GLSL
                ${macros} -x -o ${stem}.spirv.inc ${source}
        DEPENDS ${source} ${includes}
        COMMENT "Compiling shader ${symbol}" VERBATIM)
    file(CONFIGURE OUTPUT ${stem}.c @ONLY CONTENT [[
#include "driver/program.h"
static const uint32_t spirv[] = {
#include "@symbol@.spirv.inc"
};
const trg_shader @symbol@ = {spirv, sizeof spirv};
]])
    target_sources(${target} PRIVATE ${stem}.c ${stem}.spirv.inc)
endfunction()
