// Drawing inside a program that has its own OpenGL context. That context must be current in every call on
// the Throng context, and its state is as it was after each. No OpenGL header is needed.
#ifndef THRONG_OPENGL_H
#define THRONG_OPENGL_H

#include <throng/buffer.h>
#include <throng/host.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef void (*throng_opengl_function)(void);
typedef throng_opengl_function (*throng_opengl_loader)(const char *name); // such as glfwGetProcAddress

// A context on the OpenGL context that is current. With a NULL `loader`, functions are looked up through the
// system's EGL, GLX or WGL. `desc` may be NULL; its `driver` and `device` are ignored. A context that lacks
// an extension is refused with THRONG_ERROR_UNSUPPORTED and its name. Returns NULL on failure.
throng_context *throng_opengl_attach(throng_opengl_loader loader, const throng_context_desc *desc,
                                     throng_error *error);

// Sends later clears and draws to the framebuffer that is bound for drawing now, with its draw buffers and
// viewport. Call it each frame. `conventions` may be NULL.
throng_result throng_opengl_use(throng_context *context, const throng_conventions *conventions);

// Issues what was recorded so far, so that the host's next draws come after it. It never waits.
// throng_frame_end flushes too.
throng_result throng_opengl_flush(throng_context *context);

// The host's objects stay the host's, and must outlive their handles and the models that use them. Each flush
// sees the host's earlier writes to them, those of compute shaders included.

// A GL_TEXTURE_2D whose first row is at v = 0. Sampling must give linear values, so plain 8-bit RGB or RGBA
// is copied to an sRGB texture here unless `content` is THRONG_TEXTURE_DATA; later changes miss that copy.
throng_texture throng_opengl_import_texture(throng_context *context, uint32_t name,
                                            throng_texture_content content);
throng_buffer throng_opengl_import_buffer(throng_context *context, uint32_t name);

// The GL_TEXTURE_2D of a texture, for the host to sample after the next flush; 0 on failure. It lasts as long
// as the handle.
uint32_t throng_opengl_texture_name(throng_context *context, throng_texture texture);

#ifdef __cplusplus
}
#endif
#endif
