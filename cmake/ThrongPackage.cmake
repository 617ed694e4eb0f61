# What cpack makes of an installation: a tarball, and on Linux a Debian package.
install(FILES README.md CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/throng)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/throng PATTERN CMakeLists.txt EXCLUDE)

set(CPACK_GENERATOR TGZ)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    list(APPEND CPACK_GENERATOR DEB)
    set(CPACK_SYSTEM_NAME linux-${CMAKE_SYSTEM_PROCESSOR})
endif()
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Throng authors" CACHE STRING "The package's maintainer, as Name <address>")
set(CPACK_PACKAGE_DESCRIPTION "C libraries for meshes, sprites, tiles, text, lines and particles on Vulkan
or OpenGL, with their headers, manual and examples.")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# dpkg-shlibdeps finds what the binaries link. It cannot see the graphics APIs, which are loaded at run time, the
# tools behind throng_add_shader, or what the users of static libraries must link.
set(depends "libvulkan1 | libegl1" glslang-tools spirv-cross libc6-dev)
if(TARGET throng-assets AND NOT BUILD_SHARED_LIBS)
    list(TRANSFORM assets_needs REPLACE "^(lib)?(.+)$" "lib\\2-dev" OUTPUT_VARIABLE development)
    list(TRANSFORM development REPLACE libzlib zlib1g)
    list(APPEND depends ${development} libmeshoptimizer-dev pkg-config "g++ | libstdc++-dev")
endif()
if(TARGET throng-window AND NOT BUILD_SHARED_LIBS)
    list(APPEND depends libglfw3-dev)
endif()
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "mesa-vulkan-drivers | vulkan-icd")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS libsdl2-2.0-0) # the peer in `throng bench sprites`
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
include(CPack)
