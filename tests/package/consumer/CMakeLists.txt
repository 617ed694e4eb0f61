# A user's project. It enables C alone, as theirs would; the C++ program has a folder of its own.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES C)

if(GIT_URL)
    include(FetchContent)
    FetchContent_Declare(throng GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
    FetchContent_MakeAvailable(throng)
else()
    find_package(throng 0.1 REQUIRED COMPONENTS ${COMPONENTS})
endif()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_executable(core core.c)
target_link_libraries(core PRIVATE throng::throng)
if(TARGET throng::assets)
    add_executable(headless ../../../examples/headless.c)
    target_link_libraries(headless PRIVATE throng::assets m)
    add_executable(batch ../../../examples/batch.c)
    target_link_libraries(batch PRIVATE throng::assets m)
    throng_add_shader(batch NAME seed_shader
                      VERTEX ../../../examples/batch.vert FRAGMENT ../../../examples/batch.frag)
    add_subdirectory(cpp)
endif()
