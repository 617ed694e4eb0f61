# The settings of the build that `make test` lints and tests: cmake -B build-sanitize -C cmake/checked.cmake
foreach(option THRONG_TESTS THRONG_STRICT THRONG_SANITIZE)
    set(${option} ON CACHE BOOL "" FORCE)
endforeach()
set(CMAKE_BUILD_TYPE Debug CACHE STRING "" FORCE)

set(CMAKE_EXE_LINKER_FLAGS -fuse-ld=gold CACHE STRING "" FORCE) # quicker, with over a hundred programs to link
foreach(language C CXX)
    set(CMAKE_${language}_FLAGS_DEBUG "-O1 -g1" CACHE STRING "" FORCE)
    set(CMAKE_${language}_CLANG_TIDY "${CMAKE_CURRENT_LIST_DIR}/../scripts/tidy" CACHE STRING "" FORCE)
endforeach()
