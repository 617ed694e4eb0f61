// Copies to and from images. They are rare, so each puts back the state that it changes.
#include "driver/opengl/state.h"

enum {
    LAYOUT_SETTINGS = 6
};

// The settings of one direction. The first is the alignment, and all the others are 0 for packed rows.
typedef struct direction {
    GLenum target, binding;
    GLenum layout[LAYOUT_SETTINGS];
} direction;

static const direction UNPACK = {GL_PIXEL_UNPACK_BUFFER,
                                 GL_PIXEL_UNPACK_BUFFER_BINDING,
                                 {GL_UNPACK_ALIGNMENT, GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_ROWS,
                                  GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_IMAGES, GL_UNPACK_SWAP_BYTES}};
static const direction PACK = {GL_PIXEL_PACK_BUFFER,
                               GL_PIXEL_PACK_BUFFER_BINDING,
                               {GL_PACK_ALIGNMENT, GL_PACK_ROW_LENGTH, GL_PACK_SKIP_ROWS, GL_PACK_SKIP_PIXELS,
                                GL_PACK_SKIP_IMAGES, GL_PACK_SWAP_BYTES}};

typedef struct pixel_state {
    GLuint buffer;
    GLint layout[LAYOUT_SETTINGS];
} pixel_state;

// Returns what was set before.
static pixel_state exchange(const trg_gl *gl, const direction *way, pixel_state state) {
    pixel_state found = {.buffer = (GLuint)trg_gl_integer(gl, way->binding)};
    gl->fn.BindBuffer(way->target, state.buffer);
    for (int i = 0; i < LAYOUT_SETTINGS; i++) {
        found.layout[i] = trg_gl_integer(gl, way->layout[i]);
        if (found.layout[i] != state.layout[i])
            gl->fn.PixelStorei(way->layout[i], state.layout[i]);
    }
    return found;
}

static pixel_state packed_in(trg_driver_span span) {
    return (pixel_state){trg_gl_name_of(span), {4}};
}

void trg_gl_write_texture(trg_gl *gl, const trg_write_texture_command *write) {
    const pixel_state found = exchange(gl, &UNPACK, packed_in(write->from));
    const throng_rect strip = write->strip;
    gl->fn.TextureSubImage2D(((const trg_gl_image *)write->texture)->texture, (GLint)write->level,
                             (GLint)strip.x, (GLint)strip.y, (GLsizei)strip.width, (GLsizei)strip.height,
                             GL_RGBA, GL_UNSIGNED_BYTE, trg_gl_offset(write->from.offset));
    exchange(gl, &UNPACK, found);
}

void trg_gl_blit(trg_gl *gl, GLuint from, const GLint *from_box, GLuint to, const GLint *to_box,
                 bool linear) {
    const bool scissored = gl->fn.IsEnabledi(GL_SCISSOR_TEST, 0);
    const bool encoded = gl->fn.IsEnabled(GL_FRAMEBUFFER_SRGB),
               discarded = gl->fn.IsEnabled(GL_RASTERIZER_DISCARD);
    gl->fn.Disablei(GL_SCISSOR_TEST, 0);
    gl->fn.Disable(GL_RASTERIZER_DISCARD);
    trg_gl_switch(gl, GL_FRAMEBUFFER_SRGB, linear);
    gl->fn.BlitNamedFramebuffer(from, to, from_box[0], from_box[1], from_box[2], from_box[3], to_box[0],
                                to_box[1], to_box[2], to_box[3], GL_COLOR_BUFFER_BIT, GL_NEAREST);
    trg_gl_switch(gl, GL_FRAMEBUFFER_SRGB, encoded);
    trg_gl_switch(gl, GL_RASTERIZER_DISCARD, discarded);
    if (scissored)
        gl->fn.Enablei(GL_SCISSOR_TEST, 0);
}

// Brings a target's texture up to date, and returns the framebuffer that holds it.
static GLuint resolve(trg_gl *gl, const trg_gl_image *image) {
    if (!image->resolved)
        return image->target.framebuffer;
    const GLint box[] = {0, 0, (GLint)image->target.width, (GLint)image->target.height};
    trg_gl_blit(gl, image->target.framebuffer, box, image->resolved, box, true);
    return image->resolved;
}

void trg_gl_read_target(trg_gl *gl, const trg_read_target_command *read) {
    const trg_gl_image *target = (const trg_gl_image *)read->target;
    resolve(gl, target);
    const pixel_state found = exchange(gl, &PACK, packed_in(read->to));
    const throng_rect rect = read->rect;
    gl->fn.GetTextureSubImage(read->data ? target->data : target->texture, 0, (GLint)rect.x, (GLint)rect.y, 0,
                              (GLsizei)rect.width, (GLsizei)rect.height, 1,
                              read->data ? GL_RG_INTEGER : GL_RGBA,
                              read->data ? GL_UNSIGNED_INT : GL_UNSIGNED_BYTE, (GLsizei)read->to.size,
                              trg_gl_offset(read->to.offset));
    exchange(gl, &PACK, found);
}

void trg_gl_capture(trg_gl *gl, const trg_capture_command *capture) {
    const trg_gl_image *from = (const trg_gl_image *)capture->target,
                       *to = (const trg_gl_image *)capture->texture;
    resolve(gl, from);
    gl->fn.CopyImageSubData(from->texture, GL_TEXTURE_2D, 0, 0, 0, 0, to->texture, GL_TEXTURE_2D, 0, 0, 0, 0,
                            (GLsizei)to->target.width, (GLsizei)to->target.height, 1);
}

void trg_gl_copy_to_window(trg_gl *gl, const trg_gl_image *target) {
    int width = 0, height = 0;
    gl->window.opengl->get_size(gl->window.user, &width, &height);
    const GLint from[] = {0, 0, (GLint)target->target.width, (GLint)target->target.height};
    const GLint upside_down[] = {0, height, width, 0};
    trg_gl_blit(gl, resolve(gl, target), from, 0, upside_down, false);
}
