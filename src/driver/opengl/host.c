// A host's framebuffers, textures and buffers.
#include "driver/opengl/state.h"

static GLint attachment_value(const trg_gl *gl, GLenum attachment, GLenum name) {
    GLint value = 0;
    gl->fn.GetFramebufferAttachmentParameteriv(GL_DRAW_FRAMEBUFFER, attachment, name, &value);
    return value;
}

static bool is_attached(const trg_gl *gl, GLenum attachment) {
    return attachment_value(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE) != GL_NONE;
}

// GL_SRGB, the type of a plain colour's components, or GL_NONE.
static GLenum color_kind(const trg_gl *gl, GLenum draw_buffer) {
    const GLenum attachment = draw_buffer == GL_BACK                                        ? GL_BACK_LEFT
                              : draw_buffer == GL_FRONT || draw_buffer == GL_FRONT_AND_BACK ? GL_FRONT_LEFT
                                                                                            : draw_buffer;
    if (attachment == GL_NONE || !is_attached(gl, attachment))
        return GL_NONE;
    if (attachment_value(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) == GL_SRGB)
        return GL_SRGB;
    return (GLenum)attachment_value(gl, attachment, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE);
}

static throng_result describe_colors(const trg_gl *gl, trg_target_format *format, throng_error *error) {
    const uint32_t count = (uint32_t)trg_gl_integer(gl, GL_MAX_DRAW_BUFFERS);
    for (uint32_t i = 0; i < count; i++) {
        const GLenum kind = color_kind(gl, (GLenum)trg_gl_integer(gl, GL_DRAW_BUFFER0 + i));
        if (kind == GL_NONE)
            continue;
        if (i >= THRONG_MAX_COLOR_ATTACHMENTS)
            return TRG_FAIL(error, THRONG_ERROR_LIMIT,
                            "draw buffer %u is in use; the most is %d draw buffers", i,
                            THRONG_MAX_COLOR_ATTACHMENTS);
        if (kind == GL_INT || kind == GL_UNSIGNED_INT)
            return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "draw buffer %u holds integers, not colours", i);
        format->colors[i] = kind;
        format->color_count = i + 1;
    }
    return THRONG_OK;
}

// OpenGL copies depth only between equal formats.
static void describe_depth(const trg_gl *gl, trg_host_target *target) {
    const GLenum depth = target->framebuffer ? GL_DEPTH_ATTACHMENT : GL_DEPTH;
    const GLenum stencil = target->framebuffer ? GL_DEPTH_ATTACHMENT : GL_STENCIL;
    const GLint bits = attachment_value(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_DEPTH_SIZE);
    const bool floating = attachment_value(gl, depth, GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) == GL_FLOAT;
    const bool packed =
        is_attached(gl, stencil) && attachment_value(gl, stencil, GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) > 0;
    if (floating)
        target->copy_format = packed ? GL_DEPTH32F_STENCIL8 : GL_DEPTH_COMPONENT32F;
    else if (bits == 24)
        target->copy_format = packed ? GL_DEPTH24_STENCIL8 : GL_DEPTH_COMPONENT24;
    else if (!packed && (bits == 16 || bits == 32))
        target->copy_format = bits == 16 ? GL_DEPTH_COMPONENT16 : GL_DEPTH_COMPONENT32;
    const GLint samples = (GLint)target->format.samples;
    if (target->copy_format && (samples == 1 || samples <= trg_gl_integer(gl, GL_MAX_DEPTH_TEXTURE_SAMPLES)))
        target->depth_bits = floating ? 32 : (uint32_t)TRG_MIN(bits, 24);
}

