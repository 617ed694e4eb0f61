// Buffers, textures, targets and samplers. Failures are read from the objects, as glGetError would take a
// host's errors from it.
#include "driver/opengl/state.h"

static bool fill_buffer(trg_gl *gl, const trg_buffer_desc *desc, trg_gl_buffer *buffer) {
    // Immutable storage with no CPU access gives a driver no reason to move it out of device memory.
    const GLbitfield writes = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    const GLbitfield access = desc->access == TRG_CPU_NONE     ? 0
                              : desc->access == TRG_CPU_WRITES ? writes
                                                               : writes | GL_MAP_READ_BIT;
    gl->fn.CreateBuffers(1, &buffer->name);
    gl->fn.NamedBufferStorage(buffer->name, (GLsizeiptr)desc->size, NULL,
                              access ? access | GL_CLIENT_STORAGE_BIT : 0);
    GLint64 size = 0;
    gl->fn.GetNamedBufferParameteri64v(buffer->name, GL_BUFFER_SIZE, &size);
    buffer->base.bytes = (uint64_t)size;
    if (size > 0 && access)
        buffer->base.mapped = gl->fn.MapNamedBufferRange(buffer->name, 0, size, access);
    return size > 0 && (!access || buffer->base.mapped);
}

throng_result trg_gl_create_buffer(trg_gl *gl, const trg_buffer_desc *desc, trg_driver_buffer **buffer,
                                   throng_error *error) {
    trg_gl_buffer *made = trg_allocate_zeroed(gl->heap, 1, sizeof *made);
    if (!made)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for a buffer's record");
    if (fill_buffer(gl, desc, made)) {
        *buffer = &made->base;
        return THRONG_OK;
    }
    trg_gl_delete_buffer(gl, made);
    trg_free(gl->heap, made);
    return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "OpenGL ran out of memory for a buffer of %zu bytes",
                    desc->size);
}

// A vertex array would keep a deleted buffer's memory alive.
static void detach(trg_gl *gl, trg_gl_program *program, const trg_gl_buffer *buffer) {
    if (program->indices && program->indices == buffer->name) {
        gl->fn.VertexArrayElementBuffer(program->vertex_array, 0);
        program->indices = 0;
    }
    for (GLuint i = 0; i < TRG_MAX_STREAMS; i++) {
        if (program->streams[i].buffer == &buffer->base) {
            gl->fn.VertexArrayVertexBuffer(program->vertex_array, i, 0, 0, 0);
            program->streams[i].buffer = NULL;
        }
    }
}

void trg_gl_delete_buffer(trg_gl *gl, const trg_gl_buffer *buffer) {
    for (trg_gl_program *program = gl->programs; program; program = program->next)
        detach(gl, program, buffer);
    if (!buffer->imported)
        gl->fn.DeleteBuffers(1, &buffer->name);
}

static bool fill_texture(trg_gl *gl, const trg_image_desc *desc, trg_gl_image *image) {
    gl->fn.CreateTextures(GL_TEXTURE_2D, 1, &image->texture);
    gl->fn.TextureStorage2D(image->texture, (GLsizei)desc->levels, desc->srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8,
                            (GLsizei)desc->width, (GLsizei)desc->height);
    for (uint32_t level = 0; level < desc->levels; level++)
        image->base.bytes +=
            (uint64_t)TRG_MAX(desc->width >> level, 1) * TRG_MAX(desc->height >> level, 1) * 4;
    image->mipmapped = true;
    GLint made = GL_FALSE;
    gl->fn.GetTextureParameteriv(image->texture, GL_TEXTURE_IMMUTABLE_FORMAT, &made);
    return made;
}

static void add_samples(trg_gl *gl, const trg_image_desc *desc, trg_gl_image *image) {
    gl->fn.CreateRenderbuffers(1, &image->samples);
    gl->fn.NamedRenderbufferStorageMultisample(image->samples, (GLsizei)desc->samples, GL_SRGB8_ALPHA8,
                                               (GLsizei)desc->width, (GLsizei)desc->height);
    gl->fn.NamedFramebufferRenderbuffer(image->target.framebuffer, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                        image->samples);
    image->base.bytes += (uint64_t)desc->width * desc->height * desc->samples * 4;
}

static void add_depth(trg_gl *gl, const trg_image_desc *desc, GLenum format, trg_gl_image *image) {
    const GLsizei width = (GLsizei)desc->width, height = (GLsizei)desc->height;
    gl->fn.CreateTextures(desc->samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D, 1, &image->depth);
    if (desc->samples > 1)
        gl->fn.TextureStorage2DMultisample(image->depth, (GLsizei)desc->samples, format, width, height,
                                           GL_TRUE);
    else
        gl->fn.TextureStorage2D(image->depth, 1, format, width, height);
    gl->fn.NamedFramebufferTexture(image->target.framebuffer, GL_DEPTH_ATTACHMENT, image->depth, 0);
    image->base.bytes += (uint64_t)desc->width * desc->height * desc->samples * 4;
}

