# Compiles a user's functions into Throng's own shaders. See docs/shaders.md.
cmake_policy(VERSION 3.22)

# One stage: Throng's `template`, then the user's `file`, which may be empty. Appends its symbol to `stages`.
function(_throng_shading_stage target name variant stage template file includes)
    set(text "#version 450\n#extension GL_GOOGLE_include_directive : require\n#include \"${template}\"\n")
    set(defines TRG_CUSTOM ${ARGN})
    if(NOT file STREQUAL "")
        cmake_path(ABSOLUTE_PATH file NORMALIZE)
        cmake_path(GET file FILENAME file_name)
        cmake_path(GET file PARENT_PATH folder)
        string(APPEND text "#include \"${file_name}\"\n")
        list(PREPEND includes "${folder}")
        list(APPEND defines TRG_HOOK)
    endif()
    set(symbol ${name}_${variant})
    set(source "${CMAKE_CURRENT_BINARY_DIR}/shaders/${target}/sources/${symbol}.source")
    file(CONFIGURE OUTPUT "${source}" CONTENT "@text@" @ONLY)
    throng_compile_stage(TARGET ${target} SYMBOL ${symbol} SOURCE "${source}" STAGE ${stage}
                         DEFINES ${defines} INCLUDES ${includes})
    set(stages ${stages} ${symbol} PARENT_SCOPE)
endfunction()

# throng_add_shading(<target> NAME <symbol> [CANVAS] [VERTEX <file>] [SURFACE <file>]
#                    [DEFINES <macro>[=<value>]...] [INCLUDES <folder>...])
# Defines `const throng_shading_code <symbol>` in the target; declare it with THRONG_DECLARE_SHADING.
function(throng_add_shading target)
    cmake_parse_arguments(PARSE_ARGV 1 its "CANVAS" "NAME;VERTEX;SURFACE" "DEFINES;INCLUDES")
    if(DEFINED its_UNPARSED_ARGUMENTS OR NOT DEFINED its_NAME OR NOT (DEFINED its_VERTEX OR DEFINED its_SURFACE))
        message(FATAL_ERROR "Usage: throng_add_shading(<target> NAME <symbol> [CANVAS] [VERTEX <file>] [SURFACE <file>])")
    endif()
    set(stages)
    if(its_CANVAS)
        set(kind THRONG_SHADING_CANVAS)
        foreach(family sprites tilemap text lines particles)
            _throng_shading_stage(${target} ${its_NAME} ${family}_vert vert draw/${family}/vertex.glsl
                                  "${its_VERTEX}" "${its_INCLUDES}" ${its_DEFINES})
            _throng_shading_stage(${target} ${its_NAME} ${family}_frag frag draw/${family}/fragment.glsl
                                  "${its_SURFACE}" "${its_INCLUDES}" ${its_DEFINES})
        endforeach()
    else()
        set(kind THRONG_SHADING_SCENE)
        # Each is a name, a template and macros, in the order of trg_shading_stage.
        foreach(entry "skinned_vert vertex TRG_TEXTURED TRG_SKINNED" "vert vertex TRG_TEXTURED"
                      "frag fragment TRG_TEXTURED" "masked fragment TRG_TEXTURED TRG_MASKED"
                      "data fragment TRG_TEXTURED TRG_MASKED TRG_DATA" "depth fragment TRG_TEXTURED TRG_MASKED TRG_DEPTH"
                      "impostor_vert impostor_vertex" "impostor_frag impostor_fragment"
                      "impostor_data impostor_fragment TRG_DATA" "impostor_depth impostor_fragment TRG_DEPTH"
                      "queued_vert vertex TRG_TEXTURED TRG_QUEUED" "queued_frag fragment TRG_TEXTURED TRG_QUEUED"
                      "queued_data fragment TRG_TEXTURED TRG_QUEUED TRG_DATA"
                      "queued_skinned_vert vertex TRG_TEXTURED TRG_QUEUED TRG_SKINNED")
            separate_arguments(entry)
            list(POP_FRONT entry variant template)
            set(stage frag)
            set(file "${its_SURFACE}")
            if(template MATCHES vertex)
                set(stage vert)
                set(file "${its_VERTEX}")
            endif()
            _throng_shading_stage(${target} ${its_NAME} ${variant} ${stage} scene/shade/${template}.glsl "${file}"
                                  "${its_INCLUDES}" ${entry} ${its_DEFINES})
        endforeach()
    endif()

    list(JOIN stages ", " declared)
    list(JOIN stages ", &" listed)
    _throng_generated_file(output ${target} ${its_NAME})
    file(CONFIGURE OUTPUT "${output}" @ONLY CONTENT [[
#include <throng/shading.h>
#ifdef __cplusplus
extern "C" {
#endif
extern const throng_shader_stage @declared@;
THRONG_DECLARE_SHADING(@its_NAME@);
const throng_shading_code @its_NAME@ = {"@its_NAME@", @kind@, {&@listed@}};
#ifdef __cplusplus
}
#endif
]])
    target_sources(${target} PRIVATE "${output}")
endfunction()
