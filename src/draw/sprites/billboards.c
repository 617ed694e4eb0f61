#include "draw/sprites/billboards.h"

#include "draw/sorting/sorting.h"
#include "gpu/upload.h"

extern const throng_shader_stage trg_sprite_unpack_comp;

static const trg_program unpack_program = {"unpack sprites", .compute = &trg_sprite_unpack_comp,
                                           .constant_count = 2, .storage_count = 2,
                                           .storage_written = 1 << 1};

typedef struct billboard_page {
    trg_buffer *columns[TRG_SPRITE_COLUMNS];
} billboard_page;

typedef struct billboards {
    trg_texture *texture; // NULL while none gather
    uint32_t count, page_items, strides[TRG_SPRITE_COLUMNS];
    bool resuming; // what is deferred must not draw yet
    billboard_page *pages;
    uint32_t page_count;
} billboards;

static void destroy(throng_context *context, void *state) {
    billboards *gathered = state;
    trg_heap *heap = trg_context_heap(context, THRONG_MEMORY_OTHER);
    for (uint32_t page = 0; page < gathered->page_count; page++)
        for (int column = 0; column < TRG_SPRITE_COLUMNS; column++)
            trg_buffer_release(context, gathered->pages[page].columns[column]);
    trg_texture_release(context, gathered->texture);
    trg_free(heap, gathered->pages);
    trg_free(heap, gathered);
}

static billboards *billboards_of(throng_context *context) {
    return trg_canvas_of(context)->billboards.state;
}

static void forget(throng_context *context, billboards *gathered) {
    trg_texture_release(context, gathered->texture);
    gathered->texture = NULL;
    gathered->count = 0;
}

static throng_result draw_sorted(throng_context *context, const billboards *gathered) {
    trg_canvas_view view;
    TRG_TRY(trg_canvas_view_now(context, &view));
    trg_paged columns[TRG_SPRITE_COLUMNS];
    for (int i = 0; i < TRG_SPRITE_COLUMNS; i++)
        columns[i] = (trg_paged){gathered->count, gathered->page_items, gathered->strides[i],
                                 &gathered->pages->columns[i], sizeof *gathered->pages};
    TRG_TRY(trg_sort_by_depth(context, &columns[TRG_SPRITE_RECORDS]));
    for (uint32_t page = 0; trg_paged_count(columns, page) > 0; page++) {
        trg_sprite_draw draw = {{.items = {TRG_SPRITES_IN_ORDER, trg_paged_count(columns, page)}},
                                gathered->texture};
        trg_span *sorted[TRG_SPRITE_COLUMNS] = {&draw.records, &draw.attributes};
        for (uint32_t i = 0; i < TRG_SPRITE_COLUMNS && gathered->strides[i] > 0; i++)
            TRG_TRY(trg_page_by_depth(context, &columns[i], page, i, sorted[i]));
        TRG_TRY(trg_sprite_record_draw(context, &view, &draw));
    }
    return THRONG_OK;
}

static throng_result finish(throng_context *context) {
    billboards *gathered = billboards_of(context);
    if (gathered->resuming)
        return THRONG_OK;
    const throng_result result = gathered->count > 0 ? draw_sorted(context, gathered) : THRONG_OK;
    forget(context, gathered);
    return result;
}

void trg_billboards_defer(throng_context *context) {
    trg_defer(context, finish);
}

