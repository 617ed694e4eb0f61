cmake_minimum_required(VERSION 3.22)
project(throng VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Draws millions of things in a handful of draw calls")

option(THRONG_ASSETS "Build throng-assets: glTF, images and level generation" ON)
option(THRONG_WINDOW "Build throng-window: a GLFW window with a camera" ON)
option(THRONG_PROGRAMS "Build the throng program and the examples" ${PROJECT_IS_TOP_LEVEL})
option(THRONG_TESTS "Build the tests" OFF)
option(THRONG_STRICT "Treat warnings as errors" OFF)
option(THRONG_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

include(GNUInstallDirs)
include(cmake/ThrongTargets.cmake)
include(cmake/ThrongShaders.cmake)

add_subdirectory(src)
if(THRONG_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
