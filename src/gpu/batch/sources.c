// Finds the data of a draw's streams and indices.
#include "base/stream.h"
#include "gpu/batch/batch.h"

#define REFUSE(context, ...) TRG_REPORT(context, THRONG_ERROR_ARGUMENT, __VA_ARGS__)

static const char *const STREAM_NAMES[THRONG_MAX_STREAMS] = {"stream 0", "stream 1", "stream 2", "stream 3",
                                                             "stream 4", "stream 5", "stream 6", "stream 7"};

throng_result trg_check_stream_bytes(throng_context *context, uint32_t stream, uint64_t bytes) {
    const uint64_t limit = context->driver->limits.allocation_bytes;
    if (bytes > limit)
        return TRG_REPORT(context, THRONG_ERROR_LIMIT,
                          "stream %u takes %llu bytes; this device's limit is %llu", stream,
                          (unsigned long long)bytes, (unsigned long long)limit);
    return THRONG_OK;
}

// Gives this frame's data its size alone.
static throng_result find_source(throng_context *context, const throng_source *source, uint32_t count,
                                 uint32_t stride, trg_buffer_use use, const char *what, trg_span *span) {
    const uint64_t bytes = (uint64_t)count * stride;
    if (source->data && (source->buffer.id || source->offset))
        return REFUSE(context, "%s has `data`, and so takes no buffer or offset", what);
    *span = (trg_span){.size = (size_t)bytes};
    if (source->data)
        return THRONG_OK;
    if (!source->buffer.id)
        return REFUSE(context, "%s has no data, no buffer and no reservation from this frame", what);
    trg_span whole;
    TRG_TRY(trg_buffer_find(context, source->buffer, &whole));
    if (!(whole.buffer->uses & use))
        return REFUSE(context, "%s must be in %s buffer", what,
                      use == TRG_USE_STORAGE ? "a storage"
                      : use == TRG_USE_INDEX ? "an index"
                                             : "a vertex");
    const uint32_t alignment = TRG_MIN(stride, 4);
    if ((source->offset & (alignment - 1)) != 0)
        return REFUSE(context, "%s starts at %zu, which is not a multiple of %u", what, source->offset,
                      alignment);
    if (source->offset > whole.size || bytes > whole.size - source->offset)
        return REFUSE(context, "%s needs %u elements of %u bytes from %zu, but its buffer has %zu bytes",
                      what, count, stride, source->offset, whole.size);
    *span = (trg_span){whole.buffer, source->offset, (size_t)bytes};
    return THRONG_OK;
}

static throng_result find_stream(throng_context *context, const trg_batch *batch, const throng_draw *draw,
                                 uint32_t index, trg_batch_sources *sources) {
    const throng_stream_layout *layout = &batch->layout.streams[index].layout;
    const throng_source *source = &draw->streams[index];
    const uint32_t count = layout->kind == THRONG_STREAM_VERTICES
                               ? draw->vertex_count
                               : (draw->instance_count - 1) / layout->step + 1;
    const uint64_t bytes = (uint64_t)count * layout->stride;
    const trg_reservation *reservation = &batch->reservations[index];
    if (!source->data && !source->buffer.id && trg_is_reserved(context, reservation)) {
        if (bytes > reservation->span.size)
            return REFUSE(context, "stream %u needs %u elements, but %zu are reserved", index, count,
                          reservation->span.size / layout->stride);
        sources->streams[index] =
            (trg_span){reservation->span.buffer, reservation->span.offset, (size_t)bytes};
        sources->reserved |= 1U << index;
        return THRONG_OK;
    }
    if (source->data)
        TRG_TRY(trg_check_stream_bytes(context, index, bytes));
    if (layout->kind == THRONG_STREAM_ARRAY && source->offset % layout->stride != 0 &&
        source->offset % TRG_BINDING_ALIGNMENT != 0)
        return REFUSE(context,
                      "stream %u is an array that starts at %zu, which is a multiple of neither %u nor %d",
                      index, source->offset, layout->stride, TRG_BINDING_ALIGNMENT);
    // A compute shader repeats the elements that instances share.
    const trg_buffer_use use =
        layout->kind == THRONG_STREAM_ARRAY || layout->step > 1 ? TRG_USE_STORAGE : TRG_USE_VERTEX;
    return find_source(context, source, count, layout->stride, use, STREAM_NAMES[index],
                       &sources->streams[index]);
}

static uint32_t largest_index(const throng_draw *draw) {
    const uint16_t *shorts = draw->indices.data;
    const uint32_t *longs = draw->indices.data;
    uint32_t largest = 0;
    if (draw->short_indices)
        for (uint32_t i = 0; i < draw->index_count; i++)
            largest = TRG_MAX(largest, shorts[i]);
    else
        for (uint32_t i = 0; i < draw->index_count; i++)
            largest = TRG_MAX(largest, longs[i]);
    return largest;
}

static throng_result find_indices(throng_context *context, const throng_draw *draw, trg_span *span) {
    TRG_TRY(find_source(context, &draw->indices, draw->index_count, draw->short_indices ? 2 : 4,
                        TRG_USE_INDEX, "the index list", span));
    const uint32_t largest = draw->indices.data ? largest_index(draw) : 0;
    if (largest >= draw->vertex_count)
        return REFUSE(context, "an index is %u, but there are %u vertices", largest, draw->vertex_count);
    return THRONG_OK;
}

// The last `unused` bytes are not read: the caller's pointer may be to a later member of its struct.
static throng_result copy_to_ring(throng_context *context, trg_buffer_use use, const void *data,
                                  size_t unused, trg_span *span) {
    void *memory = NULL;
    TRG_TRY(trg_ring_allocate(context, use, span->size, span, &memory));
    trg_stream_copy(memory, data, span->size - unused);
    return THRONG_OK;
}

throng_result trg_gather_sources(throng_context *context, const trg_batch *batch, const throng_draw *draw,
                                 trg_batch_sources *sources) {
    const trg_batch_layout *layout = &batch->layout;
    sources->reserved = 0;
    sources->indices = (trg_span){0};
    for (uint32_t left = layout->streams_used; left != 0; left &= left - 1)
        TRG_TRY(find_stream(context, batch, draw, trg_lowest_bit(left), sources));
    if (draw->index_count > 0)
        TRG_TRY(find_indices(context, draw, &sources->indices));

    for (uint32_t left = layout->streams_used; left != 0; left &= left - 1) {
        const uint32_t i = trg_lowest_bit(left);
        const trg_batch_stream *stream = &layout->streams[i];
        if (draw->streams[i].data)
            TRG_TRY(copy_to_ring(
                context, stream->layout.kind == THRONG_STREAM_ARRAY ? TRG_USE_STORAGE : TRG_USE_VERTEX,
                draw->streams[i].data, stream->layout.stride - stream->used_bytes, &sources->streams[i]));
    }
    return draw->indices.data ? copy_to_ring(context, TRG_USE_INDEX, draw->indices.data, 0, &sources->indices)
                              : THRONG_OK;
}
