// The system's libraries, and which context is current on the thread.
#include <dlfcn.h>

#include "base/library.h"
#include "driver/opengl/state.h"

static const char *const EGL_LIBRARY = "libEGL.so.1";

// Displays are shared by the whole process, so they are never terminated and EGL is never unloaded.
throng_result trg_gl_open_system(trg_gl *gl, throng_error *error) {
    gl->system.egl_library = dlopen(EGL_LIBRARY, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    if (!gl->system.egl_library)
        return TRG_FAIL(error, THRONG_ERROR_NO_DRIVER, "EGL could not be opened: %s", dlerror());
#define LOAD(name, upper)                                                                                    \
    gl->system.egl.name = (PFNEGL##upper##PROC)trg_library_find(gl->system.egl_library, "egl" #name);
    TRG_EGL_FUNCTIONS(LOAD)
    return THRONG_OK;
}

void trg_gl_close_system(trg_gl *gl) {
    if (gl->system.context)
        gl->system.egl.DestroyContext(gl->system.display, gl->system.context);
    if (gl->system.egl_library)
        dlclose(gl->system.egl_library);
}

static void *open_if_loaded(const char *name) {
    return dlopen(name, RTLD_NOW | RTLD_LOCAL | RTLD_NOLOAD);
}

static void *call(void *library, const char *name) {
    return ((void *(*)(void))trg_library_find(library, name))();
}

// The library if it is loaded and has a current context; otherwise NULL.
static void *open_if_current(const char *name, const char *get_context) {
    void *library = open_if_loaded(name);
    if (!library || call(library, get_context))
        return library;
    dlclose(library);
    return NULL;
}

static void *open_current_glx(void) {
    return open_if_current("libGLX.so.0", "glXGetCurrentContext");
}

throng_result trg_gl_examine_host(trg_gl *gl, throng_opengl_loader loader, throng_error *error) {
    if (loader)
        return trg_gl_examine(gl, loader, error);
    void *egl = open_if_current(EGL_LIBRARY, "eglGetCurrentContext");
    void *library = egl ? egl : open_current_glx();
    if (!library)
        return TRG_FAIL(error, THRONG_ERROR_NO_DRIVER, "no OpenGL context is current on this thread");
    loader =
        (throng_opengl_loader)trg_library_find(library, egl ? "eglGetProcAddress" : "glXGetProcAddressARB");
    dlclose(library);
    return trg_gl_examine(gl, loader, error);
}

static void make_glx_current(const trg_gl_current *current) {
    typedef int (*make_current)(void *display, unsigned long draw, unsigned long read, void *context);
    ((make_current)trg_library_find(current->glx, "glXMakeContextCurrent"))(
        current->display, current->glx_draw, current->glx_read, current->context);
}

// EGL and GLX each refuse a context while the other has one current.
void trg_gl_set_aside(trg_gl *gl) {
    const trg_egl_functions *egl = &gl->system.egl;
    trg_gl_current *found = &gl->system.found;
    *found = (trg_gl_current){.context = gl->system.egl_library ? egl->GetCurrentContext() : NULL};
    if (found->context) {
        found->display = egl->GetCurrentDisplay();
        found->egl_draw = egl->GetCurrentSurface(EGL_DRAW);
        found->egl_read = egl->GetCurrentSurface(EGL_READ);
        egl->MakeCurrent(found->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        return;
    }
    found->glx = open_current_glx();
    if (!found->glx)
        return;
    typedef unsigned long (*get_drawable)(void);
    found->context = call(found->glx, "glXGetCurrentContext");
    found->display = call(found->glx, "glXGetCurrentDisplay");
    found->glx_draw = ((get_drawable)trg_library_find(found->glx, "glXGetCurrentDrawable"))();
    found->glx_read = ((get_drawable)trg_library_find(found->glx, "glXGetCurrentReadDrawable"))();
    make_glx_current(&(trg_gl_current){.display = found->display, .glx = found->glx});
}

void trg_gl_bring_back(const trg_gl *gl) {
    const trg_gl_current *found = &gl->system.found;
    if (found->glx) {
        make_glx_current(found);
        dlclose(found->glx);
    } else if (found->context) {
        gl->system.egl.MakeCurrent(found->display, found->egl_draw, found->egl_read, found->context);
    }
}

bool trg_gl_make_own_current(const trg_gl *gl, bool current) {
    return gl->system.egl.MakeCurrent(gl->system.display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                                      current ? gl->system.context : EGL_NO_CONTEXT);
}
