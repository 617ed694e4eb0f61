#ifndef TRG_WINDOW_NATIVE_H
#define TRG_WINDOW_NATIVE_H

#include <stddef.h>

struct GLFWwindow;

// The HWND; NULL on other systems.
void *trg_win32_window(struct GLFWwindow *handle);

#endif
