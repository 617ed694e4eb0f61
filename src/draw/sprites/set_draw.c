// Drawing a set: upload what changed, arrange it if it is sorted, then cull and draw each page.
#include <math.h>

#include "base/clock.h"
#include "draw/sorting/sorting.h"
#include "draw/sprites/set.h"

extern const throng_shader_stage trg_sprite_mark_comp, trg_sprite_list_comp, trg_sprite_keys_comp;

enum {
    KEY_THREADS = 256
};

static const trg_program mark_program = {"mark sprites", .compute = &trg_sprite_mark_comp,
                                         .constant_count = 1, .storage_count = 2, .storage_written = 1 << 1};
static const trg_program list_program = {"list sprites", .compute = &trg_sprite_list_comp,
                                         .constant_count = 1, .storage_count = 2, .storage_written = 1 << 1};
static const trg_program keys_program = {"sprite keys", .compute = &trg_sprite_keys_comp, .constant_count = 1,
                                         .storage_count = 3, .storage_written = 3 << 1};

static throng_result upload_moves(throng_sprite_set *set, trg_sprite_page *page) {
    if (page->move_count == 0)
        return THRONG_OK;
    set->arranged = false;
    trg_buffer **records = &page->mirrors[TRG_SPRITE_RECORDS].buffer;
    TRG_TRY(trg_buffer_reserve(set->context, records, TRG_USE_STORAGE,
                               trg_allocation_size(page->values[TRG_SPRITE_RECORDS]), TRG_KEEP));
    TRG_TRY(trg_upload_scattered(set->context, trg_buffer_span(*records), page->values[TRG_SPRITE_RECORDS],
                                 2 * sizeof(float), page->moves, page->move_count));
    page->move_count = 0;
    return THRONG_OK;
}

static throng_result upload_changes(throng_sprite_set *set) {
    for (uint32_t i = 0; i << set->page_shift < set->slot_count; i++) {
        trg_sprite_page *page = &set->pages[i];
        TRG_TRY(upload_moves(set, page));
        for (uint32_t column = 0; column < set->column_count; column++) {
            if (page->mirrors[column].dirty.count == 0)
                continue;
            set->arranged = false;
            TRG_TRY(trg_mirror_flush(set->context, &page->mirrors[column], page->values[column],
                                     set->strides[column]));
        }
    }
    return THRONG_OK;
}

static trg_paged slots_of(const throng_sprite_set *set, uint32_t column) {
    return (trg_paged){set->slot_count, trg_sprite_page_slots(set), set->strides[column],
                       &set->pages->mirrors[column].buffer, sizeof *set->pages};
}

// In the set's own order.
static trg_paged column_of(const throng_sprite_set *set, uint32_t column) {
    trg_paged items = slots_of(set, column);
    if (set->order_by != THRONG_ORDER_ADDED)
        items.first_page = &set->pages->arranged[column];
    return items;
}

static throng_result sort_by(throng_sprite_set *set, const trg_sorter *sorter, throng_sprite_order key) {
    const trg_paged records = slots_of(set, TRG_SPRITE_RECORDS);
    for (uint32_t i = 0; trg_paged_count(&records, i) > 0; i++) {
        const uint32_t constants[8] = {records.count, i * records.page_items, records.page_items,
                                       key == THRONG_ORDER_Y ? UINT32_MAX : 0,
                                       key == set->order_by ? UINT32_MAX : 0};
        trg_bindings bindings = {.storage = {trg_paged_span(&records, i), trg_buffer_span(sorter->keys),
                                             trg_buffer_span(sorter->values)}};
        TRG_TRY(
            trg_ring_push(set->context, TRG_USE_CONSTANT, constants, sizeof constants, bindings.constants));
        TRG_TRY(trg_record_dispatch(set->context, &keys_program, &bindings,
                                    (uint32_t)trg_divide_up(records.count, KEY_THREADS)));
    }
    return trg_record_sort(set->context, sorter, records.count);
}

// The sort is stable, so the key that counts most comes last.
static throng_result sort(throng_sprite_set *set) {
    trg_sorter *sorter = &trg_canvas_of(set->context)->sorter;
    const size_t bytes = set->slot_count * sizeof(uint32_t);
    set->arranged = false;
    TRG_TRY(trg_sorter_reserve(set->context, sorter, THRONG_MEMORY_INSTANCES, set->slot_count));
    TRG_TRY(trg_buffer_reserve_ample(set->context, &set->order, TRG_USE_STORAGE, bytes, TRG_DISCARD));
    if (set->order_by == THRONG_ORDER_Y)
        TRG_TRY(sort_by(set, sorter, THRONG_ORDER_Y));
    TRG_TRY(sort_by(set, sorter, THRONG_ORDER_LAYER));
    TRG_TRY(trg_record_copy(set->context, (trg_span){set->order, 0, bytes},
                            (trg_span){sorter->values, 0, bytes}));
    set->sorted = true;
    return THRONG_OK;
}

static throng_result arrange(throng_sprite_set *set) {
    if (!set->sorted)
        TRG_TRY(sort(set));
    for (uint32_t column = 0; !set->arranged && column < set->column_count; column++) {
        const trg_paged slots = slots_of(set, column), arranged = column_of(set, column);
        for (uint32_t i = 0; trg_paged_count(&slots, i) > 0; i++) {
            trg_sprite_page *page = &set->pages[i];
            TRG_TRY(trg_buffer_reserve(set->context, &page->arranged[column], TRG_USE_STORAGE,
                                       (size_t)page->capacity * set->strides[column], TRG_DISCARD));
            TRG_TRY(trg_arrange(set->context, &slots, trg_buffer_span(set->order), i * slots.page_items,
                                trg_paged_span(&arranged, i)));
        }
    }
    set->arranged = true;
    return THRONG_OK;
}

