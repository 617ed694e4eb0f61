find_package(glfw3 3.3 REQUIRED)

throng_glob_sources(sources *.c)
throng_add_library(throng-window window ${sources})
target_include_directories(throng-window SYSTEM PRIVATE ${THRONG_VULKAN_INCLUDE})
target_link_libraries(throng-window PUBLIC throng PRIVATE glfw ${THRONG_MATH})
