// Pixels and counts that come back from the GPU, delivered once their frame has finished.
#include <string.h>

#include "base/clock.h"
#include "gpu/state.h"

enum {
    ALIGNMENT = 64,
    RUN_PIXELS = 256, // checked for transparency at a time
};

// Finds memory for `size` bytes and room for a record, which the caller then counts.
static throng_result prepare(throng_context *context, size_t size, trg_span *span, trg_readback **readback) {
    trg_frame *frame = trg_recording_frame(context);
    TRG_TRY(trg_list_reserve(context));
    if (!TRG_RESERVE(trg_records_heap(context), frame->readbacks, (size_t)frame->readback_count + 1))
        return TRG_REPORT_NO_MEMORY(context, "a read-back's record");
    void *memory = NULL;
    TRG_TRY(trg_borrow(context, &context->readback_pool, &frame->readback_memory, size, ALIGNMENT, span,
                       &memory));
    *readback = &frame->readbacks[frame->readback_count];
    **readback = (trg_readback){.from = memory};
    return THRONG_OK;
}

throng_result trg_record_counts(throng_context *context, trg_span counts) {
    TRG_TRY(trg_check_span(context, counts, 0, "the span of counts"));
    if (counts.size != sizeof(trg_gpu_counts))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "counts take %zu bytes, not %zu",
                          sizeof(trg_gpu_counts), counts.size);
    trg_span to;
    trg_readback *readback = NULL;
    TRG_TRY(prepare(context, counts.size, &to, &readback));
    // Nothing else on the GPU touches `to`, so writing it needs no ordering.
    trg_end_pass(context);
    trg_order_accesses(context, TRG_STAGE_COPY, &(trg_access){counts, false}, 1);
    trg_copy_command *copy = TRG_LIST_ADD(context, TRG_COMMAND_COPY, trg_copy_command);
    copy->to = trg_for_driver(to);
    copy->from = trg_for_driver(counts);
    trg_recording_frame(context)->readback_count++;
    return THRONG_OK;
}

static throng_result check_read(throng_context *context, const trg_target *target,
                                const throng_read_desc *read) {
    if (!read || !read->pixels)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "a read has nowhere to put its pixels");
    const size_t packed = (size_t)target->width * 4;
    const size_t row_bytes = read->row_bytes ? read->row_bytes : packed;
    if (row_bytes < packed)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "row_bytes is %zu, but a row of %u pixels takes %zu", row_bytes, target->width,
                          packed);
    if (read->size < packed || (read->size - packed) / row_bytes < target->height - 1)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "%zu bytes are too few for %u rows of %zu bytes",
                          read->size, target->height, row_bytes);
    return THRONG_OK;
}

throng_result throng_target_read(throng_context *context, throng_target target,
                                 const throng_read_desc *read) {
    trg_target *found = NULL;
    TRG_TRY(trg_own_target_find(context, target, &found));
    TRG_TRY(check_read(context, found, read));
    trg_span to;
    trg_readback *readback = NULL;
    TRG_TRY(prepare(context, (size_t)found->width * found->height * 4, &to, &readback));
    trg_settle_target(context, found);
    TRG_TRY(trg_record_pass(context, "read"));
    trg_read_target_command *command =
        TRG_LIST_ADD(context, TRG_COMMAND_READ_TARGET, trg_read_target_command);
    command->target = found->resource.image;
    command->to = trg_for_driver(to);
    readback->width = found->width;
    readback->height = found->height;
    readback->stored_premultiplied = found->stored_premultiplied;
    readback->read = *read;
    trg_recording_frame(context)->readback_count++;
    return THRONG_OK;
}

// Copies, and says whether the copy is already right: all opaque, or all zeros. Compilers vectorise it.
static bool copy_plain(uint8_t *restrict to, const uint8_t *restrict from, size_t count) {
    uint32_t all = UINT32_MAX, any = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel;
        memcpy(&pixel, from + 4 * i, 4);
        memcpy(to + 4 * i, &pixel, 4);
        all &= pixel;
        any |= pixel;
    }
    throng_color common;
    memcpy(&common, &all, 4);
    return common.a == 255 || any == 0;
}

static void straighten(const trg_srgb *srgb, bool stored, uint8_t *to, const uint8_t *from, size_t count) {
    for (; count > 0; count--, to += 4, from += 4) {
        if (from[3] == 0) {
            memset(to, 0, 4);
        } else if (from[3] < 255) {
            const float scale = 255.0F / (float)from[3];
            for (int channel = 0; channel < 3; channel++)
                to[channel] =
                    (uint8_t)(stored ? TRG_MIN((float)from[channel] * scale + 0.5F, 255)
                                     : trg_srgb_encode(srgb, srgb->to_linear[from[channel]] * scale));
        }
    }
}

static void deliver_pixels(const trg_srgb *srgb, const trg_readback *readback) {
    const size_t width = readback->width;
    const size_t row_bytes = readback->read.row_bytes ? readback->read.row_bytes : width * 4;
    for (size_t y = 0; y < readback->height; y++) {
        for (size_t x = 0; x < width; x += RUN_PIXELS) {
            const uint8_t *from = (const uint8_t *)readback->from + (y * width + x) * 4;
            uint8_t *to = (uint8_t *)readback->read.pixels + y * row_bytes + x * 4;
            const size_t count = TRG_MIN(width - x, RUN_PIXELS);
            if (!copy_plain(to, from, count))
                straighten(srgb, readback->stored_premultiplied, to, from, count);
        }
    }
}

double trg_deliver_readbacks(throng_context *context, trg_frame *frame) {
    double callback_ms = 0;
    for (uint32_t i = 0; i < frame->readback_count; i++) {
        const trg_readback *readback = &frame->readbacks[i];
        if (readback->width == 0) {
            const trg_gpu_counts *counts = readback->from;
            frame->stats.visible += counts->visible;
            frame->stats.triangles += (uint64_t)counts->triangles_high << 32 | counts->triangles_low;
            continue;
        }
        deliver_pixels(&context->srgb, readback);
        if (readback->read.done) {
            const double start = trg_now_ms();
            readback->read.done(readback->read.user, readback->read.pixels);
            callback_ms += trg_now_ms() - start;
        }
    }
    frame->readback_count = 0;
    return callback_ms;
}
