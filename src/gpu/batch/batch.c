// Batches and their reservations.
#include "gpu/batch/batch.h"

#include <string.h>

enum {
    MAX_REPEAT_BYTES = 16 << 20
};

static void destroy_batches(throng_context *context, void *state) {
    trg_batches *batches = state;
    trg_heap *heap = trg_records_heap(context);
    for (uint32_t i = 0; i < batches->handles.slot_count; i++)
        trg_free(heap, batches->handles.slots[i].object);
    trg_handles_free(&batches->handles, heap);
    while (batches->programs) {
        trg_kept_program *kept = batches->programs;
        batches->programs = kept->next;
        trg_free(heap, kept);
    }
    for (uint32_t i = 0; i < THRONG_MAX_STREAMS; i++)
        trg_buffer_release(context, batches->repeats[i]);
    trg_free(heap, batches);
}

// NULL when memory is exhausted.
static const trg_program *keep_program(trg_batches *batches, trg_heap *heap, const trg_program *program) {
    for (const trg_kept_program *kept = batches->programs; kept; kept = kept->next)
        if (memcmp((const char *)&kept->program, (const char *)program, sizeof *program) == 0)
            return &kept->program;
    trg_kept_program *kept = trg_allocate(heap, 1, sizeof *kept);
    if (!kept)
        return NULL;
    memcpy(&kept->program, program, sizeof *program);
    kept->next = batches->programs;
    batches->programs = kept;
    return &kept->program;
}

static uint32_t piece_instances(const throng_context *context, const trg_batch_layout *layout) {
    size_t most = INT32_MAX;
    for (uint32_t i = 0; i < THRONG_MAX_STREAMS; i++) {
        const throng_stream_layout *stream = &layout->streams[i].layout;
        const bool array = stream->kind == THRONG_STREAM_ARRAY;
        if (!array && stream->step <= 1)
            continue;
        const size_t bytes =
            TRG_MIN(trg_context_max_storage_bytes(context), array ? (size_t)INT32_MAX : MAX_REPEAT_BYTES);
        // A binding starts up to this many elements early, to be aligned.
        const size_t elements = bytes / stream->stride - TRG_BINDING_ALIGNMENT / 4;
        most = TRG_MIN(most, elements);
    }
    return (uint32_t)most;
}

static throng_result check_compiled_for_driver(throng_context *context, const trg_program *program) {
    const throng_driver driver = throng_context_device(context).driver;
    if (driver == THRONG_DRIVER_D3D11 && !(program->vertex->dxbc && program->fragment->dxbc))
        return TRG_REPORT(context, THRONG_ERROR_UNSUPPORTED,
                          "the shader \"%s\" was not compiled for Direct3D: turn THRONG_D3D11_SHADERS on",
                          program->name);
    if (driver != THRONG_DRIVER_D3D11 && !(program->vertex->spirv && program->fragment->spirv))
        return TRG_REPORT(
            context, THRONG_ERROR_UNSUPPORTED,
            "the shader \"%s\" is HLSL, which only the d3d11 driver takes; this context uses %s",
            program->name, throng_driver_name(driver));
    return THRONG_OK;
}

static throng_result create(throng_context *context, const throng_batch_desc *desc, uint64_t *id) {
    if (!desc)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "a batch needs a description");
    trg_batch_layout layout;
    throng_error error;
    if (trg_batch_layout_of(desc, &layout, &error) != THRONG_OK)
        return trg_report(context, &error);
    TRG_TRY(check_compiled_for_driver(context, &layout.program));
    trg_heap *heap = trg_records_heap(context);
    if (!context->batch_state.state) {
        trg_batches *made = trg_allocate_zeroed(heap, 1, sizeof *made);
        if (!made)
            return TRG_REPORT_NO_MEMORY(context, "a batch");
        context->batch_state = (trg_attachment){made, destroy_batches};
    }
    trg_batches *batches = context->batch_state.state;
    const trg_program *program = keep_program(batches, heap, &layout.program);
    trg_batch *batch = program ? trg_allocate(heap, 1, sizeof *batch) : NULL;
    *id = batch ? trg_handles_add(&batches->handles, heap, batch) : 0;
    if (!*id) {
        trg_free(heap, batch);
        return TRG_REPORT_NO_MEMORY(context, "a batch");
    }
    *batch = (trg_batch){.layout = layout,
                         .program = program,
                         .state = {.cull_back = desc->cull_back,
                                   .depth_test = !desc->no_depth_test,
                                   .depth_write = !desc->no_depth_write && !desc->blend,
                                   .blend = desc->blend},
                         .alpha_cutoff = desc->alpha_cutoff,
                         .piece_instances = piece_instances(context, &layout)};
    return THRONG_OK;
}

throng_batch throng_batch_create(throng_context *context, const throng_batch_desc *desc) {
    throng_batch batch = {0};
    return context && create(context, desc, &batch.id) == THRONG_OK ? batch : (throng_batch){0};
}

throng_result trg_batch_find(throng_context *context, throng_batch handle, trg_batch **batch) {
    if (!context)
        return THRONG_ERROR_ARGUMENT;
    const trg_batches *batches = context->batch_state.state;
    *batch = batches ? trg_handles_get(&batches->handles, handle.id) : NULL;
    return *batch ? THRONG_OK : TRG_REPORT_STALE(context, "batch");
}

throng_result throng_batch_destroy(throng_context *context, throng_batch batch) {
    trg_batch *found = NULL;
    TRG_TRY(trg_batch_find(context, batch, &found));
    for (uint32_t i = 0; i < THRONG_MAX_STREAMS; i++)
        trg_end_reservation(context, &found->reservations[i], 0);
    trg_batches *batches = context->batch_state.state;
    trg_free(trg_records_heap(context), trg_handles_remove(&batches->handles, batch.id));
    return THRONG_OK;
}

bool trg_is_reserved(throng_context *context, const trg_reservation *reservation) {
    return reservation->span.buffer && reservation->frame == trg_recording_frame(context)->stats.frame;
}

void trg_end_reservation(throng_context *context, trg_reservation *reservation, size_t used) {
    if (trg_is_reserved(context, reservation))
        trg_ring_commit(context, reservation->span, used);
    *reservation = (trg_reservation){0};
}

static throng_result reserve(throng_context *context, throng_batch handle, uint32_t stream, uint32_t count,
                             void **memory) {
    trg_batch *batch = NULL;
    TRG_TRY(trg_batch_find(context, handle, &batch));
    if (stream >= THRONG_MAX_STREAMS || !(batch->layout.streams_used >> stream & 1))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "the batch has no stream %u", stream);
    if (count == 0)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "a reservation needs a count above 0");
    const uint64_t bytes = (uint64_t)count * batch->layout.streams[stream].layout.stride;
    TRG_TRY(trg_check_stream_bytes(context, stream, bytes));
    TRG_TRY(trg_bound_memory(context));
    trg_span span;
    const bool array = batch->layout.streams[stream].layout.kind == THRONG_STREAM_ARRAY;
    TRG_TRY(
        trg_ring_reserve(context, array ? TRG_USE_STORAGE : TRG_USE_VERTEX, (size_t)bytes, &span, memory));
    trg_end_reservation(context, &batch->reservations[stream], 0);
    batch->reservations[stream] = (trg_reservation){span, trg_recording_frame(context)->stats.frame};
    return THRONG_OK;
}

void *throng_batch_reserve(throng_context *context, throng_batch batch, uint32_t stream, uint32_t count) {
    void *memory = NULL;
    return reserve(context, batch, stream, count, &memory) == THRONG_OK ? memory : NULL;
}
