// Our own context. WGL offers one device: the one that Windows gives this program.
#include "driver/choice.h"
#include "base/windows/reason.h"
#include "driver/opengl/state.h"

// From WGL_ARB_create_context.
enum {
    CONTEXT_MAJOR_VERSION = 0x2091,
    CONTEXT_MINOR_VERSION = 0x2092,
};
typedef HGLRC(WINAPI *create_with_attributes)(HDC surface, HGLRC shared, const int *attributes);

static bool create_surface(trg_gl_system *system) {
    system->window = CreateWindowExW(0, L"STATIC", L"", WS_POPUP | WS_CLIPCHILDREN | WS_CLIPSIBLINGS, 0, 0, 1,
                                     1, NULL, NULL, NULL, NULL);
    system->surface = system->window ? GetDC(system->window) : NULL;
    if (!system->surface)
        return false;
    const PIXELFORMATDESCRIPTOR wanted = {.nSize = sizeof wanted,
                                          .nVersion = 1,
                                          .dwFlags =
                                              PFD_DRAW_TO_WINDOW | PFD_SUPPORT_OPENGL | PFD_DOUBLEBUFFER,
                                          .iPixelType = PFD_TYPE_RGBA,
                                          .cColorBits = 24};
    const int format = ChoosePixelFormat(system->surface, &wanted);
    return format && SetPixelFormat(system->surface, format, &wanted);
}

// Only a current context can name the function that makes a core one. Where there is none, the first
// context stays, and says what it lacks.
static throng_result upgrade_context(trg_gl *gl, throng_error *error) {
    trg_gl_system *system = &gl->system;
    TRG_TRY(trg_gl_enter(gl, error));
    const create_with_attributes create =
        (create_with_attributes)(throng_opengl_function)system->wgl.GetProcAddress(
            "wglCreateContextAttribsARB");
    HGLRC core = NULL;
    // 4.3 or later, else 3.3, whose extensions may be enough.
    for (int major = 4; create && major >= 3 && !core; major--)
        core = create(system->surface, NULL,
                      (const int[]){CONTEXT_MAJOR_VERSION, major, CONTEXT_MINOR_VERSION, 3, 0});
    trg_gl_leave(gl);
    if (core) {
        system->wgl.DeleteContext(system->context);
        system->context = core;
    }
    return THRONG_OK;
}

static throng_result open_device(trg_gl *gl, throng_error *error) {
    trg_gl_system *system = &gl->system;
    TRG_TRY(trg_gl_open_system(gl, error));
    system->context = create_surface(system) ? system->wgl.CreateContext(system->surface) : NULL;
    if (!system->context) {
        const trg_reason reason = trg_windows_reason(GetLastError());
        return TRG_FAIL(error, THRONG_ERROR_NO_DRIVER, "WGL gave no OpenGL context: %s", reason.text);
    }
    TRG_TRY(upgrade_context(gl, error));
    TRG_TRY(trg_gl_enter(gl, error));
    const throng_result result = trg_gl_examine_host(gl, NULL, error);
    trg_gl_leave(gl);
    return result;
}

throng_result trg_gl_choose_device(trg_gl *gl, const char *name, throng_error *error) {
    throng_error failure;
    const throng_result result = open_device(gl, &failure);
    if (result != THRONG_OK && result != THRONG_ERROR_UNSUPPORTED)
        return TRG_FAIL(error, THRONG_ERROR_NO_DRIVER, "%s", failure.message);
    const bool wanted = trg_device_is_named(gl->base.info.name, name);
    if (result == THRONG_OK && wanted)
        return THRONG_OK;
    trg_refusals refusals = {0};
    trg_add_refusal(&refusals, wanted ? failure.message : gl->base.info.name, wanted);
    return trg_refuse_all(&refusals, "OpenGL", name, error);
}

uint32_t trg_opengl_list(throng_device_info *devices, uint32_t capacity, bool software) {
    trg_gl gl = {0};
    const bool listed = open_device(&gl, NULL) == THRONG_OK && (software || !gl.base.info.software);
    trg_gl_close_system(&gl);
    if (listed && capacity > 0)
        devices[0] = gl.base.info;
    return listed;
}
