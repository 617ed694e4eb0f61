#include "window/native.h"

void *trg_win32_window(struct GLFWwindow *handle) {
    (void)handle;
    return NULL;
}
