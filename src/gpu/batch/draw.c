// A batch's draw: one call, or several where its arrays are past the limit of one storage binding.
#include <string.h>

#include "base/clock.h"
#include "gpu/batch/batch.h"

extern const throng_shader_stage trg_repeat_comp;

static const trg_program REPEAT = {.name = "repeat",
                                   .compute = &trg_repeat_comp,
                                   .constant_count = 1,
                                   .storage_count = 2,
                                   .storage_written = 2};

static const throng_camera FLAT_CAMERA = {.view = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                                          .projection = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                                          .depth = THRONG_DEPTH_ONE_TO_MINUS_ONE};

typedef struct piece {
    uint32_t first, count; // instances
} piece;

// To the bit, so that a NaN equals itself.
static bool same_bytes(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) == 0;
}

static throng_result use_camera(throng_context *context, trg_batches *batches, const throng_camera *camera) {
    if (batches->has_view && same_bytes(&batches->camera, camera, sizeof *camera))
        return THRONG_OK;
    throng_error error;
    if (trg_view_from_camera(camera, &batches->view, &error) != THRONG_OK)
        return trg_report(context, &error);
    batches->camera = *camera;
    batches->has_view = true;
    return THRONG_OK;
}

static throng_result push_constants(throng_context *context, trg_batches *batches,
                                    const trg_batch_constants *constants, trg_span *span) {
    if (batches->constants_submission != context->submission ||
        !same_bytes(&batches->constants, constants, sizeof *constants)) {
        TRG_TRY(
            trg_ring_push(context, TRG_USE_CONSTANT, constants, sizeof *constants, &batches->constants_span));
        batches->constants = *constants;
        batches->constants_submission = context->submission;
    }
    *span = batches->constants_span;
    return THRONG_OK;
}

static throng_result push_uniforms(throng_context *context, const throng_draw *draw, trg_span *span) {
    void *memory = NULL;
    TRG_TRY(
        trg_ring_allocate(context, TRG_USE_CONSTANT, trg_round_up(draw->uniform_bytes, 16), span, &memory));
    memcpy(memory, draw->uniforms, draw->uniform_bytes);
    return THRONG_OK;
}

// The elements that a piece reads.
static trg_span elements_of(trg_span source, const throng_stream_layout *layout, piece part) {
    const size_t first = part.first / layout->step, last = (part.first + part.count - 1) / layout->step;
    return (trg_span){source.buffer, source.offset + first * layout->stride,
                      (last - first + 1) * layout->stride};
}

// Starts earlier by whole `unit`s, until a binding can start there, and returns by how many.
static uint32_t align_binding(const throng_context *context, trg_span *span, uint32_t unit) {
    uint32_t units = 0;
    for (; (span->offset & (context->driver->limits.storage_alignment - 1)) != 0; units++) {
        span->offset -= unit;
        span->size += unit;
    }
    return units;
}

// Vulkan has step rates only as an extension, which a host's device may lack, so the GPU repeats the
// elements.
static throng_result repeat_elements(throng_context *context, trg_buffer **repeats,
                                     const throng_stream_layout *layout, piece part, trg_span *span) {
    const size_t bytes = (size_t)part.count * layout->stride;
    if (trg_buffer_span(*repeats).size < bytes) {
        trg_buffer *larger = NULL;
        TRG_TRY(trg_buffer_create(context, THRONG_MEMORY_OTHER, TRG_USE_VERTEX | TRG_USE_STORAGE,
                                  bytes + bytes / 4, &larger));
        trg_buffer_release(context, *repeats);
        *repeats = larger;
    }
    trg_bindings bindings = {.storage = {*span, {*repeats, 0, bytes}}};
    const uint32_t first_word = align_binding(context, &bindings.storage[0], 4),
                   words = (uint32_t)(bytes / 4);
    const trg_repeat_constants job = {
        {first_word, part.first % layout->step, layout->step, layout->stride / 4}, {words}};
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, &job, sizeof job, &bindings.constants[0]));
    *span = bindings.storage[1];
    return trg_record_dispatch(context, &REPEAT, &bindings, (uint32_t)trg_divide_up(words, TRG_REPEAT_GROUP));
}

static throng_result draw_piece(throng_context *context, const trg_batch *batch,
                                const trg_batch_sources *sources, piece part, trg_batch_constants *constants,
                                trg_draw *call) {
    trg_batches *batches = context->batch_state.state;
    for (uint32_t left = batch->layout.streams_used; left != 0; left &= left - 1) {
        const uint32_t i = trg_lowest_bit(left);
        const trg_batch_stream *stream = &batch->layout.streams[i];
        const throng_stream_layout *layout = &stream->layout;
        trg_span span = layout->kind == THRONG_STREAM_VERTICES
                            ? sources->streams[i]
                            : elements_of(sources->streams[i], layout, part);
        if (layout->kind == THRONG_STREAM_ARRAY) {
            uint32_t *array = constants->arrays[stream->slot];
            array[0] = part.first % layout->step;
            array[1] = layout->step;
            array[2] = align_binding(context, &span, layout->stride);
            call->bindings.storage[stream->slot] = span;
            continue;
        }
        if (layout->step > 1)
            TRG_TRY(repeat_elements(context, &batches->repeats[i], layout, part, &span));
        call->streams[i] = span;
    }
    constants->draw[0] = part.first;
    TRG_TRY(push_constants(context, batches, constants, &call->bindings.constants[0]));
    call->direct.instance_count = part.count;
    TRG_TRY(trg_continue_pass(context, "batches"));
    return trg_record_draw(context, call);
}

