// A radix sort with two dispatches a digit. A tile finds its places from the tallies of all bands and of the
// earlier tiles in its own, so there is no scan between the two, and no workgroup waits for another.
#include "gpu/sort.h"

#include "gpu/sort/sort_shared.h"

extern const throng_shader_stage trg_sort_tally_comp, trg_sort_scatter_comp, trg_sort_single_comp;

static const trg_program tally_program = {
    .name = "sort tally",
    .compute = &trg_sort_tally_comp,
    .constant_count = 1,
    .storage_count = 3,
    .storage_written = 1 << 2,
};
static const trg_program scatter_program = {
    .name = "sort scatter",
    .compute = &trg_sort_scatter_comp,
    .constant_count = 1,
    .storage_count = 6,
    .storage_written = 1 << 4 | 1 << 5,
};
static const trg_program single_program = {
    .name = "sort one tile",
    .compute = &trg_sort_single_comp,
    .constant_count = 1,
    .storage_count = 3,
    .storage_written = 1 << 1 | 1 << 2,
};

#define ROW_BYTES (TRG_SORT_DIGITS * sizeof(uint32_t))

static uint32_t tiles_of(size_t count) {
    return (uint32_t)((count + TRG_SORT_TILE - 1) / TRG_SORT_TILE);
}

// The least power of two whose square holds the tiles: neither a band's tiles nor the bands are more.
static uint32_t band_shift_of(uint32_t tiles) {
    uint32_t shift = 0;
    while (1U << 2 * shift < tiles)
        shift++;
    return shift;
}

void trg_sorter_release(throng_context *context, trg_sorter *sorter) {
    trg_buffer_release(context, sorter->keys);
    trg_buffer_release(context, sorter->values);
    trg_buffer_release(context, sorter->spare_keys);
    trg_buffer_release(context, sorter->spare_values);
    trg_buffer_release(context, sorter->tallies);
    *sorter = (trg_sorter){0};
}

static throng_result create_buffers(throng_context *context, trg_sorter *sorter, throng_memory_kind kind) {
    const size_t bytes = sorter->capacity * sizeof(uint32_t);
    const uint32_t tiles = tiles_of(sorter->capacity);
    const size_t rows = (TRG_SORT_PASSES << band_shift_of(tiles)) + tiles;
    TRG_TRY(trg_buffer_create(context, kind, TRG_USE_STORAGE | TRG_USE_VERTEX, bytes, &sorter->keys));
    TRG_TRY(trg_buffer_create(context, kind, TRG_USE_STORAGE | TRG_USE_VERTEX, bytes, &sorter->values));
    TRG_TRY(trg_buffer_create(context, kind, TRG_USE_STORAGE, bytes, &sorter->spare_keys));
    TRG_TRY(trg_buffer_create(context, kind, TRG_USE_STORAGE, bytes, &sorter->spare_values));
    return trg_buffer_create(context, kind, TRG_USE_STORAGE, rows * ROW_BYTES, &sorter->tallies);
}

throng_result trg_sorter_reserve(throng_context *context, trg_sorter *sorter, throng_memory_kind kind,
                                 size_t capacity) {
    if (capacity <= sorter->capacity)
        return THRONG_OK;
    const size_t limit = TRG_MIN(trg_context_max_storage_bytes(context), UINT32_MAX) / sizeof(uint32_t);
    if (capacity > limit)
        return TRG_REPORT(context, THRONG_ERROR_LIMIT,
                          "%zu things are to be sorted; this device's limit is %zu", capacity, limit);
    const size_t ample = (size_t)sorter->capacity + sorter->capacity / 2;
    trg_sorter grown = {.capacity = (uint32_t)TRG_MIN(TRG_MAX(capacity, ample), limit)};
    const throng_result result = create_buffers(context, &grown, kind);
    trg_sorter_release(context, result == THRONG_OK ? sorter : &grown);
    if (result == THRONG_OK)
        *sorter = grown;
    return result;
}

static throng_result sort_tiles(throng_context *context, const trg_sorter *sorter, trg_span counter,
                                trg_sort_constants constants) {
    const uint32_t tiles = tiles_of(constants.count[1]), band_shift = band_shift_of(tiles);
    const uint32_t band_rows = TRG_SORT_PASSES << band_shift;
    const trg_span keys[2] = {trg_buffer_span(sorter->keys), trg_buffer_span(sorter->spare_keys)};
    const trg_span values[2] = {trg_buffer_span(sorter->values), trg_buffer_span(sorter->spare_values)};
    TRG_TRY(trg_record_zero(context, (trg_span){sorter->tallies, 0, band_rows * ROW_BYTES}));
    for (uint32_t pass = 0; pass < TRG_SORT_PASSES; pass++) {
        const uint32_t from = pass % 2, to = 1 - from;
        trg_bindings bindings = {.storage = {counter, keys[from], trg_buffer_span(sorter->tallies),
                                             values[from], keys[to], values[to]}};
        constants.pass[0] = pass * TRG_SORT_DIGIT_BITS;
        constants.pass[1] = band_shift;
        constants.pass[2] = pass << band_shift;
        constants.pass[3] = band_rows;
        TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, &constants, sizeof constants, bindings.constants));
        TRG_TRY(trg_record_dispatch(context, &tally_program, &bindings, tiles));
        TRG_TRY(trg_record_dispatch(context, &scatter_program, &bindings, tiles));
    }
    return THRONG_OK;
}

// The count is the counter's word, held between `least` and `most`.
static throng_result sort(throng_context *context, const trg_sorter *sorter, uint32_t least, uint32_t most,
                          trg_span counter, uint32_t word) {
    if (most > sorter->capacity)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "%u pairs are to be sorted in room for %u", most,
                          sorter->capacity);
    if (most < 2)
        return THRONG_OK;
    const trg_sort_constants constants = {.count = {least, most, word}};
    if (most > TRG_SORT_TILE)
        return sort_tiles(context, sorter, counter, constants);
    trg_bindings bindings = {
        .storage = {counter, trg_buffer_span(sorter->keys), trg_buffer_span(sorter->values)}};
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, &constants, sizeof constants, bindings.constants));
    return trg_record_dispatch(context, &single_program, &bindings, 1);
}

throng_result trg_record_sort(throng_context *context, const trg_sorter *sorter, uint32_t count) {
    // Any word serves as the counter.
    return sort(context, sorter, count, count, trg_buffer_span(sorter->keys), 0);
}

throng_result trg_record_counted_sort(throng_context *context, const trg_sorter *sorter, uint32_t most,
                                      trg_span counter, uint32_t word) {
    if (word >= counter.size / sizeof(uint32_t))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "a sort's count is word %u of %zu", word,
                          counter.size / sizeof(uint32_t));
    return sort(context, sorter, 0, most, counter, word);
}
