#include "draw/tilemap/chunks.h"

#include <string.h>

extern const throng_shader_stage trg_tiles_overview_comp;

enum {
    CHUNK_BYTES = TRG_CHUNK_CELLS * 4,
    FIRST_TABLE_BITS = 9, // one slot
    LEAST_TO_SWEEP = 16,  // chunks
};

static const trg_program overview_program = {.name = "tile overview",
                                             .compute = &trg_tiles_overview_comp,
                                             .constant_count = 2,
                                             .storage_count = 4,
                                             .storage_written = 8};

static throng_result reserve(throng_context *context, trg_chunks *chunks, size_t slots) {
    const size_t held = trg_allocation_size(chunks->words) / CHUNK_BYTES;
    if (slots <= held)
        return THRONG_OK;
    const size_t limit =
        TRG_MIN(trg_context_max_storage_bytes(context) / CHUNK_BYTES, UINT32_MAX / CHUNK_BYTES);
    if (slots > limit)
        return TRG_REPORT(context, THRONG_ERROR_LIMIT,
                          "a layer needs %zu chunks of 32x32 cells, and the device binds at most %zu", slots,
                          limit);
    slots = TRG_MIN(TRG_MAX(slots, held + held / 4), limit);
    trg_heap *heap = trg_context_heap(context, THRONG_MEMORY_INSTANCES);
    uint32_t *words = NULL;
    if (trg_dirty_reserve(&chunks->mirror.dirty, heap, (uint32_t)slots * TRG_CHUNK_CELLS) &&
        trg_dirty_reserve(&chunks->outdated, heap, (uint32_t)slots))
        words = trg_allocate_zeroed(heap, slots, CHUNK_BYTES);
    if (!words)
        return TRG_REPORT(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for %zu chunks of 32x32 cells",
                          slots);
    if (chunks->words)
        memcpy(words, chunks->words, held * CHUNK_BYTES);
    trg_free(heap, chunks->words);
    chunks->words = words;
    return THRONG_OK;
}

throng_result trg_chunks_init(throng_context *context, trg_chunks *chunks, uint32_t width, uint32_t height) {
    if (width == 0) {
        *chunks = (trg_chunks){.slot_count = 1,
                               .table_bits = FIRST_TABLE_BITS,
                               .bounds = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN}};
    } else {
        *chunks = (trg_chunks){.columns = (uint32_t)trg_divide_up(width, TRG_CHUNK_SIDE),
                               .bounds = {0, 0, (int32_t)width - 1, (int32_t)height - 1}};
        chunks->slot_count = chunks->chunk_count =
            chunks->columns * (uint32_t)trg_divide_up(height, TRG_CHUNK_SIDE);
    }
    return reserve(context, chunks, chunks->slot_count);
}

void trg_chunks_free(throng_context *context, trg_chunks *chunks) {
    trg_heap *heap = trg_context_heap(context, THRONG_MEMORY_INSTANCES);
    trg_free(heap, chunks->words);
    trg_dirty_free(&chunks->outdated, heap);
    trg_mirror_free(context, &chunks->mirror);
    trg_buffer_release(context, chunks->overview);
}

static uint32_t key_of(int32_t x, int32_t y) {
    return ((uint32_t)x >> TRG_CHUNK_SHIFT & 0xFFFFU) | (uint32_t)y >> TRG_CHUNK_SHIFT << 16;
}

// The first word of the key's entry, or of the empty one where it belongs.
static uint32_t entry_of(const trg_chunks *chunks, uint32_t key) {
    for (uint32_t entry = key * TRG_CHUNK_HASH >> (32 - chunks->table_bits);; entry++) {
        const uint32_t word = chunks->table + 2 * (entry & ((1U << chunks->table_bits) - 1));
        if (chunks->words[word] == key || chunks->words[word + 1] == 0)
            return word;
    }
}

uint32_t trg_chunks_find(const trg_chunks *chunks, int32_t x, int32_t y) {
    if (x < chunks->bounds[0] || y < chunks->bounds[1] || x > chunks->bounds[2] || y > chunks->bounds[3])
        return TRG_NO_WORD;
    const uint32_t column = (uint32_t)x, row = (uint32_t)y;
    const uint32_t slot = chunks->columns ? row / TRG_CHUNK_SIDE * chunks->columns + column / TRG_CHUNK_SIDE
                                          : chunks->words[entry_of(chunks, key_of(x, y)) + 1] - 1;
    return slot == UINT32_MAX
               ? TRG_NO_WORD
               : slot * TRG_CHUNK_CELLS + row % TRG_CHUNK_SIDE * TRG_CHUNK_SIDE + column % TRG_CHUNK_SIDE;
}

static void write_entry(trg_chunks *chunks, uint32_t word, uint32_t key, uint32_t value) {
    chunks->words[word] = key;
    chunks->words[word + 1] = value;
    trg_dirty_mark_range(&chunks->mirror.dirty, word, 2);
}

static void insert(trg_chunks *chunks, uint32_t key, uint32_t value) {
    write_entry(chunks, entry_of(chunks, key), key, value);
}

