// Decides where barriers go. A barrier ends an epoch; within one, a command may not touch bytes that another
// writes. Epochs run on across frames, so a frame's writes also wait for the reads of those in flight.
#include <string.h>

#include "gpu/state.h"

// The first pending write that ends after the span begins, in the order of buffer and offset.
static uint32_t find_write(const trg_hazards *hazards, trg_span span) {
    uint32_t low = 0, high = hazards->write_count;
    while (low < high) {
        const uint32_t middle = (low + high) / 2;
        const trg_span *write = &hazards->writes[middle];
        const bool before = write->buffer == span.buffer ? write->offset + write->size <= span.offset
                                                         : (uintptr_t)write->buffer < (uintptr_t)span.buffer;
        if (before)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool overlaps_write(const trg_hazards *hazards, uint32_t index, trg_span span) {
    return index < hazards->write_count && hazards->writes[index].buffer == span.buffer &&
           hazards->writes[index].offset < span.offset + span.size;
}

static bool conflicts(const trg_hazards *hazards, const trg_access *access) {
    const trg_span span = access->span;
    const trg_buffer *buffer = span.buffer;
    if (access->write && buffer->read_epoch == hazards->epoch && span.offset < buffer->read_end &&
        buffer->read_begin < span.offset + span.size)
        return true;
    return buffer->write_epoch == hazards->epoch && overlaps_write(hazards, find_write(hazards, span), span);
}

static void note_read(const trg_hazards *hazards, trg_span span) {
    trg_buffer *buffer = span.buffer;
    const size_t end = span.offset + span.size;
    const bool first = buffer->read_epoch != hazards->epoch;
    buffer->read_epoch = hazards->epoch;
    buffer->read_begin = first ? span.offset : TRG_MIN(buffer->read_begin, span.offset);
    buffer->read_end = first ? end : TRG_MAX(buffer->read_end, end);
}

static void note_write(trg_hazards *hazards, trg_span span) {
    span.buffer->write_epoch = hazards->epoch;
    trg_span *writes = hazards->writes;
    uint32_t first = find_write(hazards, span);
    if (first > 0 && writes[first - 1].buffer == span.buffer &&
        writes[first - 1].offset + writes[first - 1].size == span.offset)
        first--;
    // Joins the write that it continues, and those of the same command that it overlaps.
    uint32_t end = first;
    for (; overlaps_write(hazards, end, span); end++) {
        const size_t span_end = TRG_MAX(span.offset + span.size, writes[end].offset + writes[end].size);
        span.offset = TRG_MIN(span.offset, writes[end].offset);
        span.size = span_end - span.offset;
    }
    memmove(writes + first + 1, writes + end, (hazards->write_count - end) * sizeof *writes);
    writes[first] = span;
    hazards->write_count = hazards->write_count - (end - first) + 1;
}

static void add_barrier(throng_context *context) {
    trg_hazards *hazards = &context->hazards;
    TRG_LIST_ADD(context, TRG_COMMAND_BARRIER, trg_barrier_command)->stages = hazards->stages;
    hazards->epoch++;
    hazards->stages = 0;
    hazards->write_count = 0;
}

void trg_order_writes(throng_context *context) {
    if (context->hazards.write_count > 0)
        add_barrier(context);
}

void trg_order_accesses(throng_context *context, trg_stage stage, const trg_access *accesses,
                        uint32_t count) {
    trg_hazards *hazards = &context->hazards;
    bool needed = hazards->write_count + count > TRG_MAX_PENDING_WRITES;
    for (uint32_t i = 0; i < count && !needed; i++)
        needed = conflicts(hazards, &accesses[i]);
    if (needed)
        add_barrier(context);
    hazards->stages |= stage;
    for (uint32_t i = 0; i < count; i++) {
        const trg_span span = accesses[i].span;
        span.buffer->used_in = context->submission;
        if (accesses[i].write) {
            span.buffer->written_in = context->submission;
            note_write(hazards, span);
        } else {
            note_read(hazards, span);
        }
    }
}
