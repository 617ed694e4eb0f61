find_package(glfw3 3.3 REQUIRED)

throng_add_library(throng-window window steering.c window.c)
target_include_directories(throng-window SYSTEM PRIVATE ${THRONG_VULKAN_INCLUDE})
target_link_libraries(throng-window PUBLIC throng PRIVATE glfw m)
