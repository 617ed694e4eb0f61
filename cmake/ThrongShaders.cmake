# Compiles GLSL at build time, for every driver, and links it into a target.
# Whoever includes this file sets the global property THRONG_SHADER_ROOT to the folder of Throng's own GLSL.
cmake_policy(VERSION 3.22)

# throng_compile_stage(TARGET <target> SYMBOL <symbol> SOURCE <file>
#                      [DEFINES <macro>[=<value>]...] [INCLUDES <folder>...] [DEPENDS <file or target>...]
#                      [STAGE vert|frag|comp])
# Defines `const throng_shader_stage <symbol>` in the target, which must belong to the current folder. The stage
# defaults to the source's extension. Included files are tracked; DEPENDS is for those that the build generates.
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
    list(TRANSFORM its_DEFINES PREPEND -D OUTPUT_VARIABLE options)
    get_property(root GLOBAL PROPERTY THRONG_SHADER_ROOT)
    foreach(folder IN LISTS its_INCLUDES root)
        cmake_path(ABSOLUTE_PATH folder NORMALIZE)
        list(APPEND options "-I${folder}")
    endforeach()
    set(stem "${CMAKE_CURRENT_BINARY_DIR}/shaders/${its_TARGET}/${its_SYMBOL}")
    set(output "${stem}.c")
    if(NOT CMAKE_C_COMPILER_LOADED)
        set(output "${stem}.cpp")
    endif()
    set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/CompileStage.cmake")
    file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/shaders/${its_TARGET}")
    add_custom_command(OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" "-DGLSLANG=${THRONG_GLSLANG}" "-DSPIRV_CROSS=${THRONG_SPIRV_CROSS}"
                "-DSOURCE=${its_SOURCE}" -DSTAGE=${its_STAGE} "-DOPTIONS=${options}" -DSYMBOL=${its_SYMBOL}
                "-DSTEM=${stem}" "-DOUTPUT=${output}" -P "${script}"
        DEPENDS "${its_SOURCE}" "${script}" ${its_DEPENDS}
        DEPFILE "${stem}.d"
        COMMENT "Compiling shader ${its_SYMBOL}" VERBATIM)
    target_sources(${its_TARGET} PRIVATE "${output}")
endfunction()