static throng_result describe_target(trg_driver *driver, const void *native, trg_host_target *target,
                                     throng_error *error) {
    const trg_gl *gl = (trg_gl *)driver;
    const throng_conventions *conventions = native;
    TRG_TRY(trg_gl_check_host(gl, error));
    target->framebuffer = (uint32_t)trg_gl_integer(gl, GL_DRAW_FRAMEBUFFER_BINDING);
    const GLenum status = gl->fn.CheckFramebufferStatus(GL_DRAW_FRAMEBUFFER);
    if (status != GL_FRAMEBUFFER_COMPLETE)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "framebuffer %u is not complete (status 0x%X)",
                        target->framebuffer, status);
    GLint viewport[4];
    gl->fn.GetIntegerv(GL_VIEWPORT, viewport);
    if (viewport[2] <= 0 || viewport[3] <= 0)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the viewport of %dx%d has no pixels", viewport[2],
                        viewport[3]);
    target->x = viewport[0];
    target->y = viewport[1];
    target->width = (uint32_t)viewport[2];
    target->height = (uint32_t)viewport[3];
    // The direction of depth is the conventions' to say.
    GLfloat range[2];
    gl->fn.GetFloatv(GL_DEPTH_RANGE, range);
    target->bottom_up = true;
    target->depth_range[0] = TRG_MIN(range[0], range[1]);
    target->depth_range[1] = TRG_MAX(range[0], range[1]);

    trg_target_format *format = &target->format;
    TRG_TRY(describe_colors(gl, format, error));
    const GLint samples = trg_gl_integer(gl, GL_SAMPLES);
    format->samples = (uint32_t)TRG_MAX(samples, 1);
    format->hosted = true;
    format->has_depth = is_attached(gl, target->framebuffer ? GL_DEPTH_ATTACHMENT : GL_DEPTH);
    if (format->has_depth)
        describe_depth(gl, target);
    format->reversed_depth = conventions && conventions->reversed_depth;
    format->encode_srgb =
        format->colors[0] == GL_UNSIGNED_NORMALIZED && !(conventions && conventions->linear_color);
    return THRONG_OK;
}

static throng_result wrap_image(trg_gl *gl, const trg_gl_image *record, trg_driver_image **image,
                                throng_error *error) {
    trg_gl_image *made = trg_allocate(gl->heap, 1, sizeof *made);
    if (!made)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for an image's record");
    *made = *record;
    *image = &made->base;
    return THRONG_OK;
}

static throng_result import_target(trg_driver *driver, const void *native, const trg_host_target *target,
                                   trg_driver_image **image, throng_error *error) {
    (void)native;
    return wrap_image((trg_gl *)driver, &(trg_gl_image){.target = *target, .imported = true}, image, error);
}

static GLint texture_value(const trg_gl *gl, GLuint texture, GLenum name) {
    GLint value = 0;
    gl->fn.GetTextureParameteriv(texture, name, &value);
    return value;
}

static GLint level_value(const trg_gl *gl, GLuint texture, GLint level, GLenum name) {
    GLint value = 0;
    gl->fn.GetTextureLevelParameteriv(texture, level, name, &value);
    return value;
}

// Mesa refuses GL_TEXTURE_TARGET in the compatibility profile, so this sees where binding puts the texture.
static bool is_2d(const trg_gl *gl, GLuint texture) {
#define KIND(name)                                                                                           \
    { GL_TEXTURE_##name, GL_TEXTURE_BINDING_##name }
    // clang-format off
    static const GLenum kinds[][2] = {
        KIND(1D), KIND(2D), KIND(3D), KIND(1D_ARRAY), KIND(2D_ARRAY), KIND(RECTANGLE), KIND(BUFFER),
        KIND(CUBE_MAP), KIND(CUBE_MAP_ARRAY), KIND(2D_MULTISAMPLE), KIND(2D_MULTISAMPLE_ARRAY),
    };
    // clang-format on
    GLuint found[TRG_COUNT(kinds)];
    for (size_t i = 0; i < TRG_COUNT(kinds); i++)
        found[i] = (GLuint)trg_gl_integer(gl, kinds[i][1]);
    gl->fn.BindTextureUnit((GLuint)trg_gl_integer(gl, GL_ACTIVE_TEXTURE) - GL_TEXTURE0, texture);
    const bool flat = (GLuint)trg_gl_integer(gl, GL_TEXTURE_BINDING_2D) == texture;
    for (size_t i = 0; i < TRG_COUNT(kinds); i++)
        gl->fn.BindTexture(kinds[i][0], found[i]);
    return flat;
}

// Its size, and the levels that can be sampled: 1 if it lacks a mipmap that OpenGL would look for.
static trg_image_desc measure_texture(const trg_gl *gl, GLuint texture, GLint base) {
    trg_image_desc desc = {(uint32_t)level_value(gl, texture, base, GL_TEXTURE_WIDTH),
                           (uint32_t)level_value(gl, texture, base, GL_TEXTURE_HEIGHT), .levels = 1,
                           .samples = 1};
    const GLint last = texture_value(gl, texture, GL_TEXTURE_MAX_LEVEL);
    const bool immutable = texture_value(gl, texture, GL_TEXTURE_IMMUTABLE_FORMAT);
    for (GLint level = base + 1; level <= last && (desc.width | desc.height) >> desc.levels; level++) {
        if ((uint32_t)level_value(gl, texture, level, GL_TEXTURE_WIDTH) !=
            TRG_MAX(desc.width >> desc.levels, 1)) {
            desc.levels = immutable ? desc.levels : 1;
            break;
        }
        desc.levels++;
    }
    return desc;
}

// Through framebuffers, which take RGB as well as RGBA, and a texture whose own filter leaves it incomplete.
static void copy_levels(trg_gl *gl, GLuint from, GLint base, GLuint to, const trg_image_desc *desc) {
    GLuint framebuffers[2];
    gl->fn.CreateFramebuffers(2, framebuffers);
    gl->fn.MemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT);
    for (GLint level = 0; level < (GLint)desc->levels; level++) {
        gl->fn.NamedFramebufferTexture(framebuffers[0], GL_COLOR_ATTACHMENT0, from, base + level);
        gl->fn.NamedFramebufferTexture(framebuffers[1], GL_COLOR_ATTACHMENT0, to, level);
        const GLint box[] = {0, 0, (GLint)TRG_MAX(desc->width >> level, 1),
                             (GLint)TRG_MAX(desc->height >> level, 1)};
        trg_gl_blit(gl, framebuffers[0], box, framebuffers[1], box, false);
    }
    gl->fn.DeleteFramebuffers(2, framebuffers);
    GLint swizzle[4];
    gl->fn.GetTextureParameteriv(from, GL_TEXTURE_SWIZZLE_RGBA, swizzle);
    gl->fn.TextureParameteriv(to, GL_TEXTURE_SWIZZLE_RGBA, swizzle);
}

