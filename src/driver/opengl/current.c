// The span of a call, in which the driver's context is current.
#include "driver/opengl/state.h"

static bool make_current(const trg_gl *gl, bool current) {
    return gl->window.opengl ? gl->window.opengl->make_current(gl->window.user, current)
                             : trg_gl_make_own_current(gl, current);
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
        trg_gl_set_aside(gl);
        if (!make_current(gl, true)) {
            trg_gl_bring_back(gl);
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
    trg_gl_bring_back(gl);
}
