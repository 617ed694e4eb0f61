#include "host.h"

#include <EGL/eglext.h>

#include "support/test.h"

test_host host_open(bool compatibility) {
    EGLDeviceEXT device = NULL;
    EGLint count = 0;
    require(((PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT"))(1, &device, &count));
    test_host host = {eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, NULL),
                      .compatibility = compatibility};
    require(eglInitialize(host.display, NULL, NULL) && eglBindAPI(EGL_OPENGL_API));
    // clang-format off
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                             EGL_RED_SIZE, 8, EGL_ALPHA_SIZE, 8, EGL_DEPTH_SIZE, 24, EGL_STENCIL_SIZE, 8, EGL_NONE};
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
                              EGL_CONTEXT_OPENGL_PROFILE_MASK, compatibility ? 2 : 1, EGL_NONE};
    // clang-format on
    EGLConfig config = NULL;
    require(eglChooseConfig(host.display, wanted, &config, 1, &count) && count == 1);
    host.surface = eglCreatePbufferSurface(host.display, config,
                                           (EGLint[]){EGL_WIDTH, HOST_SIZE, EGL_HEIGHT, HOST_SIZE, EGL_NONE});
    host.context = eglCreateContext(host.display, config, EGL_NO_CONTEXT, version);
    require(host.context && eglMakeCurrent(host.display, host.surface, host.surface, host.context));
    return host;
}

void host_close(const test_host *host) {
    assert_int_equal(glGetError(), GL_NO_ERROR);
    // Mesa leaks the program of a transform feedback that never ends.
    GLint recording = GL_FALSE;
    glGetIntegerv(GL_TRANSFORM_FEEDBACK_ACTIVE, &recording);
    if (recording)
        glEndTransformFeedback();
    eglMakeCurrent(host->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(host->display, host->context);
    eglDestroySurface(host->display, host->surface);
}

GLuint host_framebuffer(GLenum color, GLenum second_color, GLenum depth, GLsizei samples) {
    const GLenum formats[] = {color, second_color, depth};
    const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_DEPTH_ATTACHMENT};
    GLuint framebuffer = 0;
    glCreateFramebuffers(1, &framebuffer);
    for (int i = 0; i < 3; i++) {
        GLuint storage = 0;
        if (!formats[i])
            continue;
        glCreateRenderbuffers(1, &storage);
        glNamedRenderbufferStorageMultisample(storage, samples, formats[i], HOST_SIZE, HOST_SIZE);
        glNamedFramebufferRenderbuffer(framebuffer, attachments[i], GL_RENDERBUFFER, storage);
    }
    glNamedFramebufferDrawBuffers(framebuffer, second_color ? 2 : 1, attachments);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glViewport(0, 0, HOST_SIZE, HOST_SIZE);
    return framebuffer;
}

GLuint host_buffer(GLsizeiptr size, const void *data) {
    GLuint buffer = 0;
    glCreateBuffers(1, &buffer);
    glNamedBufferData(buffer, size, data, GL_STATIC_DRAW);
    return buffer;
}

// clang-format off
static const GLenum SPOILERS[] = {
    GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_STENCIL_TEST, GL_SCISSOR_TEST, GL_RASTERIZER_DISCARD,
    GL_DEPTH_CLAMP, GL_POLYGON_OFFSET_FILL, GL_POLYGON_SMOOTH, GL_SAMPLE_ALPHA_TO_COVERAGE,
    GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK, GL_SAMPLE_SHADING, GL_COLOR_LOGIC_OP,
    GL_PRIMITIVE_RESTART, GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE7, GL_FRAMEBUFFER_SRGB,
};
static const GLenum ROW_SETTINGS[] = {
    GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_IMAGES, GL_PACK_SWAP_BYTES,
    GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES,
};
static const GLenum BUFFER_TARGETS[] = {
    GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, GL_PIXEL_PACK_BUFFER,
    GL_PIXEL_UNPACK_BUFFER, GL_DRAW_INDIRECT_BUFFER, GL_QUERY_BUFFER, GL_UNIFORM_BUFFER, GL_SHADER_STORAGE_BUFFER,
};
// clang-format on

#define EACH(item, list)                                                                                     \
    for (const GLenum *(item) = (list); (item) < (list) + sizeof(list) / sizeof *(list); (item)++)

