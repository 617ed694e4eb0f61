// WGL.
#ifndef TRG_DRIVER_OPENGL_WINDOWS_SYSTEM_H
#define TRG_DRIVER_OPENGL_WINDOWS_SYSTEM_H

#include <windows.h>

// A macro of windows.h, and the name of an OpenGL function.
#undef MemoryBarrier

typedef struct trg_wgl_functions {
    PROC(WINAPI *GetProcAddress)(LPCSTR name);
    HGLRC(WINAPI *CreateContext)(HDC surface);
    BOOL(WINAPI *DeleteContext)(HGLRC context);
    BOOL(WINAPI *MakeCurrent)(HDC surface, HGLRC context);
    HGLRC(WINAPI *GetCurrentContext)(void);
    HDC(WINAPI *GetCurrentDC)(void);
} trg_wgl_functions;

typedef struct trg_gl_system {
    void *library;
    trg_wgl_functions wgl;
    HWND window; // never shown: WGL makes no context without one
    HDC surface, found_surface;
    HGLRC context, found_context;
} trg_gl_system;

#endif
