#include "driver/opengl/host_state.h"

// The core profile's header lacks these.
enum {
    ALPHA_TEST = 0x0BC0,
    POLYGON_STIPPLE = 0x0B42,
    COMPATIBILITY_SWITCHES = 2,
};

// Commands set the first three. Multisampling stays on, and the rest off.
// clang-format off
static const GLenum SWITCHES[] = {
    GL_CULL_FACE, GL_DEPTH_TEST, GL_FRAMEBUFFER_SRGB, GL_MULTISAMPLE,
    GL_STENCIL_TEST, GL_RASTERIZER_DISCARD, GL_DEPTH_CLAMP, GL_POLYGON_OFFSET_FILL, GL_POLYGON_SMOOTH,
    GL_SAMPLE_ALPHA_TO_COVERAGE, GL_SAMPLE_ALPHA_TO_ONE, GL_SAMPLE_COVERAGE, GL_SAMPLE_MASK, GL_SAMPLE_SHADING,
    GL_COLOR_LOGIC_OP, GL_DITHER, GL_PRIMITIVE_RESTART, GL_PRIMITIVE_RESTART_FIXED_INDEX,
    GL_CLIP_DISTANCE0, GL_CLIP_DISTANCE1, GL_CLIP_DISTANCE2, GL_CLIP_DISTANCE3,
    GL_CLIP_DISTANCE4, GL_CLIP_DISTANCE5, GL_CLIP_DISTANCE6, GL_CLIP_DISTANCE7,
    ALPHA_TEST, POLYGON_STIPPLE,
};
// clang-format on

static const GLenum BLENDING[] = {GL_BLEND_SRC_RGB,   GL_BLEND_DST_RGB,      GL_BLEND_SRC_ALPHA,
                                  GL_BLEND_DST_ALPHA, GL_BLEND_EQUATION_RGB, GL_BLEND_EQUATION_ALPHA};

static size_t switch_count(const trg_gl *gl) {
    return TRG_COUNT(SWITCHES) - (gl->compatibility ? 0 : COMPATIBILITY_SWITCHES);
}

static void set_blending(const trg_gl *gl, GLuint attachment, const GLint *values) {
    gl->fn.BlendFuncSeparatei(attachment, (GLenum)values[0], (GLenum)values[1], (GLenum)values[2],
                              (GLenum)values[3]);
    gl->fn.BlendEquationSeparatei(attachment, (GLenum)values[4], (GLenum)values[5]);
}

void trg_gl_set_fixed_state(const trg_gl *gl) {
    for (size_t i = 3; i < switch_count(gl); i++)
        trg_gl_switch(gl, SWITCHES[i], SWITCHES[i] == GL_MULTISAMPLE);
    gl->fn.CullFace(GL_BACK);
    gl->fn.PolygonMode(GL_FRONT_AND_BACK, GL_FILL);
    gl->fn.ProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    for (GLuint i = 0; i < THRONG_MAX_COLOR_ATTACHMENTS; i++)
        gl->fn.BlendEquationSeparatei(i, GL_FUNC_ADD, GL_FUNC_ADD);
}

static void save_range(const trg_gl *gl, GLenum binding, GLenum start, GLenum size, GLuint index,
                       trg_gl_range *range) {
    gl->fn.GetIntegeri_v(binding, index, &range->buffer);
    gl->fn.GetInteger64i_v(start, index, &range->start);
    gl->fn.GetInteger64i_v(size, index, &range->size);
}

static void restore_range(const trg_gl *gl, GLenum kind, GLuint index, const trg_gl_range *range) {
    if (range->buffer && range->size > 0)
        gl->fn.BindBufferRange(kind, index, (GLuint)range->buffer, range->start, range->size);
    else
        gl->fn.BindBufferBase(kind, index, (GLuint)range->buffer);
}

