#include "draw/sorting/sorting.h"

#include <string.h>

#include "gpu/upload.h"

extern const throng_shader_stage trg_arrange_comp, trg_depth_keys_comp;

enum {
    THREADS = 256
};

static const trg_program arrange_program = {"arrange", .compute = &trg_arrange_comp, .constant_count = 1,
                                            .storage_count = 3, .storage_written = 1 << 2};
static const trg_program keys_program = {"depth keys", .compute = &trg_depth_keys_comp, .constant_count = 1,
                                         .storage_count = 3, .storage_written = 1 << 1 | 1 << 2};

throng_result trg_arrange(throng_context *context, const trg_paged *items, trg_span order, uint32_t first,
                          trg_span to) {
    const uint32_t words = (uint32_t)(to.size / sizeof(uint32_t));
    for (uint32_t page = 0; trg_paged_count(items, page) > 0; page++) {
        const uint32_t constants[8] = {items->item_bytes / sizeof(uint32_t), words, page * items->page_items,
                                       items->page_items, first};
        trg_bindings bindings = {.storage = {order, trg_paged_span(items, page), to}};
        TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, constants, sizeof constants, bindings.constants));
        TRG_TRY(trg_record_dispatch(context, &arrange_program, &bindings,
                                    (uint32_t)trg_divide_up(words, THREADS)));
    }
    return THRONG_OK;
}

throng_result trg_sort_by_depth(throng_context *context, const trg_paged *items) {
    trg_canvas *canvas = trg_canvas_of(context);
    trg_sorter *sorter = &canvas->sorter;
    TRG_TRY(trg_sorter_reserve(context, sorter, THRONG_MEMORY_INSTANCES, items->count));
    TRG_TRY(trg_continue_pass(context, "canvas"));
    struct {
        trg_vec4 origin, backward;
        trg_uvec4 items;
    } constants = {.items = {items->item_bytes / sizeof(trg_vec4)}};
    memcpy(constants.origin, canvas->space.origin, sizeof canvas->space.origin);
    memcpy(constants.backward, canvas->space.backward, sizeof canvas->space.backward);
    for (uint32_t page = 0; trg_paged_count(items, page) > 0; page++) {
        constants.items[1] = page * items->page_items;
        constants.items[2] = trg_paged_count(items, page);
        trg_bindings bindings = {.storage = {trg_paged_span(items, page), trg_buffer_span(sorter->keys),
                                             trg_buffer_span(sorter->values)}};
        TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, &constants, sizeof constants, bindings.constants));
        TRG_TRY(trg_record_dispatch(context, &keys_program, &bindings,
                                    (uint32_t)trg_divide_up(constants.items[2], THREADS)));
    }
    return trg_record_sort(context, sorter, items->count);
}

throng_result trg_page_by_depth(throng_context *context, const trg_paged *items, uint32_t page,
                                uint32_t column, trg_span *sorted) {
    trg_canvas *canvas = trg_canvas_of(context);
    const size_t size = trg_paged_span(items, page).size;
    TRG_TRY(trg_buffer_reserve_ample(context, &canvas->sorted[column], TRG_USE_STORAGE, size, TRG_DISCARD));
    *sorted = (trg_span){canvas->sorted[column], 0, size};
    return trg_arrange(context, items, trg_buffer_span(canvas->sorter.values), page * items->page_items,
                       *sorted);
}