static throng_result take_texture(trg_gl *gl, GLuint name, bool srgb, trg_driver_image **image,
                                  throng_error *error) {
    if (!gl->fn.IsTexture(name) || !is_2d(gl, name))
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "%u is not the name of a GL_TEXTURE_2D", name);
    const GLint base = texture_value(gl, name, GL_TEXTURE_BASE_LEVEL);
    trg_image_desc desc = measure_texture(gl, name, base);
    if (desc.width == 0)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "texture %u has no pixels", name);
    const GLint type = level_value(gl, name, base, GL_TEXTURE_RED_TYPE);
    if (type == GL_INT || type == GL_UNSIGNED_INT)
        return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "texture %u holds integers, not colours", name);
    const GLint format = level_value(gl, name, base, GL_TEXTURE_INTERNAL_FORMAT);
    desc.srgb = srgb && (format == GL_RGBA8 || format == GL_RGB8 || format == GL_RGBA || format == GL_RGB);
    if (desc.srgb) {
        TRG_TRY(trg_gl_create_image(gl, &desc, image, error));
        copy_levels(gl, name, base, ((trg_gl_image *)*image)->texture, &desc);
    } else {
        TRG_TRY(wrap_image(gl,
                           &(trg_gl_image){.texture = name, .mipmapped = desc.levels > 1, .imported = true},
                           image, error));
    }
    (*image)->width = desc.width;
    (*image)->height = desc.height;
    return THRONG_OK;
}

static throng_result import_texture(trg_driver *driver, const void *native, bool srgb,
                                    trg_driver_image **image, throng_error *error) {
    trg_gl *gl = (trg_gl *)driver;
    TRG_TRY(trg_gl_enter(gl, error));
    const throng_result result = take_texture(gl, *(const uint32_t *)native, srgb, image, error);
    trg_gl_leave(gl);
    return result;
}

static throng_result import_buffer(trg_driver *driver, const void *native, trg_buffer_desc *desc,
                                   trg_driver_buffer **buffer, throng_error *error) {
    trg_gl *gl = (trg_gl *)driver;
    const GLuint name = *(const uint32_t *)native;
    TRG_TRY(trg_gl_check_host(gl, error));
    GLint64 size = 0;
    if (gl->fn.IsBuffer(name))
        gl->fn.GetNamedBufferParameteri64v(name, GL_BUFFER_SIZE, &size);
    if (size == 0)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "%u is not the name of a buffer with storage", name);
    trg_gl_buffer *made = trg_allocate(gl->heap, 1, sizeof *made);
    if (!made)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for a buffer's record");
    *made = (trg_gl_buffer){.name = name, .imported = true};
    desc->size = (size_t)size;
    desc->uses = TRG_USE_VERTEX | TRG_USE_INDEX | TRG_USE_CONSTANT | TRG_USE_STORAGE | TRG_USE_INDIRECT;
    *buffer = &made->base;
    return THRONG_OK;
}

static void export_texture(const trg_driver_image *texture, void *native) {
    const trg_gl_image *image = (const trg_gl_image *)texture;
    *(uint32_t *)native = image->depth ? image->depth : image->texture;
}

const trg_host_calls TRG_GL_HOST_CALLS = {
    .describe_target = describe_target,
    .import_target = import_target,
    .import_texture = import_texture,
    .import_buffer = import_buffer,
    .export_texture = export_texture,
};