static throng_result check_counts(throng_context *context, const trg_batch *batch, const throng_draw *draw) {
    if (draw->instance_count > INT32_MAX)
        return TRG_REPORT(context, THRONG_ERROR_LIMIT, "%u instances are past the limit of %d",
                          draw->instance_count, INT32_MAX);
    const uint32_t corners = draw->index_count ? draw->index_count : draw->vertex_count;
    const bool indexed = draw->indices.data || draw->indices.buffer.id;
    if (corners % 3 != 0 && (draw->index_count || !indexed))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "%u %s are not whole triangles", corners,
                          draw->index_count ? "indices" : "vertices");
    if (draw->index_count > 0 && draw->vertex_count == 0)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "there are %u indices, but `vertex_count` is 0",
                          draw->index_count);
    // Direct3D takes the index 65,535 as the end of a strip, even in a list.
    if (draw->short_indices && draw->index_count > 0 && draw->vertex_count > UINT16_MAX)
        return TRG_REPORT(context, THRONG_ERROR_LIMIT,
                          "%u vertices are past the limit of %d for short indices", draw->vertex_count,
                          UINT16_MAX);
    const size_t wanted = batch->layout.uniform_bytes, given = draw->uniforms ? draw->uniform_bytes : 0;
    if (given < wanted || given > trg_round_up(wanted, 16))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "the uniforms of \"%s\" take %zu bytes (std140), but %zu are given",
                          batch->program->name, wanted, given);
    return THRONG_OK;
}

static bool is_empty(const throng_draw *draw) {
    const bool indexed = draw->indices.data || draw->indices.buffer.id;
    return draw->instance_count == 0 || (indexed ? draw->index_count : draw->vertex_count) == 0;
}

// The draw needs no reference of its own: a destroyed texture outlives the frames recorded before.
static throng_result find_textures(throng_context *context, const trg_batch *batch, const throng_draw *draw,
                                   trg_bindings *bindings) {
    for (uint32_t i = 0; i < batch->program->texture_count; i++) {
        if (!trg_is_sampler(&draw->samplers[i]))
            return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "sampler %u has an unknown wrap or filter", i);
        TRG_TRY(trg_texture_acquire(context, draw->textures[i], &bindings->textures[i]));
        trg_texture_release(context, bindings->textures[i]);
        bindings->samplers[i] = draw->samplers[i];
    }
    return THRONG_OK;
}

static trg_batch_constants constants_of(const trg_batch *batch, trg_view *view,
                                        const trg_target_info *target) {
    trg_batch_constants constants = {
        .origin = {view->origin[0], view->origin[1], view->origin[2], batch->alpha_cutoff},
        .draw = {0, batch->state.blend, target->encode_srgb},
        .locations = {batch->layout.missing, batch->layout.transposed, batch->layout.unorm8}};
    trg_view_set_depth(view, target->reversed_depth);
    memcpy(constants.view_projection, view->view_projection, sizeof constants.view_projection);
    return constants;
}

static throng_result record(throng_context *context, trg_batch *batch, const throng_draw *draw) {
    trg_batches *batches = context->batch_state.state;
    trg_target_info target;
    TRG_TRY(trg_current_target(context, &target));
    TRG_TRY(check_counts(context, batch, draw));
    TRG_TRY(use_camera(context, batches, draw->camera ? draw->camera : &FLAT_CAMERA));
    if (is_empty(draw)) {
        for (uint32_t i = THRONG_MAX_STREAMS; i-- > 0;)
            if (!draw->streams[i].data && !draw->streams[i].buffer.id)
                trg_end_reservation(context, &batch->reservations[i], 0);
        return THRONG_OK;
    }
    TRG_TRY(trg_bound_memory(context));
    trg_draw call = {.program = batch->program,
                     .state = batch->state,
                     .short_indices = draw->short_indices,
                     .direct.index_count = draw->index_count ? draw->index_count : draw->vertex_count};
    call.state.clockwise = batches->view.mirrored;
    TRG_TRY(find_textures(context, batch, draw, &call.bindings));
    trg_batch_sources sources;
    TRG_TRY(trg_gather_sources(context, batch, draw, &sources));
    call.indices = sources.indices;
    // Before anything else is taken from the ring, so that the next draw can have what this one left.
    for (uint32_t left = sources.reserved; left != 0; left &= left - 1) {
        const uint32_t i = trg_lowest_bit(left);
        trg_end_reservation(context, &batch->reservations[i], sources.streams[i].size);
    }
    if (batch->layout.uniform_bytes > 0)
        TRG_TRY(push_uniforms(context, draw, &call.bindings.constants[1]));

    trg_batch_constants constants = constants_of(batch, &batches->view, &target);
    for (piece part = {0}; part.first < draw->instance_count; part.first += part.count) {
        part.count = TRG_MIN(draw->instance_count - part.first, batch->piece_instances);
        TRG_TRY(draw_piece(context, batch, &sources, part, &constants, &call));
    }
    throng_stats *stats = trg_recording_stats(context);
    stats->instances += draw->instance_count;
    stats->visible += draw->instance_count;
    stats->triangles += (uint64_t)draw->instance_count * (call.direct.index_count / 3);
    return THRONG_OK;
}

throng_result throng_batch_draw(throng_context *context, throng_batch batch, const throng_draw *draw) {
    trg_batch *found = NULL;
    TRG_TRY(trg_batch_find(context, batch, &found));
    if (!draw)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "the draw is NULL");
    throng_stats *stats = &trg_recording_frame(context)->stats;
    const double start = trg_now_ms(), waited = stats->wait_ms;
    const throng_result result = record(context, found, draw);
    stats->cpu_ms += trg_now_ms() - start - (stats->wait_ms - waited);
    return result;
}