// The entries that follow are inserted again, since a search stops at the first gap.
static void erase(trg_chunks *chunks, uint32_t word) {
    write_entry(chunks, word, 0, 0);
    for (;;) {
        word = chunks->table + (word - chunks->table + 2) % (2U << chunks->table_bits);
        const uint32_t key = chunks->words[word], value = chunks->words[word + 1];
        if (!value)
            return;
        write_entry(chunks, word, 0, 0);
        insert(chunks, key, value);
    }
}

static bool is_empty(const trg_chunks *chunks, uint32_t slot) {
    for (uint32_t i = 0; i < TRG_CHUNK_CELLS; i++)
        if (chunks->words[slot * TRG_CHUNK_CELLS + i])
            return false;
    return true;
}

void trg_chunks_sweep(trg_chunks *chunks) {
    if (chunks->chunk_count < 2 * chunks->swept_count + LEAST_TO_SWEEP)
        return;
    for (uint32_t word = chunks->table; word < chunks->table + (2U << chunks->table_bits); word += 2) {
        for (uint32_t value; (value = chunks->words[word + 1]) != 0 && is_empty(chunks, value - 1);) {
            erase(chunks, word);
            chunks->words[(value - 1) * TRG_CHUNK_CELLS] = chunks->free_slot;
            chunks->free_slot = value;
            chunks->chunk_count--;
        }
    }
    chunks->swept_count = chunks->chunk_count;
}

// The old table's slots stay unused: all of them together are smaller than the new one.
static throng_result grow_table(throng_context *context, trg_chunks *chunks) {
    const uint32_t old = chunks->table, old_words = 2U << chunks->table_bits,
                   slots = 2 * old_words / TRG_CHUNK_CELLS;
    TRG_TRY(reserve(context, chunks, chunks->slot_count + slots));
    chunks->table = chunks->slot_count * TRG_CHUNK_CELLS;
    chunks->table_bits++;
    chunks->slot_count += slots;
    for (uint32_t word = old; word < old + old_words; word += 2)
        if (chunks->words[word + 1])
            insert(chunks, chunks->words[word], chunks->words[word + 1]);
    return THRONG_OK;
}

throng_result trg_chunks_add(throng_context *context, trg_chunks *chunks, int32_t x, int32_t y) {
    if (4 * chunks->chunk_count >= 1U << chunks->table_bits)
        TRG_TRY(grow_table(context, chunks));
    if (!chunks->free_slot) {
        TRG_TRY(reserve(context, chunks, chunks->slot_count + 1));
        chunks->free_slot = ++chunks->slot_count;
    }
    const uint32_t link = (chunks->free_slot - 1) * TRG_CHUNK_CELLS;
    insert(chunks, key_of(x, y), chunks->free_slot);
    chunks->free_slot = chunks->words[link];
    trg_chunks_write(chunks, link, 0);
    chunks->chunk_count++;
    for (int axis = 0; axis < 2; axis++) {
        const int32_t cell = axis ? y : x, first = cell - (int32_t)((uint32_t)cell % TRG_CHUNK_SIDE);
        chunks->bounds[axis] = TRG_MIN(chunks->bounds[axis], first);
        chunks->bounds[2 + axis] = TRG_MAX(chunks->bounds[2 + axis], first + TRG_CHUNK_SIDE - 1);
    }
    return THRONG_OK;
}

throng_result trg_chunks_flush(throng_context *context, trg_chunks *chunks) {
    const size_t size = trg_allocation_size(chunks->words), zeroed = chunks->zeroed_bytes;
    if (zeroed < size) {
        TRG_TRY(trg_buffer_reserve(context, &chunks->mirror.buffer, TRG_USE_STORAGE, size, TRG_KEEP));
        TRG_TRY(trg_record_zero(context, (trg_span){chunks->mirror.buffer, zeroed, size - zeroed}));
        chunks->zeroed_bytes = size;
    }
    return trg_mirror_flush(context, &chunks->mirror, chunks->words, sizeof *chunks->words);
}

throng_result trg_chunks_survey(throng_context *context, trg_chunks *chunks, trg_span constants, trg_span art,
                                uint64_t version) {
    TRG_TRY(trg_buffer_reserve(context, &chunks->overview, TRG_USE_STORAGE,
                               chunks->zeroed_bytes / TRG_CHUNK_CELLS * TRG_OVERVIEW_WORDS, TRG_KEEP));
    const bool listed = chunks->overview_version == version;
    const uint32_t sizes[4] = {listed ? chunks->outdated.count : chunks->slot_count, listed};
    if (sizes[0] == 0)
        return THRONG_OK;
    trg_bindings bindings = {
        .constants = {constants},
        .storage = {trg_buffer_span(chunks->mirror.buffer), art, art, trg_buffer_span(chunks->overview)}};
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, sizes, sizeof sizes, &bindings.constants[1]));
    if (listed) {
        void *memory;
        TRG_TRY(trg_ring_allocate(context, TRG_USE_STORAGE, sizes[0] * sizeof(uint32_t), &bindings.storage[2],
                                  &memory));
        uint32_t *next = memory;
        for (uint32_t i = trg_dirty_next(&chunks->outdated, 0); i != TRG_DIRTY_END;
             i = trg_dirty_next(&chunks->outdated, i + 1))
            *next++ = i;
    }
    TRG_TRY(trg_record_dispatch(context, &overview_program, &bindings, sizes[0]));
    trg_dirty_clear(&chunks->outdated);
    chunks->overview_version = version;
    return THRONG_OK;
}