throng_result trg_billboards_resume(throng_context *context, trg_texture *texture, size_t more) {
    trg_canvas *canvas = trg_canvas_of(context);
    billboards *gathered = billboards_of(context);
    if (!gathered) {
        gathered = trg_allocate_zeroed(trg_context_heap(context, THRONG_MEMORY_OTHER), 1, sizeof *gathered);
        if (!gathered)
            return TRG_REPORT(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for billboards");
        canvas->billboards = (trg_attachment){gathered, destroy};
    }
    gathered->resuming = gathered->texture == texture;
    throng_result result = trg_record_deferred(context);
    gathered->resuming = false;
    throng_rect viewport;
    if (result == THRONG_OK)
        result = trg_viewport_to_draw(context, &viewport);
    if (result == THRONG_OK)
        result = trg_sorter_reserve(context, &canvas->sorter, THRONG_MEMORY_INSTANCES,
                                    TRG_MIN(more, SIZE_MAX - gathered->count) + gathered->count);
    if (result != THRONG_OK) {
        trg_billboards_defer(context);
    } else if (!gathered->texture) {
        gathered->texture = trg_texture_retain(texture);
        uint32_t *strides = gathered->strides;
        strides[TRG_SPRITE_RECORDS] = sizeof(trg_sprite_record);
        strides[TRG_SPRITE_ATTRIBUTES] = trg_shading_attribute_bytes(canvas);
        gathered->page_items = (uint32_t)(TRG_MIN(trg_context_max_storage_bytes(context), 1U << 27) /
                                          TRG_MAX(strides[0], strides[1]));
    }
    return result;
}

uint32_t trg_billboards_room(throng_context *context) {
    const billboards *gathered = billboards_of(context);
    return gathered->page_items - gathered->count % gathered->page_items;
}

void trg_billboards_drop(throng_context *context, uint32_t count) {
    billboards_of(context)->count -= count;
}

// Makes room for `count` more in the last page, and stores their attributes, or zeros. Gives their records'
// place.
static throng_result extend(throng_context *context, billboards *gathered, uint32_t count,
                            trg_span attributes, trg_span *records) {
    const uint32_t page = gathered->count / gathered->page_items;
    const size_t first = gathered->count % gathered->page_items;
    if (!TRG_RESERVE(trg_context_heap(context, THRONG_MEMORY_OTHER), gathered->pages, (size_t)page + 1))
        return TRG_REPORT(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for a page of billboards");
    if (page == gathered->page_count)
        gathered->pages[gathered->page_count++] = (billboard_page){0};
    trg_span places[TRG_SPRITE_COLUMNS] = {0};
    for (int i = 0; i < TRG_SPRITE_COLUMNS && gathered->strides[i] > 0; i++) {
        trg_buffer **buffer = &gathered->pages[page].columns[i];
        const size_t stride = gathered->strides[i];
        TRG_TRY(trg_buffer_reserve_ample(context, buffer, TRG_USE_STORAGE, (first + count) * stride,
                                         first > 0 ? TRG_KEEP : TRG_DISCARD));
        places[i] = (trg_span){*buffer, first * stride, count * stride};
    }
    *records = places[TRG_SPRITE_RECORDS];
    const trg_span to = places[TRG_SPRITE_ATTRIBUTES];
    if (!to.buffer)
        return THRONG_OK;
    return attributes.buffer ? trg_record_copy(context, to, attributes) : trg_record_zero(context, to);
}

throng_result trg_billboards_add_arrays(throng_context *context, trg_sprite_draw *sprites) {
    billboards *gathered = billboards_of(context);
    trg_sprite_constants *constants = &sprites->constants;
    const uint32_t count = constants->items[1];
    trg_span to = {0};
    TRG_TRY(extend(context, gathered, count, sprites->attributes, &to));
    const trg_uvec4 place = {gathered->count % gathered->page_items};
    trg_texture_size(sprites->texture, &constants->image[0], &constants->image[1]);
    trg_bindings bindings = {.storage = {sprites->words, {to.buffer, 0, to.offset + to.size}}};
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, constants, sizeof *constants, &bindings.constants[0]));
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, place, sizeof place, &bindings.constants[1]));
    TRG_TRY(trg_record_dispatch(context, &unpack_program, &bindings,
                                (uint32_t)trg_divide_up(count, TRG_SPRITE_THREADS)));
    gathered->count += count;
    return THRONG_OK;
}

static throng_result add_records(throng_context *context, billboards *gathered, trg_span records,
                                 uint32_t count) {
    while (count > 0) {
        const uint32_t room = trg_billboards_room(context), taken = TRG_MIN(count, room);
        trg_span to = {0};
        TRG_TRY(extend(context, gathered, taken, (trg_span){0}, &to));
        TRG_TRY(trg_record_copy(context, to, (trg_span){records.buffer, records.offset, to.size}));
        records.offset += to.size;
        gathered->count += taken;
        count -= taken;
    }
    return THRONG_OK;
}

throng_result trg_billboards_end_run(throng_context *context, trg_span records, uint32_t count) {
    billboards *gathered = billboards_of(context);
    const bool alone = count == 1 && gathered->count == 0 && !gathered->resuming;
    const throng_result result = alone ? trg_sprite_draw_records(context, records, count, gathered->texture)
                                       : add_records(context, gathered, records, count);
    if (result == THRONG_OK)
        return finish(context);
    forget(context, gathered);
    return result;
}
