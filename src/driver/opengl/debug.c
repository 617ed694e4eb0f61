// Validation: OpenGL's debug output, heard during our own calls alone.
#include <string.h>

#include "driver/opengl/state.h"

static void APIENTRY hear_message(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length,
                                  const GLchar *message, const void *user) {
    (void)source;
    (void)id;
    (void)severity;
    (void)length;
    const trg_gl *gl = user;
    if (type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR)
        gl->on_validation(gl->user, message);
}

void trg_gl_start_listening(trg_gl *gl) {
    if (!gl->on_validation)
        return;
    trg_gl_debug_state *found = &gl->found_debug;
    gl->fn.GetPointerv(GL_DEBUG_CALLBACK_FUNCTION, &found->callback);
    gl->fn.GetPointerv(GL_DEBUG_CALLBACK_USER_PARAM, &found->user);
    found->output = gl->fn.IsEnabled(GL_DEBUG_OUTPUT);
    found->synchronous = gl->fn.IsEnabled(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    gl->fn.Enable(GL_DEBUG_OUTPUT);
    gl->fn.Enable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    gl->fn.DebugMessageCallback(hear_message, gl);
}

void trg_gl_stop_listening(trg_gl *gl) {
    if (!gl->on_validation)
        return;
    const trg_gl_debug_state *found = &gl->found_debug;
    GLDEBUGPROC callback;
    memcpy(&callback, &found->callback, sizeof callback);
    gl->fn.DebugMessageCallback(callback, found->user);
    trg_gl_switch(gl, GL_DEBUG_OUTPUT, found->output);
    trg_gl_switch(gl, GL_DEBUG_OUTPUT_SYNCHRONOUS, found->synchronous);
}
