# The build step of throng_compile_stage: GLSL to SPIR-V, that to OpenGL's GLSL, and both into one C file.
cmake_minimum_required(VERSION 3.22)

# Prints what the tool says in the form that editors follow, file:line: error: text.
function(run_tool)
    execute_process(COMMAND ${ARGN} RESULT_VARIABLE status OUTPUT_VARIABLE log ERROR_VARIABLE log)
    string(REGEX REPLACE "ERROR: ([^\n]*:[0-9]+): " "\\1: error: " log "${log}")
    string(REGEX REPLACE "WARNING: ([^\n]*:[0-9]+): " "\\1: warning: " log "${log}")
    string(STRIP "${log}" log)
    if(NOT log STREQUAL "")
        message(NOTICE "${log}")
    endif()
    if(NOT status EQUAL 0)
        message(FATAL_ERROR "The shader ${SYMBOL} did not compile")
    endif()
endfunction()

# Makes initialisers of hexadecimal digits, 16 bytes to a line.
function(list_digits result digits pattern value)
    string(REPEAT . 32 line)
    string(REGEX REPLACE "(${line})" "\\1\n" digits "${digits}")
    string(REGEX REPLACE "${pattern}" "${value}," digits "${digits}")
    set(${result} "${digits}" PARENT_SCOPE)
endfunction()

run_tool("${GLSLANG}" --quiet -V --target-env vulkan1.0 -S ${STAGE} -DTRG_GLSL ${OPTIONS}
         --depfile "${STEM}.d" -o "${STEM}.spv" "${SOURCE}")
file(READ "${STEM}.d" rule)
cmake_path(GET OUTPUT FILENAME output_name)
string(REPLACE "/${SYMBOL}.spv:" "/${output_name}:" rule "${rule}")
file(WRITE "${STEM}.d" "${rule}")

# gl_InstanceIndex becomes gl_InstanceID, so the two agree only in draws whose first instance is 0.
run_tool("${SPIRV_CROSS}" --no-es --version 430 --no-support-nonzero-baseinstance
         --output "${STEM}.glsl" "${STEM}.spv")
file(READ "${STEM}.glsl" glsl)
# OpenGL numbers each kind of binding from 0; driver/bindings.glsl starts storage at 4 and textures at 12.
foreach(binding RANGE 4 24)
    math(EXPR slot "${binding} - 4")
    if(binding GREATER_EQUAL 12)
        math(EXPR slot "${binding} - 12")
    endif()
    string(REGEX REPLACE "binding = ${binding}([,)])" "binding = ${slot}\\1" glsl "${glsl}")
endforeach()
# OpenGL links blocks of one name across stages, and fails if they differ. Vulkan goes by binding alone.
string(REGEX REPLACE " (uniform|buffer) ([A-Za-z0-9_]*[A-Za-z0-9])\n{" " \\1 \\2_${STAGE}\n{" glsl "${glsl}")
file(WRITE "${STEM}.glsl" "${glsl}")

set(byte "([0-9a-f][0-9a-f])")
file(READ "${STEM}.spv" spirv HEX)
list_digits(spirv "${spirv}" "${byte}${byte}${byte}${byte}" "0x\\4\\3\\2\\1")
# Bytes, because compilers limit the length of a string.
string(HEX "${glsl}" glsl)
list_digits(glsl "${glsl}" "${byte}" "0x\\1")
file(WRITE "${OUTPUT}" "#include <throng/shader.h>
static const uint32_t spirv[] = {\n${spirv}};
static const unsigned char glsl[] = {\n${glsl}0};
#ifdef __cplusplus
extern \"C\"
#endif
const throng_shader_stage ${SYMBOL} = {spirv, sizeof spirv, (const char *)glsl};
")
