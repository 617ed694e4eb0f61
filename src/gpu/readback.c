// Pixels, data and counts that come back from the GPU, delivered once their frame has finished.
#include "gpu/readback.h"

#include <string.h>

#include "base/clock.h"
#include "base/stream.h"
#include "gpu/state.h"

enum {
    ALIGNMENT = 64,
    RUN_PIXELS = 256,          // converted at a time
    UNCACHED_PIXELS = 1 << 20, // more than a core's own cache holds
    INFINITY_BITS = 0x7F800000,
};

// Finds memory for `size` bytes and room for a record, which the caller then counts.
static throng_result prepare(throng_context *context, size_t size, trg_span *span, void **memory,
                             trg_readback **readback) {
    trg_frame *frame = trg_recording_frame(context);
    TRG_TRY(trg_list_reserve(context));
    if (!TRG_RESERVE(trg_records_heap(context), frame->readbacks, (size_t)frame->readback_count + 1))
        return TRG_REPORT_NO_MEMORY(context, "a read-back's record");
    TRG_TRY(
        trg_borrow(context, &context->readback_pool, &frame->readback_memory, size, ALIGNMENT, span, memory));
    *readback = &frame->readbacks[frame->readback_count];
    return THRONG_OK;
}

throng_result trg_record_counts(throng_context *context, trg_span counts) {
    TRG_TRY(trg_check_span(context, counts, 0, "the span of counts"));
    if (counts.size != sizeof(trg_gpu_counts))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "counts take %zu bytes, not %zu",
                          sizeof(trg_gpu_counts), counts.size);
    trg_span to;
    trg_readback *readback = NULL;
    void *memory = NULL;
    TRG_TRY(prepare(context, counts.size, &to, &memory, &readback));
    *readback = (trg_readback){.counts = memory};
    // Nothing else on the GPU touches `to`, so writing it needs no ordering.
    trg_end_pass(context);
    trg_order_accesses(context, TRG_STAGE_COPY, &(trg_access){counts, false}, 1);
    trg_copy_command *copy = TRG_LIST_ADD(context, TRG_COMMAND_COPY, trg_copy_command);
    copy->to = trg_for_driver(to);
    copy->from = trg_for_driver(counts);
    trg_recording_frame(context)->readback_count++;
    return THRONG_OK;
}

static throng_result check_pixels(throng_context *context, const trg_target *target,
                                  const throng_read_desc *read) {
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

static throng_result check_has_data(throng_context *context, const trg_target *target) {
    if (!target->format.has_data)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "the target has no ids or depths to read; create it with `data`");
    return THRONG_OK;
}

static throng_result check_read(throng_context *context, const trg_target *target,
                                const throng_read_desc *read) {
    if (!read || (!read->pixels && !read->ids && !read->depths))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "a read has nowhere to put its pixels");
    if (read->pixels)
        TRG_TRY(check_pixels(context, target, read));
    if (!read->ids && !read->depths)
        return THRONG_OK;
    TRG_TRY(check_has_data(context, target));
    if (read->value_count < (size_t)target->width * target->height)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "value_count is %zu, too few for %ux%u pixels",
                          read->value_count, target->width, target->height);
    return THRONG_OK;
}

static void add_read(throng_context *context, const trg_target *target, throng_rect rect, bool data,
                     trg_span to) {
    trg_read_target_command *command =
        TRG_LIST_ADD(context, TRG_COMMAND_READ_TARGET, trg_read_target_command);
    command->target = target->resource.image;
    command->to = trg_for_driver(to);
    command->rect = rect;
    command->data = data;
}

// `wanted` has its `read` and `take_pairs`. The pairs come first in memory, which keeps both parts aligned.
static throng_result record_read(throng_context *context, trg_target *target, throng_rect rect,
                                 trg_readback wanted) {
    const size_t count = (size_t)rect.width * rect.height;
    const bool data = wanted.take_pairs || wanted.read.ids || wanted.read.depths;
    const size_t pair_bytes = data ? count * sizeof(trg_data_pair) : 0;
    const size_t pixel_bytes = wanted.read.pixels ? count * 4 : 0;
    trg_span to;
    void *memory = NULL;
    trg_readback *readback = NULL;
    TRG_TRY(prepare(context, pair_bytes + pixel_bytes, &to, &memory, &readback));
    trg_settle_target(context, target);
    TRG_TRY(trg_record_pass(context, "read"));
    if (data) {
        add_read(context, target, rect, true, (trg_span){to.buffer, to.offset, pair_bytes});
        wanted.pairs = memory;
    }
    if (wanted.read.pixels) {
        add_read(context, target, rect, false, (trg_span){to.buffer, to.offset + pair_bytes, pixel_bytes});
        wanted.pixels = (const uint8_t *)memory + pair_bytes;
    }
    wanted.width = rect.width;
    wanted.height = rect.height;
    wanted.stored_premultiplied = target->stored_premultiplied;
    *readback = wanted;
    trg_recording_frame(context)->readback_count++;
    return THRONG_OK;
}

