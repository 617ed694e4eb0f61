// Explicit buffers.
#include <string.h>

#include "base/stream.h"
#include "gpu/state.h"

enum {
    PIECE_BYTES = 1 << 20
};

// NULL for a buffer in device memory.
static char *mapped_at(trg_span span) {
    char *mapped = span.buffer->resource.buffer->mapped;
    return mapped ? mapped + span.offset : NULL;
}

static void note_written(trg_span span) {
    trg_driver_buffer *buffer = span.buffer->resource.buffer;
    buffer->written_begin = buffer->written_end ? TRG_MIN(buffer->written_begin, span.offset) : span.offset;
    buffer->written_end = TRG_MAX(buffer->written_end, span.offset + span.size);
}

static throng_result upload(throng_context *context, trg_span to, const void *data) {
    TRG_TRY(trg_bound_memory(context));
    void *memory = NULL;
    TRG_TRY(trg_record_upload(context, to, &memory));
    trg_stream_copy(memory, data, to.size);
    return THRONG_OK;
}

// Nothing sees a new buffer half filled, so it can go in pieces and needs no large block.
static throng_result fill(throng_context *context, trg_buffer *buffer, const char *data) {
    const size_t size = buffer->size;
    char *mapped = mapped_at(trg_buffer_span(buffer));
    if (mapped) {
        if (data)
            memcpy(mapped, data, size);
        else
            memset(mapped, 0, size);
        note_written(trg_buffer_span(buffer));
        return THRONG_OK;
    }
    if (!data) {
        const uint32_t zeros = 0;
        const size_t words = size - size % 4;
        TRG_TRY(trg_record_zero(context, (trg_span){buffer, 0, words}));
        return words < size ? upload(context, (trg_span){buffer, words, size - words}, &zeros) : THRONG_OK;
    }
    const size_t piece = TRG_MIN(context->ring.block.size, PIECE_BYTES);
    for (size_t at = 0; at < size; at += piece)
        TRG_TRY(upload(context, (trg_span){buffer, at, TRG_MIN(piece, size - at)}, data + at));
    return THRONG_OK;
}

static throng_result create(throng_context *context, const throng_buffer_desc *desc, trg_buffer **buffer) {
    if (!desc)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "a buffer needs a description");
    TRG_TRY(trg_bound_memory(context));
    const trg_buffer_desc made = {desc->size, TRG_ALL_USES, desc->readable ? TRG_CPU_READS : TRG_CPU_NONE,
                                  THRONG_MEMORY_BUFFERS};
    TRG_TRY(trg_buffer_make(context, &made, buffer));
    const throng_result result = fill(context, *buffer, desc->data);
    if (result != THRONG_OK)
        trg_buffer_release(context, *buffer);
    return result;
}

throng_buffer throng_buffer_create(throng_context *context, const throng_buffer_desc *desc) {
    trg_buffer *buffer = NULL;
    if (!context || create(context, desc, &buffer) != THRONG_OK)
        return (throng_buffer){0};
    return (throng_buffer){trg_resource_publish(context, &context->buffers, &buffer->resource)};
}

throng_result trg_buffer_find(throng_context *context, throng_buffer handle, trg_span *span) {
    if (!context)
        return THRONG_ERROR_ARGUMENT;
    trg_buffer *buffer = trg_handles_get(&context->buffers, handle.id);
    if (!buffer)
        return TRG_REPORT_STALE(context, "buffer");
    *span = (trg_span){buffer, 0, buffer->size};
    return THRONG_OK;
}

throng_result throng_buffer_destroy(throng_context *context, throng_buffer buffer) {
    trg_span span;
    TRG_TRY(trg_buffer_find(context, buffer, &span));
    trg_buffer_release(context, trg_handles_remove(&context->buffers, buffer.id));
    return THRONG_OK;
}

static throng_result find_range(throng_context *context, throng_buffer buffer, size_t offset,
                                const void *data, size_t size, trg_span *span) {
    TRG_TRY(trg_buffer_find(context, buffer, span));
    if (span->buffer->imported)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "the buffer is the host's, so only the host can update or read it");
    if (!data && size > 0)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "`data` is NULL, with a size of %zu", size);
    span->offset = offset;
    span->size = size;
    return trg_check_span(context, *span, 0, "the range");
}

throng_result throng_buffer_update(throng_context *context, throng_buffer buffer, size_t offset,
                                   const void *data, size_t size) {
    trg_span span;
    TRG_TRY(find_range(context, buffer, offset, data, size, &span));
    if (size == 0)
        return THRONG_OK;
    char *mapped = mapped_at(span);
    if (!mapped || span.buffer->used_in > context->finished_submission)
        return upload(context, span, data);
    memcpy(mapped, data, size);
    note_written(span);
    trg_recording_stats(context)->uploaded_bytes += size;
    return THRONG_OK;
}

throng_result throng_buffer_read(throng_context *context, throng_buffer buffer, size_t offset, void *data,
                                 size_t size) {
    trg_span span;
    TRG_TRY(find_range(context, buffer, offset, data, size, &span));
    const char *mapped = mapped_at(span);
    if (!mapped)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "the buffer is write-only; create it with `readable` to read it");
    if (size == 0)
        return THRONG_OK;
    TRG_TRY(trg_wait_for(context, span.buffer->written_in));
    memcpy(data, mapped, size);
    return THRONG_OK;
}