static void save_bindings(const trg_gl *gl, trg_gl_host_state *state) {
    state->program = trg_gl_integer(gl, GL_CURRENT_PROGRAM);
    state->vertex_array = trg_gl_integer(gl, GL_VERTEX_ARRAY_BINDING);
    state->framebuffer = trg_gl_integer(gl, GL_DRAW_FRAMEBUFFER_BINDING);
    state->records = trg_gl_integer(gl, GL_DRAW_INDIRECT_BUFFER_BINDING);
    state->constants = trg_gl_integer(gl, GL_UNIFORM_BUFFER_BINDING);
    state->storage = trg_gl_integer(gl, GL_SHADER_STORAGE_BUFFER_BINDING);
    state->active_texture = trg_gl_integer(gl, GL_ACTIVE_TEXTURE);
    for (GLuint i = 0; i < gl->constant_count; i++)
        save_range(gl, GL_UNIFORM_BUFFER_BINDING, GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE, i,
                   &state->constant_ranges[i]);
    for (GLuint i = 0; i < gl->storage_count; i++)
        save_range(gl, GL_SHADER_STORAGE_BUFFER_BINDING, GL_SHADER_STORAGE_BUFFER_START,
                   GL_SHADER_STORAGE_BUFFER_SIZE, i, &state->storage_ranges[i]);
    for (GLuint i = 0; i < gl->texture_count; i++) {
        gl->fn.ActiveTexture(GL_TEXTURE0 + i);
        state->textures[i] = trg_gl_integer(gl, GL_TEXTURE_BINDING_2D);
        state->samplers[i] = trg_gl_integer(gl, GL_SAMPLER_BINDING);
        if (i == 0)
            state->multisampled_texture = trg_gl_integer(gl, GL_TEXTURE_BINDING_2D_MULTISAMPLE);
    }
}

static void restore_bindings(const trg_gl *gl, const trg_gl_host_state *state) {
    // A program that the host deleted while it was in use is gone once another has been used.
    gl->fn.UseProgram(gl->fn.IsProgram((GLuint)state->program) ? (GLuint)state->program : 0);
    gl->fn.BindVertexArray((GLuint)state->vertex_array);
    gl->fn.BindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)state->framebuffer);
    for (GLuint i = 0; i < gl->constant_count; i++)
        restore_range(gl, GL_UNIFORM_BUFFER, i, &state->constant_ranges[i]);
    for (GLuint i = 0; i < gl->storage_count; i++)
        restore_range(gl, GL_SHADER_STORAGE_BUFFER, i, &state->storage_ranges[i]);
    gl->fn.BindBuffer(GL_DRAW_INDIRECT_BUFFER, (GLuint)state->records);
    gl->fn.BindBuffer(GL_UNIFORM_BUFFER, (GLuint)state->constants);
    gl->fn.BindBuffer(GL_SHADER_STORAGE_BUFFER, (GLuint)state->storage);
    for (GLuint i = 0; i < gl->texture_count; i++) {
        gl->fn.ActiveTexture(GL_TEXTURE0 + i);
        gl->fn.BindTexture(GL_TEXTURE_2D, (GLuint)state->textures[i]);
        gl->fn.BindSampler(i, (GLuint)state->samplers[i]);
        if (i == 0)
            gl->fn.BindTexture(GL_TEXTURE_2D_MULTISAMPLE, (GLuint)state->multisampled_texture);
    }
    gl->fn.ActiveTexture((GLenum)state->active_texture);
}