throng_result throng_target_read(throng_context *context, throng_target target,
                                 const throng_read_desc *read) {
    trg_target *found = NULL;
    TRG_TRY(trg_own_target_find(context, target, &found));
    TRG_TRY(check_read(context, found, read));
    return record_read(context, found, (throng_rect){0, 0, found->width, found->height},
                       (trg_readback){.read = *read});
}

// Makes a read that is on its way deliver no pixels.
static void abandon(throng_context *context, const void *pixels) {
    for (uint32_t slot = 0; slot < context->slot_count; slot++)
        for (uint32_t i = 0; i < context->frames[slot].readback_count; i++)
            if (context->frames[slot].readbacks[i].read.pixels == pixels)
                context->frames[slot].readbacks[i].pixels = NULL;
}

throng_result trg_read_now(throng_context *context, throng_target target, trg_heap *heap, uint8_t **pixels,
                           throng_rect *size) {
    trg_target *found = NULL;
    TRG_TRY(trg_own_target_find(context, target, &found));
    *size = (throng_rect){0, 0, found->width, found->height};
    *pixels = trg_allocate(heap, (size_t)size->width * size->height, 4);
    if (!*pixels)
        return TRG_REPORT_NO_MEMORY(context, "a target's pixels");
    throng_result result = record_read(context, found, *size, (trg_readback){.read.pixels = *pixels});
    if (result == THRONG_OK)
        result = throng_finish(context);
    if (result != THRONG_OK) {
        abandon(context, *pixels);
        trg_free(heap, *pixels);
    }
    return result;
}

throng_result trg_read_data(throng_context *context, throng_target target, throng_rect rect,
                            void (*done)(void *user, const trg_data_pair *pairs), void *user) {
    trg_target *found = NULL;
    TRG_TRY(trg_own_target_find(context, target, &found));
    TRG_TRY(check_has_data(context, found));
    TRG_TRY(trg_check_inside(context, found, rect, "read"));
    return record_read(context, found, rect, (trg_readback){.read.user = user, .take_pairs = done});
}

// Whether a copy is already right: all opaque, or all zeros. Compilers vectorise it.
static bool is_plain(const uint8_t *from, size_t count) {
    uint32_t all = UINT32_MAX, any = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel;
        memcpy(&pixel, from + 4 * i, 4);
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
    const bool uncached = width * readback->height >= UNCACHED_PIXELS &&
                          ((uintptr_t)readback->read.pixels | row_bytes | 4 * width) % 16 == 0;
    for (size_t y = 0; y < readback->height; y++) {
        for (size_t x = 0; x < width; x += RUN_PIXELS) {
            const uint8_t *from = readback->pixels + (y * width + x) * 4;
            uint8_t *to = (uint8_t *)readback->read.pixels + y * row_bytes + x * 4;
            const size_t count = TRG_MIN(width - x, RUN_PIXELS);
            trg_prefetch_ahead(from, 4 * count);
            const bool plain = is_plain(from, count);
            if (plain && uncached)
                trg_stream_aligned(to, from, 4 * count);
            else
                memcpy(to, from, 4 * count);
            if (!plain)
                straighten(srgb, readback->stored_premultiplied, to, from, count);
        }
    }
    trg_stream_end();
}

// A run at a time, so that the second array finds its pairs in the cache.
static void deliver_values(const trg_readback *readback) {
    const size_t total = (size_t)readback->width * readback->height;
    const trg_data_pair *restrict pairs = readback->pairs;
    uint32_t *restrict ids = readback->read.ids;
    float *restrict depths = readback->read.depths;
    for (size_t first = 0; first < total; first += RUN_PIXELS) {
        const size_t end = TRG_MIN(first + RUN_PIXELS, total);
        for (size_t i = first; ids && i < end; i++)
            ids[i] = pairs[i].id;
        for (size_t i = first; depths && i < end; i++) {
            const uint32_t bits = pairs[i].depth_bits ? pairs[i].depth_bits : INFINITY_BITS;
            memcpy(&depths[i], &bits, sizeof bits);
        }
    }
}

double trg_deliver_readbacks(throng_context *context, trg_frame *frame) {
    double callback_ms = 0;
    for (uint32_t i = 0; i < frame->readback_count; i++) {
        const trg_readback *readback = &frame->readbacks[i];
        const trg_gpu_counts *counts = readback->counts;
        if (counts) {
            frame->stats.visible += counts->visible;
            frame->stats.triangles += (uint64_t)counts->triangles_high << 32 | counts->triangles_low;
        }
        if (readback->pixels)
            deliver_pixels(&context->srgb, readback);
        if (readback->take_pairs)
            readback->take_pairs(readback->read.user, readback->pairs);
        else if (readback->pairs)
            deliver_values(readback);
        if (readback->read.done) {
            const double start = trg_now_ms();
            readback->read.done(readback->read.user, readback->read.pixels);
            callback_ms += trg_now_ms() - start;
        }
    }
    frame->readback_count = 0;
    return callback_ms;
}

void trg_drop_readbacks(trg_frame *frame) {
    for (uint32_t i = 0; i < frame->readback_count; i++)
        if (frame->readbacks[i].take_pairs)
            frame->readbacks[i].take_pairs(frame->readbacks[i].read.user, NULL);
    frame->readback_count = 0;
}
