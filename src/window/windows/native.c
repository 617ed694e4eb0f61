#include "window/native.h"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#define GLFW_EXPOSE_NATIVE_WIN32
#include <GLFW/glfw3native.h>

void *trg_win32_window(GLFWwindow *handle) {
    return glfwGetWin32Window(handle);
}
