// EGL and GLX.
#ifndef TRG_DRIVER_OPENGL_POSIX_SYSTEM_H
#define TRG_DRIVER_OPENGL_POSIX_SYSTEM_H

#define EGL_NO_X11
#define EGL_EGL_PROTOTYPES 0
#include <EGL/egl.h>
#include <EGL/eglext.h>

// clang-format off
#define TRG_EGL_FUNCTIONS(X) \
    X(GetProcAddress, GETPROCADDRESS) X(QueryString, QUERYSTRING) X(GetError, GETERROR) \
    X(Initialize, INITIALIZE) X(QueryAPI, QUERYAPI) X(BindAPI, BINDAPI) X(CreateContext, CREATECONTEXT) \
    X(DestroyContext, DESTROYCONTEXT) X(MakeCurrent, MAKECURRENT) X(GetCurrentContext, GETCURRENTCONTEXT) \
    X(GetCurrentDisplay, GETCURRENTDISPLAY) X(GetCurrentSurface, GETCURRENTSURFACE)
// clang-format on

typedef struct trg_egl_functions {
#define TRG_EGL_DECLARE(name, upper) PFNEGL##upper##PROC name;
    TRG_EGL_FUNCTIONS(TRG_EGL_DECLARE)
} trg_egl_functions;

// A context that is current on a thread.
typedef struct trg_gl_current {
    void *display, *context;
    EGLSurface egl_draw, egl_read;
    unsigned long glx_draw, glx_read;
    void *glx; // the GLX library, held open while the context is GLX's
} trg_gl_current;

typedef struct trg_gl_system {
    void *egl_library;
    trg_egl_functions egl;
    EGLDisplay display; // these two are our own context
    EGLContext context;
    trg_gl_current found;
} trg_gl_system;

#endif
