find_package(Threads REQUIRED)
find_path(THRONG_CGLM_INCLUDE cglm/cglm.h REQUIRED)
find_path(THRONG_VULKAN_INCLUDE vulkan/vulkan_core.h HINTS $ENV{VULKAN_SDK}/include REQUIRED)
find_path(THRONG_EGL_INCLUDE EGL/egl.h REQUIRED)
find_path(THRONG_OPENGL_INCLUDE GL/glcorearb.h REQUIRED)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS base/*.c view/*.c driver/*.c gpu/*.c scene/*.c)
throng_add_library(throng throng ${core_sources})
target_include_directories(throng SYSTEM PRIVATE ${THRONG_CGLM_INCLUDE} ${THRONG_VULKAN_INCLUDE}
                           ${THRONG_EGL_INCLUDE} ${THRONG_OPENGL_INCLUDE})
target_link_libraries(throng PRIVATE Threads::Threads ${CMAKE_DL_LIBS} m)
include(scene/shaders.cmake)

if(THRONG_ASSETS)
    add_subdirectory(assets)
endif()
if(THRONG_WINDOW)
    add_subdirectory(window)
endif()