void trg_gl_save_state(const trg_gl *gl, trg_gl_host_state *state) {
    *state = (trg_gl_host_state){.front_face = trg_gl_integer(gl, GL_FRONT_FACE),
                                 .cull_face = trg_gl_integer(gl, GL_CULL_FACE_MODE),
                                 .provoking_vertex = trg_gl_integer(gl, GL_PROVOKING_VERTEX),
                                 .clip_origin = trg_gl_integer(gl, GL_CLIP_ORIGIN),
                                 .clip_depth = trg_gl_integer(gl, GL_CLIP_DEPTH_MODE),
                                 .depth_function = trg_gl_integer(gl, GL_DEPTH_FUNC),
                                 .depth_mask = trg_gl_integer(gl, GL_DEPTH_WRITEMASK),
                                 .scissored = gl->fn.IsEnabledi(GL_SCISSOR_TEST, 0),
                                 .feeding_back = trg_gl_integer(gl, GL_TRANSFORM_FEEDBACK_ACTIVE) &&
                                                 !trg_gl_integer(gl, GL_TRANSFORM_FEEDBACK_PAUSED)};
    for (size_t i = 0; i < switch_count(gl); i++)
        state->switches |= (uint64_t)gl->fn.IsEnabled(SWITCHES[i]) << i;
    gl->fn.GetIntegerv(GL_POLYGON_MODE, state->polygon_mode);
    gl->fn.GetIntegeri_v(GL_SCISSOR_BOX, 0, state->scissor);
    gl->fn.GetFloati_v(GL_VIEWPORT, 0, state->viewport);
    gl->fn.GetFloatv(GL_COLOR_CLEAR_VALUE, state->clear_color);
    gl->fn.GetDoublev(GL_DEPTH_CLEAR_VALUE, &state->clear_depth);
    gl->fn.GetDoublei_v(GL_DEPTH_RANGE, 0, state->depth_range);
    for (GLuint i = 0; i < THRONG_MAX_COLOR_ATTACHMENTS; i++) {
        trg_gl_attachment_state *attachment = &state->attachments[i];
        attachment->blend = gl->fn.IsEnabledi(GL_BLEND, i);
        gl->fn.GetBooleani_v(GL_COLOR_WRITEMASK, i, attachment->mask);
        for (size_t k = 0; k < TRG_COUNT(BLENDING); k++)
            gl->fn.GetIntegeri_v(BLENDING[k], i, &attachment->blending[k]);
    }
    save_bindings(gl, state);
    if (state->feeding_back)
        gl->fn.PauseTransformFeedback();
}

void trg_gl_restore_state(const trg_gl *gl, const trg_gl_host_state *state) {
    for (size_t i = 0; i < switch_count(gl); i++)
        trg_gl_switch(gl, SWITCHES[i], state->switches >> i & 1);
    gl->fn.FrontFace((GLenum)state->front_face);
    gl->fn.CullFace((GLenum)state->cull_face);
    gl->fn.PolygonMode(GL_FRONT_AND_BACK, (GLenum)state->polygon_mode[0]);
    if (gl->compatibility)
        gl->fn.PolygonMode(GL_BACK, (GLenum)state->polygon_mode[1]);
    gl->fn.ProvokingVertex((GLenum)state->provoking_vertex);
    gl->fn.ClipControl((GLenum)state->clip_origin, (GLenum)state->clip_depth);
    gl->fn.DepthFunc((GLenum)state->depth_function);
    gl->fn.DepthMask((GLboolean)state->depth_mask);
    (state->scissored ? gl->fn.Enablei : gl->fn.Disablei)(GL_SCISSOR_TEST, 0);
    gl->fn.ScissorIndexed(0, state->scissor[0], state->scissor[1], state->scissor[2], state->scissor[3]);
    gl->fn.ViewportIndexedf(0, state->viewport[0], state->viewport[1], state->viewport[2],
                            state->viewport[3]);
    gl->fn.ClearColor(state->clear_color[0], state->clear_color[1], state->clear_color[2],
                      state->clear_color[3]);
    gl->fn.ClearDepth(state->clear_depth);
    gl->fn.DepthRangeIndexed(0, state->depth_range[0], state->depth_range[1]);
    for (GLuint i = 0; i < THRONG_MAX_COLOR_ATTACHMENTS; i++) {
        const trg_gl_attachment_state *attachment = &state->attachments[i];
        (attachment->blend ? gl->fn.Enablei : gl->fn.Disablei)(GL_BLEND, i);
        gl->fn.ColorMaski(i, attachment->mask[0], attachment->mask[1], attachment->mask[2],
                          attachment->mask[3]);
        set_blending(gl, i, attachment->blending);
    }
    restore_bindings(gl, state);
    if (state->feeding_back)
        gl->fn.ResumeTransformFeedback();
}
