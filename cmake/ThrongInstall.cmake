# Libraries, headers, the CMake package and pkg-config files. The installed tree can be moved.
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/throng)
file(RELATIVE_PATH lib_to_include ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})

# PACKAGES (pkg-config names) and LIBRARIES are those that the target links privately.
function(throng_install_library target description)
    if(NOT TARGET ${target})
        return()
    endif()
    cmake_parse_arguments(PARSE_ARGV 2 its "" "" "PACKAGES;LIBRARIES")
    set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN)
    install(TARGETS ${target} EXPORT ${target}-targets)
    install(EXPORT ${target}-targets NAMESPACE throng:: DESTINATION ${package_folder})

    set(requires "")
    set(libraries "")
    if(NOT target STREQUAL throng)
        set(requires "throng = ${PROJECT_VERSION}")
    endif()
    # Only a static library's users link its dependencies, and they should not have to ask for --static.
    if(NOT BUILD_SHARED_LIBS)
        list(APPEND requires ${its_PACKAGES})
        list(TRANSFORM its_LIBRARIES PREPEND " -l")
        list(JOIN its_LIBRARIES "" libraries)
    endif()
    list(JOIN requires ", " requires)
    configure_file(cmake/throng.pc.in ${target}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${target}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

set(core_libraries pthread ${CMAKE_DL_LIBS} m)
if(WIN32)
    set(core_libraries gdi32)
endif()
set(assets_needs "")
if(TARGET throng-assets)
    get_target_property(assets_needs throng-assets THRONG_NEEDS)
endif()
set(assets_modules "")
foreach(name IN LISTS assets_needs)
    throng_describe_dependency(${name} module package target)
    list(APPEND assets_modules ${module})
endforeach()

throng_install_library(throng "${PROJECT_DESCRIPTION}" LIBRARIES ${core_libraries})
throng_install_library(throng-assets "glTF, Tiled maps, fonts, images and generated detail levels for Throng"
    PACKAGES ${assets_modules} LIBRARIES meshoptimizer ${THRONG_CXX_RUNTIME})
throng_install_library(throng-window "A window with a camera for Throng" PACKAGES glfw3)

install(DIRECTORY include/throng TYPE INCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/throng)

file(GLOB stage_scripts cmake/Stage*.cmake)
install(FILES ${shader_modules} ${stage_scripts} cmake/CompileStage.cmake cmake/ThrongDependencies.cmake
        DESTINATION ${package_folder})
file(GLOB_RECURSE shader_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/src
     src/*.glsl src/*.vert src/*.frag src/*_shared.h)
foreach(source IN LISTS shader_sources)
    cmake_path(GET source PARENT_PATH folder)
    install(FILES src/${source} DESTINATION ${package_folder}/glsl/${folder})
endforeach()

configure_file(cmake/throng-config.cmake.in throng-config.cmake @ONLY)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/throng-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/throng-config.cmake ${PROJECT_BINARY_DIR}/throng-config-version.cmake
        DESTINATION ${package_folder})

if(TARGET throng-tool)
    set_target_properties(throng-tool PROPERTIES INSTALL_RPATH $ORIGIN/${bin_to_lib})
    install(TARGETS throng-tool)
endif()
