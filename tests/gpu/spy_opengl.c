// The spy on OpenGL, put in the driver's table of functions.
#include "driver/opengl/state.h"
#include "gpu/state.h"
#include "spy.h"
#include "support/gpu.h"

static trg_gl_functions real;

static void APIENTRY spy_NamedBufferStorage(GLuint buffer, GLsizeiptr size, const void *data,
                                            GLbitfield flags) {
    spy.allocations++;
    if (spy_runs_out())
        return;
    spy.live_allocations++;
    real.NamedBufferStorage(buffer, size, data, flags);
}

static void *APIENTRY spy_MapNamedBufferRange(GLuint buffer, GLintptr offset, GLsizeiptr size,
                                              GLbitfield access) {
    return spy_runs_out() ? NULL : real.MapNamedBufferRange(buffer, offset, size, access);
}

static void APIENTRY spy_DeleteBuffers(GLsizei count, const GLuint *buffers) {
    GLint64 size = 0;
    real.GetNamedBufferParameteri64v(buffers[0], GL_BUFFER_SIZE, &size);
    spy.live_allocations -= size > 0;
    real.DeleteBuffers(count, buffers);
}

static void APIENTRY spy_TextureStorage2D(GLuint texture, GLsizei levels, GLenum format, GLsizei width,
                                          GLsizei height) {
    if (!spy_runs_out())
        real.TextureStorage2D(texture, levels, format, width, height);
}

static void APIENTRY spy_NamedRenderbufferStorageMultisample(GLuint renderbuffer, GLsizei samples,
                                                             GLenum format, GLsizei width, GLsizei height) {
    if (!spy_runs_out())
        real.NamedRenderbufferStorageMultisample(renderbuffer, samples, format, width, height);
}

static GLsync APIENTRY spy_FenceSync(GLenum condition, GLbitfield flags) {
    spy.submissions++;
    return spy.lost ? NULL : real.FenceSync(condition, flags);
}

static GLenum APIENTRY spy_ClientWaitSync(GLsync fence, GLbitfield flags, GLuint64 timeout) {
    if (spy.lost || (spy.lagging && timeout == 0))
        return spy.lost ? GL_WAIT_FAILED : GL_TIMEOUT_EXPIRED;
    const GLenum status = real.ClientWaitSync(fence, flags, timeout);
    spy.fence_waits += timeout > 0 && status != GL_TIMEOUT_EXPIRED;
    return status;
}

static void APIENTRY spy_MemoryBarrier(GLbitfield barriers) {
    spy.barriers += barriers != GL_CLIENT_MAPPED_BUFFER_BARRIER_BIT;
    real.MemoryBarrier(barriers);
}

static void APIENTRY spy_CopyNamedBufferSubData(GLuint from, GLuint to, GLintptr from_offset,
                                                GLintptr to_offset, GLsizeiptr size) {
    spy.copies++;
    real.CopyNamedBufferSubData(from, to, from_offset, to_offset, size);
}

static void APIENTRY spy_BindFramebuffer(GLenum target, GLuint framebuffer) {
    spy.passes++;
    real.BindFramebuffer(target, framebuffer);
}

static void APIENTRY spy_UseProgram(GLuint program) {
    spy.set_binds++;
    real.UseProgram(program);
}

throng_context_desc spy_options(throng_context_desc desc) {
    spy = (spy_state){0};
    desc.driver = test_driver();
    if (desc.driver == THRONG_DRIVER_VULKAN)
        desc.vulkan = spy_start();
    return desc;
}

throng_context *spy_on(throng_context *context) {
#ifdef _WIN32
    if (throng_context_device(context).driver == THRONG_DRIVER_D3D11)
        spy_on_d3d11(context);
#endif
    if (throng_context_device(context).driver != THRONG_DRIVER_OPENGL)
        return context;
    trg_gl_functions *table = &((trg_gl *)context->driver)->fn;
    real = *table;
#define SWAP(name) table->name = spy_##name;
    // clang-format off
    SWAP(NamedBufferStorage) SWAP(MapNamedBufferRange) SWAP(DeleteBuffers) SWAP(TextureStorage2D)
    SWAP(NamedRenderbufferStorageMultisample) SWAP(FenceSync) SWAP(ClientWaitSync) SWAP(MemoryBarrier)
    SWAP(CopyNamedBufferSubData) SWAP(BindFramebuffer) SWAP(UseProgram)
    return context;
    // clang-format on
}

throng_context *spy_context(throng_context_desc desc) {
    return spy_on(test_context_with(spy_options(desc)));
}
