# Compiles GLSL at build time, for every driver, and links it into a target.
# Whoever includes this file sets the global property THRONG_SHADER_ROOT to the folder of Throng's own GLSL.
cmake_policy(VERSION 3.22)

option(THRONG_D3D11_SHADERS "Compile GLSL shaders for Direct3D 11 too" ${WIN32})
set(THRONG_SHADER_CACHE "$ENV{THRONG_SHADER_CACHE}" CACHE PATH "A folder in which builds share compiled shaders")

# Not finding one is an error only when a shader needs it.
function(_throng_find_hlsl_compiler)
    file(GLOB kits "$ENV{SystemDrive}/Program Files (x86)/Windows Kits/10/bin/*/x64")
    list(SORT kits COMPARE NATURAL ORDER DESCENDING)
    find_program(THRONG_HLSL_COMPILER NAMES fxc vkd3d-compiler PATHS ${kits} DOC "fxc or vkd3d-compiler")
endfunction()

# The source file for a symbol: C, or C++ in a project that has no C.
function(_throng_generated_file result target symbol)
    set(extension cpp)
    if(CMAKE_C_COMPILER_LOADED)
        set(extension c)
    endif()
    set(${result} "${CMAKE_CURRENT_BINARY_DIR}/shaders/${target}/${symbol}.${extension}" PARENT_SCOPE)
endfunction()

# throng_compile_stage(TARGET <target> SYMBOL <symbol> SOURCE <file>
#                      [DEFINES <macro>[=<value>]...] [INCLUDES <folder>...] [DEPENDS <file or target>...]
#                      [STAGE vert|frag|comp])
# Defines `const throng_shader_stage <symbol>` in the target, which must belong to the current folder. The stage
# defaults to the source's extension. Included files are tracked; DEPENDS is for those that the build generates.
# A source that ends in .hlsl is compiled for Direct3D alone.
function(throng_compile_stage)
    cmake_parse_arguments(PARSE_ARGV 0 its "" "TARGET;SYMBOL;SOURCE;STAGE" "DEFINES;INCLUDES;DEPENDS")
    if(DEFINED its_UNPARSED_ARGUMENTS OR NOT TARGET "${its_TARGET}" OR NOT DEFINED its_SOURCE)
        message(FATAL_ERROR "Usage: throng_compile_stage(TARGET <existing target> SYMBOL <symbol> SOURCE <file>)")
    endif()
    if(NOT its_SYMBOL MATCHES "^[A-Za-z_][A-Za-z0-9_]*$")
        message(FATAL_ERROR "The shader name '${its_SYMBOL}' is not a C identifier")
    endif()
    get_target_property(target_folder ${its_TARGET} BINARY_DIR)
    if(NOT target_folder STREQUAL CMAKE_CURRENT_BINARY_DIR)
        message(FATAL_ERROR "Add the shader '${its_SYMBOL}' in the CMakeLists.txt that creates '${its_TARGET}'")
    endif()
    if(NOT DEFINED its_STAGE)
        string(REGEX REPLACE ".*[.]" "" its_STAGE "${its_SOURCE}")
    endif()
    if(NOT its_STAGE MATCHES "^(vert|frag|comp)$")
        message(FATAL_ERROR "The stage of '${its_SOURCE}' is '${its_STAGE}', not vert, frag or comp")
    endif()
    find_program(THRONG_GLSLANG NAMES glslangValidator glslang REQUIRED)
    find_program(THRONG_SPIRV_CROSS spirv-cross REQUIRED)

    cmake_path(ABSOLUTE_PATH its_SOURCE NORMALIZE)
    set(includes "")
    get_property(root GLOBAL PROPERTY THRONG_SHADER_ROOT)
    foreach(folder IN LISTS its_INCLUDES root)
        cmake_path(ABSOLUTE_PATH folder NORMALIZE)
        list(APPEND includes "${folder}")
    endforeach()
    set_property(GLOBAL APPEND_STRING PROPERTY THRONG_STAGES
        "stage(${its_SYMBOL} [=[${its_SOURCE}]=] ${its_STAGE} [=[${its_DEFINES}]=] [=[${includes}]=])\n")
    set(hlsl_compiler "")
    if(THRONG_D3D11_SHADERS OR its_SOURCE MATCHES "[.]hlsl$")
        _throng_find_hlsl_compiler()
        set(hlsl_compiler "${THRONG_HLSL_COMPILER}")
    endif()
    get_property(stored GLOBAL PROPERTY THRONG_STORED_SHADERS)
    file(GLOB helpers "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Stage*.cmake")
    _throng_generated_file(output ${its_TARGET} ${its_SYMBOL})
    cmake_path(REMOVE_EXTENSION output LAST_ONLY OUTPUT_VARIABLE stem)
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CompileStage.cmake")
    file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/shaders/${its_TARGET}")
    add_custom_command(OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" "-DGLSLANG=${THRONG_GLSLANG}" "-DSPIRV_CROSS=${THRONG_SPIRV_CROSS}"
                "-DSOURCE=${its_SOURCE}" -DSTAGE=${its_STAGE} "-DDEFINES=${its_DEFINES}" "-DINCLUDES=${includes}"
                -DD3D11=${THRONG_D3D11_SHADERS} "-DHLSL_COMPILER=${hlsl_compiler}" "-DSTORED=${stored}"
                "-DCACHE_FOLDER=${THRONG_SHADER_CACHE}" -DSYMBOL=${its_SYMBOL}
                "-DSTEM=${stem}" "-DOUTPUT=${output}" -P "${script}"
        DEPENDS "${its_SOURCE}" "${script}" ${helpers} ${its_DEPENDS}
        DEPFILE "${stem}.d"
        COMMENT "Compiling shader ${its_SYMBOL}" VERBATIM)
    target_sources(${its_TARGET} PRIVATE "${output}")
