// The system's libraries, and which context is current on the thread.
#include <dlfcn.h>
#include <string.h>

#include "driver/opengl/state.h"

static const char *const EGL_LIBRARY = "libEGL.so.1";

static throng_opengl_function find(void *library, const char *name) {
    void *symbol = dlsym(library, name);
    throng_opengl_function function;
    memcpy(&function, &symbol, sizeof function);
    return function;
}

// Displays are shared by the whole process, so they are never terminated and EGL is never unloaded.
throng_result trg_gl_open_egl(trg_gl *gl, throng_error *error) {
    gl->egl_library = dlopen(EGL_LIBRARY, RTLD_NOW | RTLD_LOCAL | RTLD_NODELETE);
    if (!gl->egl_library)
        return TRG_FAIL(error, THRONG_ERROR_NO_DRIVER, "EGL could not be opened: %s", dlerror());
#define LOAD(name, upper) gl->egl.name = (PFNEGL##upper##PROC)find(gl->egl_library, "egl" #name);
    TRG_EGL_FUNCTIONS(LOAD)
    return THRONG_OK;
}

void trg_gl_close_egl(trg_gl *gl) {
    if (gl->context)
        gl->egl.DestroyContext(gl->display, gl->context);
    if (gl->egl_library)
        dlclose(gl->egl_library);
}

static void *open_if_loaded(const char *name) {
    return dlopen(name, RTLD_NOW | RTLD_LOCAL | RTLD_NOLOAD);
}

static void *call(void *library, const char *name) {
    return ((void *(*)(void))find(library, name))();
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

throng_result trg_gl_system_loader(throng_opengl_loader *loader, throng_error *error) {
    void *egl = open_if_current(EGL_LIBRARY, "eglGetCurrentContext");
    void *library = egl ? egl : open_current_glx();
    if (!library)
        return TRG_FAIL(error, THRONG_ERROR_NO_DRIVER, "no OpenGL context is current on this thread");
    *loader = (throng_opengl_loader)find(library, egl ? "eglGetProcAddress" : "glXGetProcAddressARB");
    dlclose(library);
    return THRONG_OK;
}

static void make_glx_current(const trg_gl_current *current) {
    typedef int (*make_current)(void *display, unsigned long draw, unsigned long read, void *context);
    ((make_current)find(current->glx, "glXMakeContextCurrent"))(current->display, current->glx_draw,
                                                                current->glx_read, current->context);
}

// EGL and GLX each refuse a context while the other has one current.
static void set_aside(trg_gl *gl) {
    const trg_egl_functions *egl = &gl->egl;
    trg_gl_current *found = &gl->found;
    *found = (trg_gl_current){.context = gl->egl_library ? egl->GetCurrentContext() : NULL};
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
    found->glx_draw = ((get_drawable)find(found->glx, "glXGetCurrentDrawable"))();
    found->glx_read = ((get_drawable)find(found->glx, "glXGetCurrentReadDrawable"))();
    make_glx_current(&(trg_gl_current){.display = found->display, .glx = found->glx});
}

static void bring_back(const trg_gl *gl) {
    const trg_gl_current *found = &gl->found;
    if (found->glx) {
        make_glx_current(found);
        dlclose(found->glx);
    } else if (found->context) {
        gl->egl.MakeCurrent(found->display, found->egl_draw, found->egl_read, found->context);
    }
}

static bool make_current(const trg_gl *gl, bool current) {
    if (gl->window.opengl)
        return gl->window.opengl->make_current(gl->window.user, current);
    return gl->egl.MakeCurrent(gl->display, EGL_NO_SURFACE, EGL_NO_SURFACE,
                               current ? gl->context : EGL_NO_CONTEXT);
}

throng_result trg_gl_check_host(const trg_gl *gl, throng_error *error) {
    if (!gl->fn.GetString(GL_VERSION))
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the host's OpenGL context is not current");
    return THRONG_OK;
}

throng_result trg_gl_enter(trg_gl *gl, throng_error *error) {
    if (gl->base.host) {
        TRG_TRY(trg_gl_check_host(gl, error));
    } else {
        set_aside(gl);
        if (!make_current(gl, true)) {
            bring_back(gl);
            return TRG_FAIL(error, THRONG_ERROR_DEVICE_LOST, "the OpenGL context could not be made current");
        }
    }
    trg_gl_start_listening(gl);
    return THRONG_OK;
}

void trg_gl_leave(trg_gl *gl) {
    trg_gl_stop_listening(gl);
    if (gl->base.host)
        return;
    make_current(gl, false);
    bring_back(gl);
}
