// The devices that EGL reaches with no display: which are usable, and which is best.
#include <string.h>

#include "driver/choice.h"
#include "driver/opengl/state.h"

enum {
    MAX_DEVICES = 16
};

typedef struct candidate {
    EGLDisplay display;
    bool software;
} candidate;

static bool lists(const char *extensions, const char *name) {
    return extensions && strstr(extensions, name);
}

// Real GPUs first. Opening a display is slow, so nothing is opened here.
static uint32_t find_candidates(const trg_egl_functions *egl, candidate *candidates) {
    const char *extensions = egl->QueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    const PFNEGLGETPLATFORMDISPLAYEXTPROC get_display =
        (PFNEGLGETPLATFORMDISPLAYEXTPROC)egl->GetProcAddress("eglGetPlatformDisplayEXT");
    const PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)egl->GetProcAddress("eglQueryDevicesEXT");
    const PFNEGLQUERYDEVICESTRINGEXTPROC query_string =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)egl->GetProcAddress("eglQueryDeviceStringEXT");
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint device_count = 0;
    if (lists(extensions, "EGL_EXT_platform_device"))
        query_devices(MAX_DEVICES, devices, &device_count);
    uint32_t count = 0;
    for (int software = 0; software < 2; software++)
        for (EGLint i = 0; i < device_count; i++)
            if (lists(query_string(devices[i], EGL_EXTENSIONS), "EGL_MESA_device_software") == software)
                candidates[count++] =
                    (candidate){get_display(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL), software};
    if (count == 0 && lists(extensions, "EGL_MESA_platform_surfaceless"))
        candidates[count++] = (candidate){get_display(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL), true};
    return count;
}

static EGLContext create_context(const trg_egl_functions *egl, EGLDisplay display) {
    if (!egl->Initialize(display, NULL, NULL))
        return EGL_NO_CONTEXT;
    const EGLenum found_api = egl->QueryAPI();
    egl->BindAPI(EGL_OPENGL_API);
    EGLContext context = EGL_NO_CONTEXT;
    // 4.3 or later, else 3.3, whose extensions may be enough.
    for (EGLint major = 4; major >= 3 && !context; major--) {
        const EGLint attributes[] = {EGL_CONTEXT_MAJOR_VERSION, major, EGL_CONTEXT_MINOR_VERSION, 3,
                                     EGL_NONE};
        context = egl->CreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes);
    }
    egl->BindAPI(found_api);
    return context;
}

static void drop_context(trg_gl *gl) {
    gl->system.egl.DestroyContext(gl->system.display, gl->system.context);
    gl->system.context = EGL_NO_CONTEXT;
}

static throng_result open_device(trg_gl *gl, EGLDisplay display, throng_error *error) {
    gl->system.display = display;
    gl->system.context = create_context(&gl->system.egl, display);
    if (!gl->system.context)
        return TRG_FAIL(error, THRONG_ERROR_NO_DRIVER, "EGL gave no OpenGL 3.3 context");
    throng_result result = trg_gl_enter(gl, error);
    if (result == THRONG_OK) {
        result = trg_gl_examine(gl, gl->system.egl.GetProcAddress, error);
        trg_gl_leave(gl);
    }
    if (result != THRONG_OK)
        drop_context(gl);
    return result;
}

throng_result trg_gl_choose_device(trg_gl *gl, const char *name, throng_error *error) {
    TRG_TRY(trg_gl_open_system(gl, error));
    candidate candidates[MAX_DEVICES];
    const uint32_t count = find_candidates(&gl->system.egl, candidates);
    trg_refusals refusals = {0};
    for (uint32_t i = 0; i < count; i++) {
        throng_error failure;
        const throng_result result = open_device(gl, candidates[i].display, &failure);
        if (result != THRONG_OK && result != THRONG_ERROR_UNSUPPORTED)
            continue;
        const bool wanted = trg_device_is_named(gl->base.info.name, name);
        if (result == THRONG_OK && wanted)
            return THRONG_OK;
        if (result == THRONG_OK)
            drop_context(gl);
        trg_add_refusal(&refusals, wanted ? failure.message : gl->base.info.name, wanted);
    }
    return trg_refuse_all(&refusals, "OpenGL", name, error);
}

uint32_t trg_opengl_list(throng_device_info *devices, uint32_t capacity, bool software) {
    trg_gl gl = {0};
    if (trg_gl_open_system(&gl, NULL) != THRONG_OK)
        return 0;
    candidate candidates[MAX_DEVICES];
    const uint32_t candidate_count = find_candidates(&gl.system.egl, candidates);
    uint32_t count = 0;
    for (uint32_t i = 0; i < candidate_count; i++) {
        if ((candidates[i].software && !software) ||
            open_device(&gl, candidates[i].display, NULL) != THRONG_OK)
            continue;
        drop_context(&gl);
        if (gl.base.info.software && !software)
            continue;
        if (count < capacity)
            devices[count] = gl.base.info;
        count++;
    }
    trg_gl_close_system(&gl);
    return count;
}
