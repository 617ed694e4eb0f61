# Compiler settings shared by the project's own targets.

if(NOT WIN32)
    set(THRONG_MATH m)
endif()

# Sets `result` to the files that match the patterns, less those of the other system. Folders named windows and
# d3d11, and files named *_d3d11.c, are for Windows, and folders named posix for the rest.
function(throng_glob_sources result)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
    if(WIN32)
        list(FILTER sources EXCLUDE REGEX "(^|/)posix/")
    else()
        list(FILTER sources EXCLUDE REGEX "(^|/)(windows|d3d11)/|_d3d11[.]c$")
    endif()
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

function(throng_configure_target target)
    set_target_properties(${target} PROPERTIES C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
    if(WIN32)
        target_compile_definitions(${target} PRIVATE WIN32_LEAN_AND_MEAN NOMINMAX)
    else()
        target_compile_definitions(${target} PRIVATE _POSIX_C_SOURCE=200809L)
    endif()
    # CPU and GPU culling agree to the bit only while neither fuses a multiply with an add.
    if(MSVC)
        target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS)
        target_compile_options(${target} PRIVATE /utf-8 /fp:precise /W3
            $<$<C_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
        return()
    endif()
    target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -Wall -Wextra
        -Wno-missing-field-initializers) # zero is every option's default
    if(THRONG_SANITIZE)
        set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
        target_compile_options(${target} PRIVATE ${sanitizers} -fno-omit-frame-pointer)
        target_link_options(${target} PUBLIC ${sanitizers})
    endif()
endfunction()

# For everything but tests.
function(throng_strict_target target)
    throng_configure_target(${target})
    if(MSVC)
        target_compile_options(${target} PRIVATE $<$<BOOL:${THRONG_STRICT}>:/WX>)
        return()
    endif()
    target_compile_options(${target} PRIVATE
        -Wpedantic -Wconversion -Wshadow -Wvla -Wundef -Wcast-qual -Wformat=2
        $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
        $<$<BOOL:${THRONG_STRICT}>:-Werror>)
    if(MINGW) # its isfinite and isnan name the float versions for doubles too
        target_compile_options(${target} PRIVATE -Wno-float-conversion)
    endif()
endfunction()

# On Windows, gives a program its command line in UTF-8, which is what Throng's paths are.
function(throng_take_utf8 target)
    if(MINGW)
        target_sources(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/utf8.rc)
    elseif(WIN32)
        target_sources(${target} PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/utf8.manifest)
    endif()
endfunction()

# One of the installed libraries, known to users as throng::<export_name>.
function(throng_add_library target export_name)
    add_library(${target} ${ARGN})
    add_library(throng::${export_name} ALIAS ${target})
    throng_strict_target(${target})
    set_target_properties(${target} PROPERTIES
        EXPORT_NAME ${export_name} POSITION_INDEPENDENT_CODE ON DEFINE_SYMBOL ""
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    if(NOT WIN32) # otherwise position-independent code inlines no function that other files can see
        target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    endif()
    target_include_directories(${target}
        PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
        PRIVATE ${PROJECT_SOURCE_DIR}/src)
endfunction()

# A project that enables only C links with the C compiler, which leaves the C++ runtime out.
function(throng_link_cxx_runtime target)
    get_target_property(folder ${target} SOURCE_DIR)
    get_directory_property(runtime DIRECTORY ${folder} DEFINITION CMAKE_CXX_IMPLICIT_LINK_LIBRARIES)
    list(FILTER runtime INCLUDE REGEX "^(std)?c[+][+]")
    list(REMOVE_DUPLICATES runtime)
    target_link_libraries(${target} PRIVATE ${runtime})
    set(THRONG_CXX_RUNTIME ${runtime} PARENT_SCOPE)
endfunction()
