// Sets its state once and then relies on it, so whatever Throng fails to restore spoils the picture.
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>

#include "host.h"

// The viewport stands off the framebuffer's corner.
enum {
    LEFT = 3,
    BOTTOM = 5,
    FRAMEBUFFER_SIDE = SIDE + 16,
};

static struct opengl_state {
    EGLDisplay display;
    EGLContext handle;
    GLuint drawn, resolved;
    throng_conventions conventions;
    throng_context *context;
} gl;

static void attach(GLenum attachment, GLenum format, GLsizei samples) {
    GLuint storage;
    glGenRenderbuffers(1, &storage);
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, FRAMEBUFFER_SIDE, FRAMEBUFFER_SIDE);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
}

static GLuint create_framebuffer(host_color color, GLsizei samples) {
    const GLenum formats[] = {GL_RGBA8, GL_SRGB8_ALPHA8, GL_RGBA32F};
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach(GL_COLOR_ATTACHMENT0, formats[color], samples);
    return framebuffer;
}

static throng_context *open_host(const host_desc *desc) {
    gl = (struct opengl_state){.conventions = desc->conventions};
    gl.display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    require(eglInitialize(gl.display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API));
    gl.handle = eglCreateContext(gl.display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, NULL);
    require(eglMakeCurrent(gl.display, EGL_NO_SURFACE, EGL_NO_SURFACE, gl.handle));

    const GLenum depths[] = {GL_DEPTH_COMPONENT32F, GL_DEPTH24_STENCIL8, GL_DEPTH_COMPONENT16};
    const GLsizei samples = desc->multisampled ? 4 : 0;
    gl.resolved = create_framebuffer(desc->color, 0);
    gl.drawn = create_framebuffer(desc->color, samples);
    if (desc->depth != DEPTH_NONE)
        attach(desc->depth == DEPTH_STENCIL ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
               depths[desc->depth], samples);
    glViewport(LEFT, BOTTOM, SIDE, SIDE);
    glClipControl(GL_LOWER_LEFT, desc->minus_one_to_one ? GL_NEGATIVE_ONE_TO_ONE : GL_ZERO_TO_ONE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(desc->conventions.reversed_depth ? GL_GREATER : GL_LESS);
    glClearDepth(desc->conventions.reversed_depth ? 0 : 1);
    glClearColor(0, 0, 0, 1);
    if (desc->color == COLOR_SRGB)
        glEnable(GL_FRAMEBUFFER_SRGB);

    const throng_context_desc watched = test_watch(desc->context);
    gl.context = throng_opengl_attach(eglGetProcAddress, &watched, NULL);
    require(gl.context);
    return gl.context;
}

static void close_host(void) {
    test_context_destroy(gl.context);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    eglMakeCurrent(gl.display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(gl.display, gl.handle);
}

static void begin(void) {
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    assert_ok(throng_opengl_use(gl.context, &gl.conventions));
}

static void draw(const float matrix[16], const host_quad *quad) {
    glLoadMatrixf(matrix);
    glTranslatef(0, 0, quad->z);
    glColor4fv(quad->color);
    glRectfv(quad->corners, quad->corners + 2);
}

static void flush(void) {
    assert_ok(throng_opengl_flush(gl.context));
}

static const host_picture *end(void) {
    assert_ok(throng_finish(gl.context));
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, gl.resolved);
    glBlitFramebuffer(0, 0, FRAMEBUFFER_SIDE, FRAMEBUFFER_SIDE, 0, 0, FRAMEBUFFER_SIDE, FRAMEBUFFER_SIDE,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, gl.resolved);
    static host_picture picture;
    for (int y = 0; y < SIDE; y++)
        glReadPixels(LEFT, BOTTOM + SIDE - 1 - y, SIDE, 1, GL_RGBA, GL_FLOAT, picture.at[y]);
    throng_color outside;
    glReadPixels(LEFT - 1, BOTTOM - 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &outside);
    assert_color(outside, 0, 0, 0, 255, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, gl.drawn);
    return &picture;
}

// Plain, without mipmaps and with the default filters, which leave it incomplete.
static throng_texture import_texture(const throng_color pixels[2]) {
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return throng_opengl_import_texture(gl.context, name, THRONG_TEXTURE_COLOR);
}

static throng_buffer sample(throng_texture texture) {
    const char *source = "#version 430\n"
                         "layout(local_size_x = 4) in;\n"
                         "layout(binding = 0) uniform sampler2D image;\n"
                         "layout(std430, binding = 1) buffer Reds { float reds[]; };\n"
                         "void main() {\n"
                         "    int i = int(gl_LocalInvocationID.x);\n"
                         "    reds[i] = texelFetch(image, ivec2(i & 1, i >> 1), 0).r;\n"
                         "}\n";
    GLuint reds;
    glGenBuffers(1, &reds);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, reds);
    glBufferData(GL_SHADER_STORAGE_BUFFER, 4 * sizeof(float), NULL, GL_DYNAMIC_COPY);
    glBindTexture(GL_TEXTURE_2D, throng_opengl_texture_name(gl.context, texture));
    glUseProgram(glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &source));
    glDispatchCompute(1, 1, 1);
    glUseProgram(0);
    return throng_opengl_import_buffer(gl.context, reds);
}

const host_calls opengl_host = {open_host, close_host, begin, draw, flush, end, import_texture, sample};