endfunction()

# throng_add_shader(<target> NAME <name> VERTEX <file> FRAGMENT <file> [DEFINES ...] [INCLUDES ...] [DEPENDS ...])
# Defines `const throng_batch_shader <name>` in the target. The files can include "throng_batch.glsl".
function(throng_add_shader target)
    cmake_parse_arguments(PARSE_ARGV 1 its "" "NAME;VERTEX;FRAGMENT" "DEFINES;INCLUDES;DEPENDS")
    if(DEFINED its_UNPARSED_ARGUMENTS OR NOT TARGET "${target}" OR NOT DEFINED its_NAME
       OR NOT DEFINED its_VERTEX OR NOT DEFINED its_FRAGMENT)
        message(FATAL_ERROR "Usage: throng_add_shader(<existing target> NAME <name> VERTEX <file> FRAGMENT <file>)")
    endif()
    get_property(root GLOBAL PROPERTY THRONG_SHADER_ROOT)
    set(shared TARGET ${target} DEFINES ${its_DEFINES} INCLUDES ${its_INCLUDES} "${root}/gpu/batch"
        DEPENDS ${its_DEPENDS})
    throng_compile_stage(SYMBOL ${its_NAME}_vertex SOURCE "${its_VERTEX}" STAGE vert ${shared})
    throng_compile_stage(SYMBOL ${its_NAME}_fragment SOURCE "${its_FRAGMENT}" STAGE frag ${shared})
    _throng_generated_file(output ${target} ${its_NAME})
    file(CONFIGURE OUTPUT "${output}" @ONLY CONTENT [[
#include <throng/shader.h>
#ifdef __cplusplus
extern "C" {
#endif
extern const throng_shader_stage @its_NAME@_vertex, @its_NAME@_fragment;
THRONG_DECLARE_SHADER(@its_NAME@);
const throng_batch_shader @its_NAME@ = {"@its_NAME@", &@its_NAME@_vertex, &@its_NAME@_fragment};
#ifdef __cplusplus
}
#endif
]])
    target_sources(${target} PRIVATE "${output}")
endfunction()
