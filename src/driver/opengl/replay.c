// Turns the command list into OpenGL calls.
#include <string.h>

#include "driver/opengl/state.h"

// What has been set so far in one submission, so that nothing is set twice.
typedef struct replay {
    trg_gl *gl;
    const trg_gl_functions *fn;
    trg_host_target target;
    const trg_gl_pipeline *drawing; // whose draw state is set; NULL after a clear or in a new pass
    trg_gl_program *program;
    GLuint records;
    throng_rect scissor;
    trg_driver_span constants[TRG_MAX_CONSTANTS], storage[TRG_MAX_STORAGE];
    GLuint textures[TRG_MAX_TEXTURES], samplers[TRG_MAX_TEXTURES];
} replay;

static const GLbitfield BUFFER_BARRIERS = GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_ELEMENT_ARRAY_BARRIER_BIT |
                                          GL_UNIFORM_BARRIER_BIT | GL_COMMAND_BARRIER_BIT |
                                          GL_BUFFER_UPDATE_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT;

static void write_colors(const replay *at, uint32_t count) {
    for (GLuint i = 0; i < at->target.format.color_count; i++)
        at->fn->ColorMaski(i, i < count, i < count, i < count, i < count);
}

static void write_data(const replay *at, bool on) {
    if (at->target.format.has_data) {
        at->fn->ColorMaski(1, on, on, on, on);
        at->fn->Disablei(GL_BLEND, 1);
    }
}

