# The settings of the build that `make test` lints and tests: cmake -B build-sanitize -C cmake/checked.cmake
foreach(option THRONG_TESTS THRONG_STRICT THRONG_SANITIZE)
    set(${option} ON CACHE BOOL "" FORCE)
endforeach()
set(CMAKE_BUILD_TYPE Debug CACHE STRING "" FORCE)

# The analyzer's default budget of 225,000 steps for each function would take most of the run's time.
set(tidy clang-tidy --quiet --extra-arg=-fno-caret-diagnostics
    --extra-arg=-Xclang --extra-arg=-analyzer-config --extra-arg=-Xclang --extra-arg=max-nodes=10000)
foreach(language C CXX)
    set(CMAKE_${language}_FLAGS_DEBUG "-O1 -g1" CACHE STRING "" FORCE)
    set(CMAKE_${language}_CLANG_TIDY "${tidy}" CACHE STRING "" FORCE)
endforeach()