// The four sides of the scissor, as planes that face inward.
static void find_planes(const trg_canvas_view *view, trg_vec4 planes[4]) {
    const throng_rect viewport = view->target.viewport, scissor = view->scissor;
    const double left = scissor.x - viewport.x, top = scissor.y - viewport.y;
    const double edges[4] = {2 * left / viewport.width - 1, 2 * (left + scissor.width) / viewport.width - 1,
                             1 - 2 * (top + scissor.height) / viewport.height, 1 - 2 * top / viewport.height};
    const float *m = view->constants.to_clip;
    for (int side = 0; side < 4; side++) {
        double plane[4];
        for (int i = 0; i < 4; i++)
            plane[i] = (m[4 * i + side / 2] - edges[side] * m[4 * i + 3]) * (side % 2 ? -1 : 1);
        const double length = sqrt(plane[0] * plane[0] + plane[1] * plane[1] + plane[2] * plane[2]);
        for (int i = 0; i < 4; i++)
            planes[side][i] = (float)(plane[i] / length);
    }
}

static throng_result cull(throng_sprite_set *set, const trg_canvas_view *view, trg_span records,
                          uint32_t count) {
    throng_context *context = set->context;
    const trg_shading *shading = trg_canvas_of(context)->shading;
    const float *origin = view->constants.origin;
    trg_sprite_cull_constants constants = {
        .origin = {origin[0], origin[1], origin[2], shading ? shading->margin : 0},
        .sizes = {0, 0, count, origin[3] != 0}};
    trg_texture_size(set->texture, &constants.sizes[0], &constants.sizes[1]);
    find_planes(view, constants.planes);
    const size_t most = set->pages[0].capacity, group_sprites = 32 * TRG_SPRITE_THREADS;
    TRG_TRY(trg_buffer_reserve(
        context, &set->marks, TRG_USE_STORAGE,
        trg_divide_up(most, group_sprites) * (TRG_SPRITE_THREADS + 1) * sizeof(uint32_t), TRG_DISCARD));
    TRG_TRY(trg_buffer_reserve(context, &set->list, TRG_USE_STORAGE | TRG_USE_INDIRECT,
                               (TRG_SPRITE_LIST_FIRST + most) * sizeof(uint32_t), TRG_DISCARD));
    const uint32_t groups = (uint32_t)trg_divide_up(count, group_sprites);
    trg_bindings bindings = {.storage = {records, trg_buffer_span(set->marks)}};
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, &constants, sizeof constants, &bindings.constants[0]));
    TRG_TRY(trg_record_dispatch(context, &mark_program, &bindings, groups));
    bindings.storage[0] = bindings.storage[1];
    bindings.storage[1] = trg_buffer_span(set->list);
    return trg_record_dispatch(context, &list_program, &bindings, groups);
}

static throng_result draw_set(throng_sprite_set *set, const trg_canvas_view *view) {
    TRG_TRY(upload_changes(set));
    if (set->slot_count == 0)
        return THRONG_OK;
    if (set->order_by != THRONG_ORDER_ADDED)
        TRG_TRY(arrange(set));
    const trg_paged records = column_of(set, TRG_SPRITE_RECORDS);
    const bool by_depth = trg_sorts_by_depth(trg_canvas_of(set->context));
    if (by_depth)
        TRG_TRY(trg_sort_by_depth(set->context, &records));
    for (uint32_t i = 0; trg_paged_count(&records, i) > 0; i++) {
        const uint32_t count = trg_paged_count(&records, i);
        trg_span columns[TRG_SPRITE_COLUMNS] = {0};
        for (uint32_t column = 0; column < set->column_count; column++) {
            const trg_paged items = column_of(set, column);
            columns[column] = trg_paged_span(&items, i);
            if (by_depth)
                TRG_TRY(trg_page_by_depth(set->context, &items, i, column, &columns[column]));
        }
        TRG_TRY(cull(set, view, columns[TRG_SPRITE_RECORDS], count));
        trg_sprite_draw draw = {{.items = {TRG_SPRITES_LISTED, count}},
                                set->texture,
                                columns[TRG_SPRITE_RECORDS],
                                trg_buffer_span(set->list),
                                columns[TRG_SPRITE_ATTRIBUTES]};
        TRG_TRY(trg_sprite_record_draw(set->context, view, &draw));
    }
    return THRONG_OK;
}

throng_result throng_sprite_set_draw(throng_sprite_set *set) {
    if (!set)
        return THRONG_ERROR_ARGUMENT;
    const double start = trg_now_ms();
    const uint32_t held = set->strides[TRG_SPRITE_ATTRIBUTES],
                   read = trg_shading_attribute_bytes(trg_canvas_of(set->context));
    if (held && read && held != read)
        return TRG_REPORT(set->context, THRONG_ERROR_ARGUMENT,
                          "the shading reads %u bytes of attributes, and the set's attribute_bytes is %u",
                          read, held);
    trg_canvas_view view;
    TRG_TRY(trg_canvas_view_now(set->context, &view));
    if (view.scissor.width > 0 && view.scissor.height > 0)
        TRG_TRY(draw_set(set, &view));
    throng_stats *stats = trg_recording_stats(set->context);
    stats->instances += set->count;
    stats->cpu_ms += trg_now_ms() - start;
    return THRONG_OK;
}