static bool is_complete(const trg_gl *gl, const trg_host_target *target) {
    return gl->fn.CheckNamedFramebufferStatus(target->framebuffer, GL_DRAW_FRAMEBUFFER) ==
           GL_FRAMEBUFFER_COMPLETE;
}

static void add_data(trg_gl *gl, const trg_image_desc *desc, trg_gl_image *image) {
    gl->fn.CreateTextures(GL_TEXTURE_2D, 1, &image->data);
    gl->fn.TextureStorage2D(image->data, 1, GL_RG32UI, (GLsizei)desc->width, (GLsizei)desc->height);
    gl->fn.NamedFramebufferTexture(image->target.framebuffer, GL_COLOR_ATTACHMENT1, image->data, 0);
    gl->fn.NamedFramebufferDrawBuffers(image->target.framebuffer, 2,
                                       (GLenum[]){GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1});
    image->base.bytes += (uint64_t)desc->width * desc->height * 8;
}

static bool fill_target(trg_gl *gl, const trg_image_desc *desc, trg_gl_image *image) {
    trg_host_target *target = &image->target;
    target->format = trg_own_format(desc);
    target->format.colors[0] = GL_SRGB;
    target->depth_range[1] = 1;
    gl->fn.CreateFramebuffers(1, &target->framebuffer);
    add_depth(gl, desc, desc->depth_copy ? desc->depth_copy : GL_DEPTH_COMPONENT32F, image);
    if (desc->data)
        add_data(gl, desc, image);
    if (!image->texture)
        return is_complete(gl, target);
    if (desc->samples > 1) {
        add_samples(gl, desc, image);
        gl->fn.CreateFramebuffers(1, &image->resolved);
    }
    gl->fn.NamedFramebufferTexture(image->resolved ? image->resolved : target->framebuffer,
                                   GL_COLOR_ATTACHMENT0, image->texture, 0);
    return is_complete(gl, target);
}

static bool fill_image(trg_gl *gl, const trg_image_desc *desc, trg_gl_image *image) {
    const bool has_color = !desc->depth_copy && !desc->depth_map;
    return (!has_color || fill_texture(gl, desc, image)) && (!desc->target || fill_target(gl, desc, image));
}

throng_result trg_gl_create_image(trg_gl *gl, const trg_image_desc *desc, trg_driver_image **image,
                                  throng_error *error) {
    trg_gl_image *made = trg_allocate_zeroed(gl->heap, 1, sizeof *made);
    if (!made)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for an image's record");
    made->target.width = desc->width;
    made->target.height = desc->height;
    if (fill_image(gl, desc, made)) {
        *image = &made->base;
        return THRONG_OK;
    }
    trg_gl_delete_image(gl, made);
    trg_free(gl->heap, made);
    return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "OpenGL ran out of memory for an image of %ux%u",
                    desc->width, desc->height);
}

void trg_gl_delete_image(trg_gl *gl, const trg_gl_image *image) {
    gl->fn.DeleteFramebuffers(2, (GLuint[]){image->target.framebuffer, image->resolved});
    gl->fn.DeleteRenderbuffers(1, &image->samples);
    gl->fn.DeleteTextures(3, (GLuint[]){image->texture, image->depth, image->data});
}

GLuint trg_gl_sampler(trg_gl *gl, const trg_driver_binding *binding) {
    static const GLint wraps[] = {[THRONG_WRAP_REPEAT] = GL_REPEAT,
                                  [THRONG_WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [THRONG_WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    static const GLint filters[][2] = {[THRONG_FILTER_LINEAR] = {GL_LINEAR_MIPMAP_LINEAR, GL_LINEAR},
                                       [THRONG_FILTER_NEAREST] = {GL_NEAREST_MIPMAP_LINEAR, GL_NEAREST}};
    const bool compares = binding->texture.compared, stored = binding->texture.stored;
    throng_sampler wanted = compares ? TRG_COMPARING_SAMPLER : binding->texture.sampler;
    wanted.no_mipmaps |= !((const trg_gl_image *)binding->texture.image)->mipmapped;
    GLuint *sampler =
        &gl->samplers[compares ? 2 * TRG_SAMPLER_COUNT : 2 * trg_sampler_index(wanted) + stored];
    if (*sampler)
        return *sampler;
    gl->fn.CreateSamplers(1, sampler);
    gl->fn.SamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, wraps[wanted.wrap_u]);
    gl->fn.SamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, wraps[wanted.wrap_v]);
    gl->fn.SamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER, filters[wanted.magnify][true]);
    gl->fn.SamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER, filters[wanted.minify][wanted.no_mipmaps]);
    if (compares) {
        gl->fn.SamplerParameteri(*sampler, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        gl->fn.SamplerParameteri(*sampler, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
    }
    if (stored)
        gl->fn.SamplerParameteri(*sampler, GL_TEXTURE_SRGB_DECODE_EXT, GL_SKIP_DECODE_EXT);
    if (trg_sampler_is_smooth(wanted) && gl->anisotropy > 1)
        gl->fn.SamplerParameterf(*sampler, GL_TEXTURE_MAX_ANISOTROPY, gl->anisotropy);
    return *sampler;
}
