#include "scene/store/store.h"

enum {
    LARGEST_PAGE_SHIFT = 21,
    SMALLEST_CAPACITY = 64,
};

_Static_assert((int)LARGEST_PAGE_SHIFT <= (int)TRG_SLOT_BITS, "a slot number fits beside its key");

void trg_store_init(trg_store *store, trg_heap *heap, size_t page_bytes, uint32_t attribute_bytes) {
    *store = (trg_store){.heap = heap,
                         .page_shift = LARGEST_PAGE_SHIFT,
                         .attribute_bytes = attribute_bytes,
                         .first_free = TRG_NONE,
                         .first_generation = trg_first_generation(store)};
    store->era = store->newest_generation = store->first_generation;
    while (TRG_MAX(sizeof(trg_affine), attribute_bytes) << store->page_shift > page_bytes)
        store->page_shift--;
}

void trg_store_free(trg_store *store, throng_context *context) {
    for (uint32_t i = 0; i < store->page_count; i++)
        trg_page_free(&store->pages[i], context);
    trg_free(store->heap, store->pages);
}

bool trg_store_reserve(trg_store *store, uint32_t extra) {
    const uint32_t needed = store->count + extra, page_size = 1U << store->page_shift;
    // Growing by an eighth keeps appends linear, and the slack within the memory promised for an instance.
    const uint32_t wanted = TRG_MAX(needed, store->capacity + store->capacity / 8 + SMALLEST_CAPACITY);
    while (store->capacity < needed) {
        const uint32_t index = store->capacity >> store->page_shift, first = index << store->page_shift;
        if (index == store->page_count) {
            if (!TRG_RESERVE(store->heap, store->pages, (size_t)index + 1))
                return false;
            trg_page_init(&store->pages[store->page_count++], store->heap, store->attribute_bytes);
            store->pages[index].extras = store->extras;
        }
        if (!trg_page_reserve(&store->pages[index], TRG_MIN(wanted - first, page_size)))
            return false;
        store->capacity = first + store->pages[index].slot_capacity;
    }
    return true;
}

bool trg_store_open_extra(trg_store *store, trg_extra which) {
    for (uint32_t i = 0; i < store->page_count; i++)
        if (!trg_page_open_extra(&store->pages[i], which))
            return false;
    store->extras |= 1U << which;
    return true;
}

throng_instance trg_store_take(trg_store *store, uint32_t model) {
    const bool fresh = store->first_free == TRG_NONE;
    const uint32_t index = fresh ? store->slot_count++ : store->first_free;
    const trg_place place = trg_store_place(store, (throng_instance){trg_handle_make(index, 0)});
    trg_slot *slot = &place.page->slots[place.slot];
    if (fresh)
        place.page->slot_count++;
    else
        store->first_free = slot->entry;
    *slot = (trg_slot){fresh ? store->first_generation : slot->generation, TRG_NONE, (uint16_t)model,
                       TRG_SLOT_LIVE};
    trg_dirty_mark(&place.page->unplaced, place.slot);
    if (place.page->extras)
        trg_page_clear_extras(place.page, place.slot);
    store->count++;
    return (throng_instance){trg_handle_make(index, slot->generation)};
}

throng_result trg_store_upload_early(trg_store *store, throng_context *context, throng_instance first,
                                     size_t most, trg_affine **memory, size_t *count) {
    const trg_place start = trg_store_place(store, first);
    const uint32_t slots = (uint32_t)TRG_MIN(most, start.page->slot_count - start.slot);
    const trg_span to = {start.page->gpu_transforms.buffer, start.slot * sizeof(trg_affine),
                         slots * sizeof(trg_affine)};
    // However often the scene is set between commits, the ring holds no more than one page's commit would.
    size_t total = slots;
    for (uint32_t i = 0; i < store->page_count; i++)
        total += store->pages[i].uploaded_early;
    *count = 0;
    if (total > store->pages[0].slot_count || to.offset + to.size > trg_buffer_span(to.buffer).size)
        return THRONG_OK;
    void *mapped;
    TRG_TRY(trg_continue_pass(context, "upload"));
    TRG_TRY(trg_record_upload(context, to, &mapped));
    start.page->uploaded_early += slots;
    *memory = mapped;
    *count = slots;
    return THRONG_OK;
}

// Generations wrap.
static bool is_since(const trg_store *store, uint32_t generation, uint32_t era) {
    return generation - era <= store->newest_generation - era;
}

void trg_store_give_back(trg_store *store, throng_instance instance) {
    const trg_place place = trg_store_place(store, instance);
    trg_slot *slot = &place.page->slots[place.slot];
    trg_page_withdraw(place.page, place.slot);
    const uint32_t next = is_since(store, slot->generation, store->era) ? slot->generation + 1 : store->era;
    store->newest_generation += slot->generation == store->newest_generation;
    *slot = (trg_slot){.generation = next, .entry = store->first_free};
    store->first_free = trg_handle_index(instance.id);
    store->count--;
}

uint32_t trg_store_begin_era(trg_store *store) {
    store->era = ++store->newest_generation;
    return store->era;
}

throng_instance trg_store_survivor(const trg_store *store, uint32_t index, uint32_t era) {
    const trg_place place = trg_store_place(store, (throng_instance){trg_handle_make(index, 0)});
    const uint32_t generation = place.page->slots[place.slot].generation;
    return (throng_instance){is_since(store, generation, era) ? 0 : trg_handle_make(index, generation)};
}