static void set_draw_state(replay *at, const trg_gl_pipeline *pipeline) {
    const trg_draw_state *state = &pipeline->desc.state;
    const trg_gl_pipeline *before = at->drawing;
    at->drawing = pipeline;
    const uint32_t written = trg_colors_written(&pipeline->desc);
    if (!before || trg_colors_written(&before->desc) != written)
        write_colors(at, written);
    if (before && memcmp(&before->desc.state, state, sizeof *state) == 0)
        return;
    const trg_target_format *format = &at->target.format;
    at->fn->FrontFace(state->clockwise ? GL_CW : GL_CCW);
    trg_gl_switch(at->gl, GL_CULL_FACE, state->cull_back);
    // OpenGL writes depth only while it tests it.
    trg_gl_switch(at->gl, GL_DEPTH_TEST, state->depth_test || state->depth_write);
    at->fn->DepthMask(state->depth_write);
    at->fn->DepthFunc(!state->depth_test ? GL_ALWAYS : format->reversed_depth ? GL_GEQUAL : GL_LEQUAL);
    const bool adds = state->blend_mode == THRONG_BLEND_ADD,
               multiplies = state->blend_mode == THRONG_BLEND_MULTIPLY;
    for (GLuint i = 0; i < format->color_count; i++) {
        (state->blend ? at->fn->Enablei : at->fn->Disablei)(GL_BLEND, i);
        if (state->blend)
            at->fn->BlendFuncSeparatei(i, multiplies ? GL_DST_COLOR : GL_ONE,
                                       adds ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA, multiplies ? GL_ZERO : GL_ONE,
                                       multiplies ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
    }
}

static void bind_span(const replay *at, GLenum kind, GLuint index, trg_driver_span *bound,
                      trg_driver_span span) {
    if (memcmp(bound, &span, sizeof span) != 0)
        at->fn->BindBufferRange(kind, index, trg_gl_name_of(span), (GLintptr)span.offset,
                                (GLsizeiptr)span.size);
    *bound = span;
}

static void bind_texture(replay *at, GLuint unit, const trg_driver_binding *binding) {
    const trg_gl_image *image = (const trg_gl_image *)binding->texture.image;
    const GLuint sampler = trg_gl_sampler(at->gl, binding);
    const GLuint texture = image->depth ? image->depth : image->texture;
    if (at->textures[unit] != texture)
        at->fn->BindTextureUnit(unit, at->textures[unit] = texture);
    if (at->samplers[unit] != sampler)
        at->fn->BindSampler(unit, at->samplers[unit] = sampler);
}

static void bind(replay *at, const trg_bind_command *command) {
    const trg_gl_pipeline *pipeline = (const trg_gl_pipeline *)command->pipeline;
    const trg_program *program = pipeline->base.program;
    if (at->program != pipeline->program) {
        at->program = pipeline->program;
        at->fn->UseProgram(at->program->name);
        if (!program->compute)
            at->fn->BindVertexArray(at->program->vertex_array);
    }
    if (!program->compute && at->drawing != pipeline)
        set_draw_state(at, pipeline);
    const trg_driver_binding *binding = command->bindings;
    for (GLuint i = 0; i < program->constant_count; i++)
        bind_span(at, GL_UNIFORM_BUFFER, i, &at->constants[i], binding++->span);
    for (GLuint i = 0; i < program->storage_count; i++)
        bind_span(at, GL_SHADER_STORAGE_BUFFER, i, &at->storage[i], binding++->span);
    for (GLuint i = 0; i < program->texture_count; i++)
        bind_texture(at, i, binding++);
}

static void copy(const replay *at, trg_driver_span to, trg_driver_span from) {
    at->fn->CopyNamedBufferSubData(trg_gl_name_of(from), trg_gl_name_of(to), (GLintptr)from.offset,
                                   (GLintptr)to.offset, (GLsizeiptr)to.size);
}

static void zero(const replay *at, const trg_zero_command *command) {
    at->fn->ClearNamedBufferSubData(trg_gl_name_of(command->span), GL_R32UI, (GLintptr)command->span.offset,
                                    (GLsizeiptr)command->span.size, GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);
}

static GLint lowest_row(const trg_host_target *target, throng_rect rect) {
    return target->y + (GLint)(target->format.hosted ? target->height - rect.y - rect.height : rect.y);
}

static void set_scissor(const replay *at, throng_rect rect) {
    at->fn->ScissorIndexed(0, at->target.x + (GLint)rect.x, lowest_row(&at->target, rect),
                           (GLsizei)rect.width, (GLsizei)rect.height);
}

static void set_viewport(replay *at, const trg_viewport_command *command) {
    const throng_rect rect = command->rect;
    at->scissor = command->scissor;
    at->fn->ViewportIndexedf(0, (float)(at->target.x + (GLint)rect.x), (float)lowest_row(&at->target, rect),
                             (float)rect.width, (float)rect.height);
    set_scissor(at, at->scissor);
}

static void clear(replay *at, throng_rect rect, const float *color) {
    const trg_target_format *format = &at->target.format;
    set_scissor(at, rect);
    write_colors(at, format->color_count);
    at->fn->DepthMask(GL_TRUE);
    // Not glClearBuffer, which Mesa ignores on a pbuffer.
    at->fn->ClearColor(color[0], color[1], color[2], color[3]);
    at->fn->ClearDepth(format->reversed_depth ? 0 : 1);
    write_data(at, false); // glClear leaves integers undefined
    at->fn->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    write_data(at, true);
    if (format->has_data)
        at->fn->ClearBufferuiv(GL_COLOR, 1, (GLuint[4]){0});
    // The last BIND and VIEWPORT still hold.
    set_scissor(at, at->scissor);
    const trg_gl_pipeline *drawing = at->drawing;
    at->drawing = NULL;
    if (drawing)
        set_draw_state(at, drawing);
}

static void begin_pass(replay *at, const trg_begin_pass_command *command) {
    const trg_host_target *target = &((const trg_gl_image *)command->target)->target;
    at->target = *target;
    at->drawing = NULL;
    at->scissor = (throng_rect){0, 0, target->width, target->height};
    at->fn->BindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    at->fn->ClipControl(target->format.hosted ? GL_LOWER_LEFT : GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    at->fn->DepthRangeIndexed(0, target->depth_range[0], target->depth_range[1]);
    at->fn->Enablei(GL_SCISSOR_TEST, 0);
    // Some drivers call a window's colour plain, and yet encode it when this is on.
    trg_gl_switch(at->gl, GL_FRAMEBUFFER_SRGB,
                  command->kind != TRG_PASS_STORED &&
                      (target->framebuffer || target->format.colors[0] == GL_SRGB));
    write_data(at, command->kind == TRG_PASS_DATA);
    if (command->clear)
        clear(at, at->scissor, command->color);
}

// The copy is emptied first, so that what lies outside the host's framebuffer hides nothing.
static void copy_depth(const replay *at, const trg_depth_command *command) {
    if (command->fetched == command->target)
        return;
    const trg_host_target *from = &((const trg_gl_image *)command->target)->target;
    const GLuint to = ((const trg_gl_image *)command->fetched)->target.framebuffer;
    const GLint width = (GLint)from->width, height = (GLint)from->height;
    at->fn->BindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    at->fn->Disablei(GL_SCISSOR_TEST, 0);
    at->fn->DepthMask(GL_TRUE);
    at->fn->ClearDepth(from->format.reversed_depth ? 0 : 1);
    at->fn->Clear(GL_DEPTH_BUFFER_BIT);
    at->fn->BlitNamedFramebuffer(from->framebuffer, to, from->x, from->y, from->x + width, from->y + height,
                                 0, 0, width, height, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}

// Indirect draws count indices from the start of a buffer, so those that start elsewhere are copied.
static throng_result move_to_start(replay *at, trg_driver_span *indices, throng_error *error) {
    trg_gl *gl = at->gl;
    if (!gl->spare_indices || gl->spare_indices->bytes < indices->size) {
        trg_driver_buffer *smaller = gl->spare_indices;
        TRG_TRY(
            trg_gl_create_buffer(gl, &(trg_buffer_desc){.size = indices->size}, &gl->spare_indices, error));
        gl->base.spare_bytes[THRONG_PLACE_DEVICE] = gl->spare_indices->bytes;
        if (smaller)
            trg_gl_delete_buffer(gl, (trg_gl_buffer *)smaller);
        trg_free(gl->heap, smaller);
    }
    const trg_driver_span moved = {gl->spare_indices, 0, indices->size};
    copy(at, moved, *indices);
    *indices = moved;
    return THRONG_OK;
}

static void bind_streams(const replay *at, const trg_draw_command *command) {
    trg_gl_program *program = at->program;
    const trg_driver_span *stream = command->streams;
    for (uint32_t left = command->streams_used; left != 0; left &= left - 1, stream++) {
        const GLuint i = trg_lowest_bit(left);
        if (memcmp(&program->streams[i], stream, sizeof *stream) != 0)
            at->fn->VertexArrayVertexBuffer(program->vertex_array, i, trg_gl_name_of(*stream),
                                            (GLintptr)stream->offset,
                                            (GLsizei)program->source->streams[i].stride);
        program->streams[i] = *stream;
    }
}

static throng_result draw(replay *at, const trg_draw_command *command, throng_error *error) {
    const trg_draw_record *direct = &command->direct;
    trg_driver_span indices = command->indices;
    bind_streams(at, command);
    if (!indices.buffer) {
        at->fn->DrawArraysInstancedBaseInstance(GL_TRIANGLES, (GLint)direct->first_index,
                                                (GLsizei)direct->index_count, (GLsizei)direct->instance_count,
                                                direct->first_instance);
        return THRONG_OK;
    }
    if (command->records.buffer && indices.offset > 0)
        TRG_TRY(move_to_start(at, &indices, error));
    trg_gl_program *program = at->program;
    if (program->indices != trg_gl_name_of(indices))
        at->fn->VertexArrayElementBuffer(program->vertex_array, program->indices = trg_gl_name_of(indices));
    const GLenum type = command->short_indices ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT;
    if (!command->records.buffer) {
        at->fn->DrawElementsInstancedBaseVertexBaseInstance(
            GL_TRIANGLES, (GLsizei)direct->index_count, type,
            trg_gl_offset(indices.offset + (size_t)direct->first_index * (command->short_indices ? 2 : 4)),
            (GLsizei)direct->instance_count, direct->base_vertex, direct->first_instance);
        return THRONG_OK;
    }
    if (at->records != trg_gl_name_of(command->records))
        at->fn->BindBuffer(GL_DRAW_INDIRECT_BUFFER, at->records = trg_gl_name_of(command->records));
    at->fn->MultiDrawElementsIndirect(GL_TRIANGLES, type, trg_gl_offset(command->records.offset),
                                      (GLsizei)(command->records.size / sizeof *direct), sizeof *direct);
    return THRONG_OK;
}

throng_result trg_gl_replay(trg_gl *gl, const trg_submission *submission, throng_error *error) {
    trg_gl_program none = {.source = &(trg_program){0}};
    replay at = {.gl = gl, .fn = &gl->fn, .program = &none};
    for (size_t offset = 0; offset < submission->command_bytes;) {
        const void *command = submission->commands + offset;
        const trg_command *header = command;
        offset += header->size;
        switch (header->type) {
        case TRG_COMMAND_MARK:
            trg_gl_write_time(gl, &gl->slots[submission->slot], false);
            break;
        case TRG_COMMAND_BIND:
            bind(&at, command);
            break;
        case TRG_COMMAND_BARRIER:
            gl->fn.MemoryBarrier(BUFFER_BARRIERS);
            break;
        case TRG_COMMAND_COPY:
            copy(&at, ((const trg_copy_command *)command)->to, ((const trg_copy_command *)command)->from);
            break;
        case TRG_COMMAND_ZERO:
            zero(&at, command);
            break;
        case TRG_COMMAND_WRITE_TEXTURE:
            trg_gl_write_texture(gl, command);
            break;
        case TRG_COMMAND_READ_TARGET:
            trg_gl_read_target(gl, command);
            break;
        case TRG_COMMAND_CAPTURE:
            trg_gl_capture(gl, command);
            break;
        case TRG_COMMAND_DISPATCH:
            gl->fn.DispatchCompute(((const trg_dispatch_command *)command)->x,
                                   ((const trg_dispatch_command *)command)->y, 1);
            break;
        case TRG_COMMAND_BEGIN_PASS:
            begin_pass(&at, command);
            break;
        case TRG_COMMAND_VIEWPORT:
            set_viewport(&at, command);
            break;
        case TRG_COMMAND_CLEAR:
            clear(&at, ((const trg_clear_command *)command)->rect,
                  ((const trg_clear_command *)command)->color);
            break;
        case TRG_COMMAND_DRAW:
            TRG_TRY(draw(&at, command, error));
            break;
        case TRG_COMMAND_BEGIN_DEPTH:
            copy_depth(&at, command);
            break;
        case TRG_COMMAND_END_DEPTH:
        case TRG_COMMAND_END_PASS:
            break;
        }
    }
    return THRONG_OK;
}
