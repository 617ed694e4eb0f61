# A user's project that has a shader and enables C++ alone. check.sh writes "my level.glsl".
cmake_minimum_required(VERSION 3.22)
project(game LANGUAGES CXX)

find_package(throng 0.1 REQUIRED)
add_executable(game game.cpp)
target_link_libraries(game PRIVATE throng::throng)
throng_add_shader(game NAME plain VERTEX plain.glsl FRAGMENT color.glsl DEFINES "CORNER=vec3(0.0, 0.0, level)")
throng_add_shading(game NAME white SURFACE surface.glsl)
