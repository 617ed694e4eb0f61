#include "scene/upload.h"

#include <string.h>

extern const trg_shader trg_patch_comp;

enum {
    PIECE_BYTES = 1 << 20,
    RUN_BYTES = 4096, // from here on, a copy command is cheaper than an index for each element
    PATCH_THREADS = 256,
    PREFETCH_AHEAD = 16,
    PATCH_BATCH = 1024,
};

static const trg_program patch_program = {.name = "patch",
                                          .compute = &trg_patch_comp,
                                          .constant_count = 1,
                                          .storage_count = 2,
                                          .storage_written = 2};

throng_result trg_upload(throng_context *context, trg_span to, const void *data) {
    for (size_t done = 0; done < to.size; done += PIECE_BYTES) {
        const trg_span piece = {to.buffer, to.offset + done, TRG_MIN(to.size - done, PIECE_BYTES)};
        void *memory;
        TRG_TRY(trg_record_upload(context, piece, &memory));
        memcpy(memory, (const char *)data + done, piece.size);
    }
    return THRONG_OK;
}

throng_result trg_buffer_reserve(throng_context *context, trg_buffer **buffer, uint32_t uses, size_t size,
                                 trg_contents contents) {
    const trg_span old = trg_buffer_span(*buffer);
    if (size <= old.size)
        return THRONG_OK;
    const size_t limit = trg_context_max_storage_bytes(context);
    if (size > limit)
        return TRG_REPORT(context, THRONG_ERROR_LIMIT,
                          "the scene needs a buffer of %zu bytes, and the device binds at most %zu", size,
                          limit);
    trg_buffer *larger;
    TRG_TRY(trg_buffer_create(context, THRONG_MEMORY_INSTANCES, uses, size, &larger));
    const throng_result result = contents == TRG_KEEP && old.size
                                     ? trg_record_copy(context, (trg_span){larger, 0, old.size}, old)
                                     : THRONG_OK;
    trg_buffer_release(context, result == THRONG_OK ? *buffer : larger);
    if (result == THRONG_OK)
        *buffer = larger;
    return result;
}

// Elements on their way to the patch shader, which reads each as its index and then its words.
typedef struct patch {
    throng_context *context;
    const char *array;
    size_t stride;
    trg_span target, source;
    char *memory;
    uint32_t written, capacity, remaining;
} patch;

static throng_result dispatch_patch(patch *p) {
    const uint32_t words = (uint32_t)(p->stride / sizeof(uint32_t));
    const uint32_t constants[4] = {words, p->written * words};
    trg_bindings bindings = {.storage = {p->source, p->target}};
    TRG_TRY(trg_ring_push(p->context, TRG_USE_CONSTANT, constants, sizeof constants, &bindings.constants[0]));
    p->remaining -= p->written;
    p->written = p->capacity = 0;
    return trg_record_dispatch(p->context, &patch_program, &bindings,
                               (uint32_t)trg_divide_up(constants[1], PATCH_THREADS));
}

static throng_result write_patches(patch *p, const uint32_t *indices, uint32_t count) {
    const size_t size = sizeof(uint32_t) + p->stride;
    for (uint32_t i = 0; i < count; i++) {
        if (p->capacity == 0) {
            void *memory;
            p->capacity = (uint32_t)TRG_MIN(p->remaining, PIECE_BYTES / size);
            TRG_TRY(trg_ring_allocate(p->context, TRG_USE_STORAGE, p->capacity * size, &p->source, &memory));
            p->memory = memory;
        }
        if (i + PREFETCH_AHEAD < count) {
            TRG_PREFETCH(p->array + indices[i + PREFETCH_AHEAD] * p->stride);
            TRG_PREFETCH(p->array + (indices[i + PREFETCH_AHEAD] + 1) * p->stride - 1);
        }
        char *out = p->memory + p->written * size;
        memcpy(out, &indices[i], sizeof(uint32_t));
        memcpy(out + sizeof(uint32_t), p->array + indices[i] * p->stride, p->stride);
        if (++p->written == p->capacity)
            TRG_TRY(dispatch_patch(p));
    }
    return THRONG_OK;
}

static throng_result patch_short_runs(patch *p, const trg_dirty *dirty) {
    uint32_t indices[PATCH_BATCH], count = 0;
    for (uint32_t first = trg_dirty_next(dirty, 0); first != TRG_DIRTY_END;) {
        const uint32_t end = trg_dirty_run_end(dirty, first);
        for (uint32_t i = first; i < end && (end - first) * p->stride < RUN_BYTES; i++) {
            indices[count++] = i;
            if (count == PATCH_BATCH) {
                TRG_TRY(write_patches(p, indices, count));
                count = 0;
            }
        }
        first = trg_dirty_next(dirty, end);
    }
    return write_patches(p, indices, count);
}

throng_result trg_mirror_flush(throng_context *context, trg_mirror *mirror, const void *array,
                               size_t stride) {
    TRG_TRY(
        trg_buffer_reserve(context, &mirror->buffer, TRG_USE_STORAGE, trg_allocation_size(array), TRG_KEEP));
    patch p = {context, array, stride, .target = trg_buffer_span(mirror->buffer),
               .remaining = mirror->dirty.count};
    for (uint32_t first = trg_dirty_next(&mirror->dirty, 0); first != TRG_DIRTY_END;) {
        const uint32_t end = trg_dirty_run_end(&mirror->dirty, first);
        const trg_span run = {mirror->buffer, first * stride, (end - first) * stride};
        if (run.size >= RUN_BYTES) {
            TRG_TRY(trg_upload(context, run, p.array + run.offset));
            p.remaining -= end - first;
        }
        first = trg_dirty_next(&mirror->dirty, end);
    }
    if (p.remaining)
        TRG_TRY(patch_short_runs(&p, &mirror->dirty));
    trg_dirty_clear(&mirror->dirty);
    return THRONG_OK;
}

void trg_mirror_free(throng_context *context, trg_mirror *mirror) {
    trg_buffer_release(context, mirror->buffer);
    trg_dirty_free(&mirror->dirty, trg_context_heap(context, THRONG_MEMORY_INSTANCES));
}
