// The upload ring and read-back memory: mapped blocks that a frame borrows until it has finished.
#include <string.h>

#include "gpu/state.h"

enum {
    MIN_ALIGNMENT = 16
};

// Up to an eighth more, so that a request that creeps upward keeps finding its block.
static size_t with_slack(const throng_context *context, size_t size) {
    const uint64_t limit = context->driver->limits.allocation_bytes;
    if (size >= limit)
        return size;
    size_t step = 1;
    while (step <= size / 16)
        step *= 2;
    return (size_t)TRG_MIN(trg_round_up(size, step), limit);
}

// The link to the smallest idle block that holds `size` bytes and is at most twice that, or NULL.
static trg_resource **find_idle(trg_block_pool *pool, size_t size) {
    trg_resource **best = NULL;
    size_t best_size = SIZE_MAX;
    for (trg_resource **link = &pool->idle; *link && best_size != size; link = &(*link)->next) {
        const size_t held = ((trg_buffer *)*link)->size;
        const bool suits = size == pool->block.size ? held == size : held >= size && held / 2 <= size;
        if (suits && held < best_size) {
            best = link;
            best_size = held;
        }
    }
    return best;
}

static throng_result borrow_block(throng_context *context, trg_block_pool *pool, trg_borrowed *borrowed,
                                  size_t size, trg_buffer **block) {
    trg_resource **link = find_idle(pool, size);
    if (link) {
        *block = (trg_buffer *)*link;
        *link = (*link)->next;
    } else {
        trg_buffer_desc desc = pool->block;
        if (size > desc.size)
            desc.size = with_slack(context, size);
        TRG_TRY(trg_buffer_make(context, &desc, block));
    }
    (*block)->resource.next = borrowed->blocks;
    borrowed->blocks = &(*block)->resource;
    return THRONG_OK;
}

throng_result trg_borrow(throng_context *context, trg_block_pool *pool, trg_borrowed *borrowed, size_t size,
                         size_t alignment, trg_span *span, void **memory) {
    trg_span found = {borrowed->open, (borrowed->open_bytes + alignment - 1) & ~(alignment - 1), size};
    if (size > pool->block.size) {
        found.offset = 0;
        TRG_TRY(borrow_block(context, pool, borrowed, size, &found.buffer));
    } else {
        if (!found.buffer || found.offset + size > pool->block.size) {
            found.offset = 0;
            TRG_TRY(borrow_block(context, pool, borrowed, pool->block.size, &found.buffer));
        }
        if (!borrowed->first)
            borrowed->first = found.buffer;
        borrowed->open = found.buffer;
        borrowed->open_bytes = found.offset + size;
    }
    *span = found;
    *memory = (char *)found.buffer->resource.buffer->mapped + found.offset;
    return THRONG_OK;
}

void trg_give_back(throng_context *context, trg_block_pool *pool, trg_borrowed *borrowed) {
    for (trg_resource **link = &borrowed->blocks; *link;) {
        trg_resource *block = *link;
        if ((trg_buffer *)block == borrowed->first || ((trg_buffer *)block)->reservations > 0) {
            link = &block->next;
            continue;
        }
        *link = block->next;
        ((trg_buffer *)block)->idle_since = trg_recording_frame(context)->stats.frame;
        block->next = pool->idle;
        pool->idle = block;
    }
    borrowed->open = borrowed->first && borrowed->first->reservations == 0 ? borrowed->first : NULL;
    borrowed->open_bytes = 0;
}

void trg_trim_blocks(throng_context *context, trg_block_pool *pool, uint64_t frames) {
    const uint64_t now = trg_recording_frame(context)->stats.frame;
    for (trg_resource **link = &pool->idle; *link;) {
        trg_buffer *block = (trg_buffer *)*link;
        if (now - block->idle_since < frames) {
            link = &block->resource.next;
        } else {
            *link = block->resource.next;
            trg_resource_free(context, &block->resource);
        }
    }
}

throng_result trg_ring_allocate(throng_context *context, trg_buffer_use use, size_t size, trg_span *span,
                                void **memory) {
    TRG_TRY(trg_record_deferred(context));
    const trg_driver_limits *limits = &context->driver->limits;
    const size_t alignment = use == TRG_USE_CONSTANT  ? limits->constant_alignment
                             : use == TRG_USE_STORAGE ? limits->storage_alignment
                                                      : MIN_ALIGNMENT;
    trg_frame *frame = trg_recording_frame(context);
    TRG_TRY(trg_borrow(context, &context->ring, &frame->ring, size, TRG_MAX(alignment, MIN_ALIGNMENT), span,
                       memory));
    frame->recorded = true;
    frame->stats.uploaded_bytes += size;
    context->waiting_bytes += size;
    return THRONG_OK;
}

throng_result trg_ring_push(throng_context *context, trg_buffer_use use, const void *data, size_t size,
                            trg_span *span) {
    void *memory = NULL;
    TRG_TRY(trg_ring_allocate(context, use, size, span, &memory));
    if (size > 0)
        memcpy(memory, data, size);
    return THRONG_OK;
}

throng_result trg_ring_reserve(throng_context *context, trg_buffer_use use, size_t size, trg_span *span,
                               void **memory) {
    TRG_TRY(trg_ring_allocate(context, use, size, span, memory));
    span->buffer->reservations++;
    return THRONG_OK;
}

throng_result trg_ring_reserve_rest(throng_context *context, size_t least, trg_span *span, void **memory) {
    TRG_TRY(trg_record_deferred(context));
    const trg_borrowed *ring = &trg_recording_frame(context)->ring;
    const trg_driver_limits *limits = &context->driver->limits;
    const size_t block = context->ring.block.size;
    const size_t start = trg_round_up(ring->open_bytes, TRG_MAX(limits->storage_alignment, MIN_ALIGNMENT));
    const size_t size = ring->open && start + least <= block ? block - start : TRG_MAX(least, block);
    return trg_ring_reserve(context, TRG_USE_STORAGE, TRG_MIN(size, limits->storage_bytes), span, memory);
}

void trg_ring_commit(throng_context *context, trg_span reserved, size_t used) {
    trg_frame *frame = trg_recording_frame(context);
    const size_t unused = reserved.size - used;
    reserved.buffer->reservations -= reserved.buffer->reservations > 0;
    frame->stats.uploaded_bytes -= unused;
    if (frame->ring.open == reserved.buffer && frame->ring.open_bytes == reserved.offset + reserved.size) {
        frame->ring.open_bytes -= unused;
        context->waiting_bytes -= TRG_MIN(unused, context->waiting_bytes);
    }
}

void trg_ring_end_reservations(trg_frame *frame) {
    for (trg_resource *block = frame->ring.blocks; block; block = block->next)
        ((trg_buffer *)block)->reservations = 0;
}
