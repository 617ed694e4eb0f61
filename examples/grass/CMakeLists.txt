add_executable(example-grass grass.c)
throng_add_shading(example-grass NAME grass VERTEX sway.glsl SURFACE blade.glsl)
target_link_libraries(example-grass PRIVATE throng::assets throng::window ${THRONG_MATH})

throng_strict_target(example-grass)
throng_take_utf8(example-grass)
set_target_properties(example-grass PROPERTIES OUTPUT_NAME grass)
add_dependencies(programs example-grass)
