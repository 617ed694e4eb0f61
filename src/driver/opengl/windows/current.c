// The system's library, and which context is current on the thread.
#include "base/library.h"
#include "driver/opengl/state.h"

#include <string.h>

// The display driver's threads may outlive a context, so the library is never unloaded.
throng_result trg_gl_open_system(trg_gl *gl, throng_error *error) {
    trg_gl_system *system = &gl->system;
    // A program may have brought an opengl32.dll of its own, and only that one knows its contexts.
    HMODULE loaded = NULL;
    system->library = GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN, L"opengl32.dll", &loaded)
                          ? loaded
                          : trg_library_open("opengl32.dll", error);
    if (!system->library)
        return THRONG_ERROR_NO_DRIVER;
#define LOAD(name)                                                                                           \
    memcpy(&system->wgl.name, &(trg_function){trg_library_find(system->library, "wgl" #name)},               \
           sizeof(trg_function))
    LOAD(GetProcAddress);
    LOAD(CreateContext);
    LOAD(DeleteContext);
    LOAD(MakeCurrent);
    LOAD(GetCurrentContext);
    LOAD(GetCurrentDC);
    return THRONG_OK;
}

void trg_gl_close_system(trg_gl *gl) {
    trg_gl_system *system = &gl->system;
    if (system->context)
        system->wgl.DeleteContext(system->context);
    if (system->surface)
        ReleaseDC(system->window, system->surface);
    if (system->window)
        DestroyWindow(system->window);
}

// The library exports OpenGL 1.1, and wglGetProcAddress knows only the rest.
static throng_opengl_function find_function(const void *user, const char *name) {
    const trg_gl_system *system = user;
    const trg_function exported = trg_library_find(system->library, name);
    return exported ? exported : (throng_opengl_function)system->wgl.GetProcAddress(name);
}

throng_result trg_gl_examine_host(trg_gl *gl, throng_opengl_loader loader, throng_error *error) {
    if (loader)
        return trg_gl_examine(gl, loader, error);
    if (!gl->system.library)
        TRG_TRY(trg_gl_open_system(gl, error));
    return trg_gl_examine_with(gl, find_function, &gl->system, error);
}

void trg_gl_set_aside(trg_gl *gl) {
    trg_gl_system *system = &gl->system;
    system->found_context = system->library ? system->wgl.GetCurrentContext() : NULL;
    system->found_surface = system->found_context ? system->wgl.GetCurrentDC() : NULL;
}

void trg_gl_bring_back(const trg_gl *gl) {
    const trg_gl_system *system = &gl->system;
    if (system->found_context)
        system->wgl.MakeCurrent(system->found_surface, system->found_context);
}

bool trg_gl_make_own_current(const trg_gl *gl, bool current) {
    const trg_gl_system *system = &gl->system;
    return system->wgl.MakeCurrent(system->surface, current ? system->context : NULL);
}
