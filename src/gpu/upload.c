#include "gpu/upload.h"

#include <string.h>

#include "base/stream.h"

enum {
    PIECE_BYTES = 1 << 20,
    RUN_BYTES = 4096, // from here on, a copy command is cheaper than an index for each element
    PATCH_ELEMENTS = 4096,
};

throng_result trg_upload(throng_context *context, trg_span to, const void *data) {
    for (size_t done = 0; done < to.size; done += PIECE_BYTES) {
        const trg_span piece = {to.buffer, to.offset + done, TRG_MIN(to.size - done, PIECE_BYTES)};
        void *memory;
        TRG_TRY(trg_record_upload(context, piece, &memory));
        trg_stream_copy(memory, (const char *)data + done, piece.size);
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
                          "a buffer of %zu bytes is needed, and the device binds at most %zu", size, limit);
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

throng_result trg_buffer_reserve_ample(throng_context *context, trg_buffer **buffer, uint32_t uses,
                                       size_t size, trg_contents contents) {
    const size_t held = trg_buffer_span(*buffer).size;
    const size_t ample = TRG_MIN(trg_round_up(held + held / 2, 16), trg_context_max_storage_bytes(context));
    return size <= held ? THRONG_OK
                        : trg_buffer_reserve(context, buffer, uses, TRG_MAX(size, ample), contents);
}

// Elements on their way to trg_upload_scattered.
typedef struct patch {
    const char *array;
    size_t stride;
    trg_span target;
    uint32_t copied_end; // of the last long run
    uint32_t count;
    uint32_t indices[PATCH_ELEMENTS];
} patch;

static throng_result send_patch(throng_context *context, patch *p) {
    const uint32_t count = p->count;
    p->count = 0;
    return trg_upload_scattered(context, p->target, p->array, p->stride, p->indices, count);
}

// Most words have a bit or two, and listing two at a time spares the branch that would guess which.
static inline void list_word(patch *p, uint32_t first, uint64_t bits) {
    uint32_t count = p->count;
    do {
        for (int i = 0; i < 2; i++, bits &= bits - 1) {
            p->indices[count] = first + trg_lowest_bit(bits | (uint64_t)1 << 63);
            count += bits != 0;
        }
    } while (bits);
    p->count = count;
}

// Copies the run that holds the word's last element, if it is long, and takes it out of `bits`.
static throng_result copy_last_run(throng_context *context, patch *p, const trg_dirty *dirty, uint32_t word,
                                   uint64_t *bits) {
    uint32_t bit = 63;
    while (bit > 0 && *bits >> (bit - 1) & 1)
        bit--;
    const uint32_t first = 64 * word + bit, end = trg_dirty_run_end(dirty, first);
    const trg_span run = {p->target.buffer, first * p->stride, (end - first) * p->stride};
    if (run.size < RUN_BYTES)
        return THRONG_OK;
    *bits &= ~(UINT64_MAX << bit);
    p->copied_end = end;
    return trg_upload(context, run, p->array + run.offset);
}

static inline throng_result send_word(throng_context *context, patch *p, const trg_dirty *dirty,
                                      uint32_t word) {
    uint64_t bits = dirty->bits[word];
    if (p->copied_end > 64 * word)
        bits &= p->copied_end / 64 > word ? 0 : UINT64_MAX << p->copied_end % 64;
    if (bits >> 63)
        TRG_TRY(copy_last_run(context, p, dirty, word, &bits));
    list_word(p, 64 * word, bits);
    return p->count + 64 < PATCH_ELEMENTS ? THRONG_OK : send_patch(context, p);
}

throng_result trg_mirror_flush(throng_context *context, trg_mirror *mirror, const void *array,
                               size_t stride) {
    TRG_TRY(
        trg_buffer_reserve(context, &mirror->buffer, TRG_USE_STORAGE, trg_allocation_size(array), TRG_KEEP));
    patch p;
    p.array = array;
    p.stride = stride;
    p.target = trg_buffer_span(mirror->buffer);
    p.count = p.copied_end = 0;
    const trg_dirty *dirty = &mirror->dirty;
    for (uint32_t i = 0; dirty->count && 64 * i < dirty->word_count; i++)
        for (uint64_t words = dirty->summary[i]; words; words &= words - 1)
            TRG_TRY(send_word(context, &p, dirty, 64 * i + trg_lowest_bit(words)));
    if (p.count)
        TRG_TRY(send_patch(context, &p));
    trg_dirty_clear(&mirror->dirty);
    return THRONG_OK;
}

void trg_mirror_free(throng_context *context, trg_mirror *mirror) {
    trg_buffer_release(context, mirror->buffer);
    trg_dirty_free(&mirror->dirty, trg_context_heap(context, THRONG_MEMORY_INSTANCES));
}
