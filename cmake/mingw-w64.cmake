# Cross-builds for 64-bit Windows: cmake -B build-windows --toolchain cmake/mingw-w64.cmake
# scripts/mingw-dependencies builds what it needs.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++)
set(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres)
set(CMAKE_CROSSCOMPILING_EMULATOR wine)
# The programs need no DLL but the system's.
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)
set(ZLIB_USE_STATIC_LIBS ON)
# Their own packages say how to link them statically, and the modules that come with CMake do not.
set(CMAKE_FIND_PACKAGE_PREFER_CONFIG ON)

if(DEFINED ENV{THRONG_MINGW_DEPENDENCIES})
    set(dependencies "$ENV{THRONG_MINGW_DEPENDENCIES}")
else()
    cmake_path(SET dependencies NORMALIZE "${CMAKE_CURRENT_LIST_DIR}/../build-mingw-dependencies")
endif()
set(THRONG_MINGW_DEPENDENCIES "${dependencies}" CACHE PATH "Where scripts/mingw-dependencies built")
# The parts whose libraries take long to build are there only after `scripts/mingw-dependencies all`.
if(NOT EXISTS "${THRONG_MINGW_DEPENDENCIES}/built/harfbuzz")
    foreach(part XML ZSTD OUTLINES)
        set(THRONG_WITH_${part} OFF CACHE BOOL "Needs `scripts/mingw-dependencies all`")
    endforeach()
endif()

list(APPEND CMAKE_FIND_ROOT_PATH "${THRONG_MINGW_DEPENDENCIES}" /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
set(ENV{PKG_CONFIG_LIBDIR} "${THRONG_MINGW_DEPENDENCIES}/lib/pkgconfig")
