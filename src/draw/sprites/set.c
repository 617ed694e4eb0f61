// The life of a set, and its memory.
#include "draw/sprites/set.h"

#include "base/handles.h"
#include "draw/canvas.h"

enum {
    MOST_SPRITES = 1 << 30,
    MOST_ATTRIBUTE_BYTES = 256,
    LARGEST_PAGE_SHIFT = 20,
    SMALLEST_PAGE = 64,
};

static void free_set(void *object) {
    throng_sprite_set *set = object;
    throng_context *context = set->context;
    for (uint32_t i = 0; i < set->page_count; i++) {
        trg_sprite_page *page = &set->pages[i];
        trg_free(set->heap, page->moves);
        for (uint32_t column = 0; column < set->column_count; column++) {
            trg_free(set->heap, page->values[column]);
            trg_mirror_free(context, &page->mirrors[column]);
            trg_buffer_release(context, page->arranged[column]);
        }
    }
    trg_buffer_release(context, set->order);
    trg_buffer_release(context, set->marks);
    trg_buffer_release(context, set->list);
    trg_texture_release(context, set->texture);
    trg_free(set->heap, set->pages);
    trg_free(set->heap, set->owners);
    trg_free(set->heap, set->names);
    trg_free(set->heap, set);
}

static throng_result check_desc(throng_context *context, const throng_sprite_set_desc *desc) {
    if ((unsigned)desc->order > THRONG_ORDER_Y)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "there is no sprite order %d", (int)desc->order);
    if (desc->attribute_bytes % 4 != 0 || desc->attribute_bytes > MOST_ATTRIBUTE_BYTES)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "attribute_bytes is %u, not a multiple of 4 up to %d", desc->attribute_bytes,
                          MOST_ATTRIBUTE_BYTES);
    return THRONG_OK;
}

throng_sprite_set *throng_sprite_set_create(throng_context *context, const throng_sprite_set_desc *desc) {
    const throng_sprite_set_desc wanted = desc ? *desc : (throng_sprite_set_desc){0};
    trg_canvas *canvas = trg_canvas_of(context);
    trg_texture *texture;
    if (!canvas || check_desc(context, &wanted) != THRONG_OK ||
        trg_texture_acquire(context, wanted.texture, &texture) != THRONG_OK)
        return NULL;
    trg_heap *heap = trg_context_heap(context, THRONG_MEMORY_INSTANCES);
    throng_sprite_set *set = trg_allocate(heap, 1, sizeof *set);
    if (!set) {
        trg_texture_release(context, texture);
        trg_report_new(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for a set of sprites");
        return NULL;
    }
    *set = (throng_sprite_set){.context = context,
                               .heap = heap,
                               .texture = texture,
                               .order_by = wanted.order,
                               .column_count = wanted.attribute_bytes ? 2 : 1,
                               .strides = {sizeof(trg_sprite_record), wanted.attribute_bytes},
                               .page_shift = LARGEST_PAGE_SHIFT,
                               .free_name = TRG_NO_SPRITE,
                               .first_generation = 2 * trg_first_generation(set)};
    while (TRG_MAX(sizeof(trg_sprite_record), wanted.attribute_bytes) << set->page_shift >
           trg_context_max_storage_bytes(context))
        set->page_shift--;
    trg_canvas_own(canvas, &set->owned, free_set);
    return set;
}

void throng_sprite_set_destroy(throng_sprite_set *set) {
    if (set)
        trg_owned_destroy(&set->owned);
}

size_t throng_sprite_set_count(const throng_sprite_set *set) {
    return set ? set->count : 0;
}

// By doubling, which never passes a whole page.
static bool grow_page(throng_sprite_set *set, trg_sprite_page *page, uint32_t slots) {
    if (slots <= page->capacity)
        return true;
    uint32_t capacity = SMALLEST_PAGE;
    while (capacity < slots)
        capacity *= 2;
    for (uint32_t column = 0; column < set->column_count; column++)
        if (!trg_reserve(set->heap, &page->values[column], capacity, set->strides[column]) ||
            !trg_dirty_reserve(&page->mirrors[column].dirty, set->heap, capacity))
            return false;
    if (!TRG_RESERVE(set->heap, page->moves, capacity / TRG_SLOTS_PER_MOVE))
        return false;
    page->capacity = capacity;
    return true;
}

static bool grow(throng_sprite_set *set, uint32_t more) {
    const uint32_t slots = set->slot_count + more, page_slots = trg_sprite_page_slots(set);
    const uint32_t pages = (uint32_t)trg_divide_up(slots, page_slots);
    if (!TRG_RESERVE(set->heap, set->pages, pages) || !TRG_RESERVE(set->heap, set->owners, slots) ||
        !TRG_RESERVE(set->heap, set->names, (size_t)set->count + more))
        return false;
    while (set->page_count < pages)
        set->pages[set->page_count++] = (trg_sprite_page){0};
    for (uint32_t i = set->slot_count >> set->page_shift; i < pages; i++)
        if (!grow_page(set, &set->pages[i], TRG_MIN(slots - i * page_slots, page_slots)))
            return false;
    return true;
}

throng_result trg_sprite_set_reserve(throng_sprite_set *set, size_t more) {
    if (more > MOST_SPRITES - set->count)
        return TRG_REPORT(set->context, THRONG_ERROR_LIMIT,
                          "%zu more sprites would pass the %d that a set holds", more, MOST_SPRITES);
    if (!grow(set, (uint32_t)more))
        return TRG_REPORT(set->context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for %zu more sprites", more);
    return THRONG_OK;
}
