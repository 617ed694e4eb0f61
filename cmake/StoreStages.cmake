# Compares the folder STORED with the stages in the file STAGES. With UPDATE, compiles into it those that are missing,
# and removes the rest. See generated/README.md.
cmake_minimum_required(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/StageTools.cmake")

function(store_stage)
    message(NOTICE "Compiling ${SYMBOL} for Direct3D 11")
    set(STEM "${key}")
    compile_dxbc()
    # The key comes first in the stream, so no two files are alike, and Git never takes one for another renamed.
    file(ARCHIVE_CREATE OUTPUT "${key}.tar.xz" PATHS "${key}.dxbc" FORMAT gnutar COMPRESSION XZ MTIME "2000-01-01 UTC")
    file(COPY_FILE "${key}.tar.xz" "${STORED}/${key}.part")
    file(RENAME "${STORED}/${key}.part" "${STORED}/${key}.tar.xz")
endfunction()

# STAGES calls this for each. A worker compiles its share of the missing ones.
function(stage SYMBOL SOURCE STAGE DEFINES INCLUDES)
    stage_key()
    if("${key}.tar.xz" IN_LIST wanted)
        return()
    endif()
    set(wanted ${wanted} ${key}.tar.xz PARENT_SCOPE)
    if(EXISTS "${STORED}/${key}.tar.xz")
        return()
    endif()
    set(missing ${missing} ${SYMBOL} PARENT_SCOPE)
    if(DEFINED WORKER)
        list(LENGTH wanted index)
        math(EXPR owner "${index} % ${workers} + 1")
        if(owner EQUAL WORKER)
            store_stage()
        endif()
    endif()
endfunction()

cmake_host_system_information(RESULT workers QUERY NUMBER_OF_LOGICAL_CORES)
include("${STAGES}")
if(DEFINED WORKER)
    return()
endif()
file(GLOB stale RELATIVE "${STORED}" "${STORED}/*")
list(REMOVE_ITEM stale ${wanted})

if(NOT UPDATE)
    if(missing OR stale)
        list(LENGTH stale stale_count)
        list(JOIN missing " " missing)
        message(FATAL_ERROR "${STORED} does not match the shaders' sources. Run `make d3d11-shaders` and commit the "
                            "folder.\nStale files: ${stale_count}. Missing: ${missing}")
    endif()
    return()
endif()

if(missing)
    if(NOT HLSL_COMPILER)
        message(FATAL_ERROR "This needs vkd3d-compiler 2.1 or fxc: see generated/README.md")
    endif()
    # The commands of one call run at once.
    foreach(worker RANGE 1 ${workers})
        list(APPEND commands COMMAND "${CMAKE_COMMAND}" -DWORKER=${worker} "-DSTAGES=${STAGES}" "-DSTORED=${STORED}"
             "-DGLSLANG=${GLSLANG}" "-DSPIRV_CROSS=${SPIRV_CROSS}" "-DHLSL_COMPILER=${HLSL_COMPILER}"
             "-DCACHE_FOLDER=${CACHE_FOLDER}" -P "${CMAKE_CURRENT_LIST_FILE}")
    endforeach()
    file(MAKE_DIRECTORY "${STORED}")
    execute_process(${commands} COMMAND_ERROR_IS_FATAL ANY)
endif()
foreach(name IN LISTS stale)
    file(REMOVE "${STORED}/${name}")
endforeach()