static void record_transform_feedback(void) {
    const char *source = "#version 330\nout float kept; void main() { kept = 1.0; gl_Position = vec4(0); }";
    const GLuint program = glCreateProgram(), shader = glCreateShader(GL_VERTEX_SHADER);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glTransformFeedbackVaryings(program, 1, (const char *[]){"kept"}, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    glUseProgram(program);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, host_buffer(64, NULL));
    glBeginTransformFeedback(GL_POINTS);
}

static void bind_everything(void) {
    GLuint array = 0;
    glCreateVertexArrays(1, &array);
    glBindVertexArray(array);
    for (GLuint i = 0; i < 16; i++) {
        glBindBufferRange(GL_UNIFORM_BUFFER, i, host_buffer(1024, NULL), 256, 16 + 16 * i);
        glBindBufferBase(GL_SHADER_STORAGE_BUFFER, i, i % 3 ? host_buffer(16, NULL) : 0);
        GLuint textures[2], sampler = 0;
        glGenTextures(2, textures);
        glActiveTexture(GL_TEXTURE0 + i);
        glBindTexture(GL_TEXTURE_2D, i % 2 ? textures[0] : 0);
        glBindTexture(GL_TEXTURE_CUBE_MAP, textures[1]);
        glCreateSamplers(1, &sampler);
        glBindSampler(i, sampler);
    }
    EACH(target, BUFFER_TARGETS) {
        glBindBuffer(*target, host_buffer(16, NULL));
    }
}

void host_set_hostile_state(const test_host *host) {
    EACH(name, SPOILERS) {
        glEnable(*name);
    }
    EACH(name, ROW_SETTINGS) {
        glPixelStorei(*name, 3);
    }
    glPixelStorei(GL_PACK_ALIGNMENT, 8);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
    glDisable(GL_MULTISAMPLE);
    glDisablei(GL_BLEND, 1);
    glBlendFuncSeparate(GL_ZERO, GL_DST_COLOR, GL_SRC_ALPHA, GL_CONSTANT_ALPHA);
    glBlendEquationSeparate(GL_MIN, GL_FUNC_SUBTRACT);
    glBlendFunci(2, GL_ONE, GL_ONE);
    glColorMask(GL_FALSE, GL_FALSE, GL_TRUE, GL_FALSE);
    glClearColor(0.25F, 0.5F, 0.75F, 0.125F);
    glClearDepth(0.375);
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW);
    glDepthFunc(GL_NEVER);
    glDepthMask(GL_FALSE);
    glDepthRangeIndexed(1, 0.25, 0.5);
    glViewportIndexedf(1, 1, 2, 3, 4);
    glStencilFunc(GL_NEVER, 0, 0);
    glScissor(1, 1, 0, 0);
    glPolygonOffset(1e6F, 1e6F);
    glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
    glSampleCoverage(0, GL_FALSE);
    glSampleMaski(0, 0);
    glLogicOp(GL_INVERT);
    glPrimitiveRestartIndex(1);
    glClipControl(GL_UPPER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    if (host->compatibility) {
        glEnable(GL_ALPHA_TEST);
        glAlphaFunc(GL_NEVER, 0);
        glEnable(GL_POLYGON_STIPPLE);
        glPolygonMode(GL_BACK, GL_LINE);
    }
    bind_everything();
    record_transform_feedback();
}

void host_read(GLenum draw_buffer, GLint x, GLint y, float *rgba) {
    EACH(name, SPOILERS) {
        glDisable(*name);
    }
    EACH(name, ROW_SETTINGS) {
        glPixelStorei(*name, 0);
    }
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    GLint drawn = 0, samples = 0, storage = 0, format = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &drawn);
    glGetIntegerv(GL_SAMPLES, &samples);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, (GLuint)drawn);
    if (drawn)
        glReadBuffer(draw_buffer);
    if (samples > 1) {
        glGetFramebufferAttachmentParameteriv(GL_READ_FRAMEBUFFER, draw_buffer,
                                              GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &storage);
        glGetNamedRenderbufferParameteriv((GLuint)storage, GL_RENDERBUFFER_INTERNAL_FORMAT, &format);
        glBlitNamedFramebuffer((GLuint)drawn, host_framebuffer((GLenum)format, 0, 0, 0), 0, 0, HOST_SIZE,
                               HOST_SIZE, 0, 0, HOST_SIZE, HOST_SIZE, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_FLOAT, rgba);
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)drawn);
}
