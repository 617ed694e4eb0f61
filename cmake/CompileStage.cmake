# The build step of throng_compile_stage: writes OUTPUT, a C file that holds the stage in each driver's form.
cmake_minimum_required(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/StageTools.cmake")

# Appends an array of the file's 32-bit words to `arrays`.
function(append_words name file)
    file(READ "${file}" digits HEX)
    string(REPEAT . 64 line)
    string(REGEX REPLACE "(${line})" "\\1\n" digits "${digits}")
    string(REGEX REPLACE "([^\n].)(..)(..)(..)" "0x\\4\\3\\2\\1," digits "${digits}")
    set(arrays "${arrays}static const uint32_t ${name}[] = {\n${digits}};\n" PARENT_SCOPE)
endfunction()

function(translate_to_opengl)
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
        string(REPLACE "binding = ${binding}," "binding = ${slot}," glsl "${glsl}")
        string(REPLACE "binding = ${binding})" "binding = ${slot})" glsl "${glsl}")
    endforeach()
    # OpenGL links blocks of one name across stages, and fails if they differ. Vulkan goes by binding alone.
    string(REGEX REPLACE " (uniform|buffer) ([A-Za-z0-9_]*[A-Za-z0-9])\n{" " \\1 \\2_${STAGE}\n{" glsl "${glsl}")
    file(WRITE "${STEM}.glsl" "${glsl}")
    set(glsl "${glsl}" PARENT_SCOPE)
endfunction()

# Sets `arrays` to those for Vulkan and OpenGL.
function(compile_glsl)
    compile_spirv()
    append_words(spirv "${STEM}.spv")
    translate_to_opengl()
    # Bytes, because compilers limit the length of a string.
    string(HEX "${glsl}" digits)
    string(REPEAT . 32 line)
    string(REGEX REPLACE "(${line})" "\\1\n" digits "${digits}")
    string(REGEX REPLACE "([^\n].)" "0x\\1," digits "${digits}")
    set(arrays "${arrays}static const unsigned char glsl[] = {\n${digits}0};\n" PARENT_SCOPE)
endfunction()

function(compile_glsl_once)
    cache_entry(${key}.inc "${GLSLANG}" "${SPIRV_CROSS}" "${CMAKE_CURRENT_LIST_FILE}"
                "${CMAKE_CURRENT_LIST_DIR}/StageTools.cmake")
    if(EXISTS "${entry}")
        file(READ "${entry}" arrays)
    else()
        compile_glsl()
        file(WRITE "${STEM}.inc" "${arrays}")
        fill_entry("${STEM}.inc")
    endif()
    set(arrays "${arrays}" PARENT_SCOPE)
endfunction()

function(append_dxbc)
    if(STORED AND EXISTS "${STORED}/${key}.tar.xz")
        file(ARCHIVE_EXTRACT INPUT "${STORED}/${key}.tar.xz" DESTINATION "${STEM}.stored")
        file(RENAME "${STEM}.stored/${key}.dxbc" "${STEM}.dxbc")
        file(REMOVE_RECURSE "${STEM}.stored")
    elseif(HLSL_COMPILER)
        compile_dxbc()
    else()
        message(FATAL_ERROR "The shader ${SYMBOL} needs an HLSL compiler for Direct3D 11. Put fxc, from the Windows "
                "SDK, or vkd3d-compiler on the PATH, or name it with -DTHRONG_HLSL_COMPILER=<file>, and run CMake again. "
                "To draw GLSL shaders with Vulkan and OpenGL alone, set -DTHRONG_D3D11_SHADERS=OFF.")
    endif()
    append_words(dxbc "${STEM}.dxbc")
    set(arrays "${arrays}" PARENT_SCOPE)
endfunction()

function(write_dependencies)
    set(paths "${OUTPUT}" ${files})
    list(TRANSFORM paths REPLACE "([ #])" "\\\\\\1")
    list(TRANSFORM paths REPLACE "[$]" "$$")
    list(POP_FRONT paths output)
    list(JOIN paths " " paths)
    file(WRITE "${STEM}.d" "${output}: ${paths}\n")
endfunction()

stage_key()
write_dependencies()
set(arrays "")
set(portable "spirv, sizeof spirv, (const char *)glsl")
if(SOURCE MATCHES "[.]hlsl$")
    set(portable "NULL, 0, NULL")
    set(D3D11 ON)
elseif(CACHE_FOLDER)
    compile_glsl_once()
else()
    compile_glsl()
endif()
set(direct3d "NULL, 0")
if(D3D11)
    append_dxbc()
    set(direct3d "dxbc, sizeof dxbc")
endif()
file(WRITE "${OUTPUT}" "#include <throng/shader.h>
${arrays}#ifdef __cplusplus
extern \"C\"
#endif
const throng_shader_stage ${SYMBOL} = {${portable}, ${direct3d}};
")
