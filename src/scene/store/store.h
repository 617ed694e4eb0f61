// A scene's instances: pages of slots, and the handles that name them.
#ifndef TRG_SCENE_STORE_STORE_H
#define TRG_SCENE_STORE_STORE_H

#include <string.h>
#include <throng/scene.h>

#include "base/handles.h"
#include "scene/store/page.h"

typedef struct trg_store {
    trg_heap *heap;
    trg_page *pages;
    uint32_t page_count, page_shift; // a page holds 1 << page_shift slots
    uint32_t slot_count, capacity;   // of all pages together
    uint32_t count;                  // instances
    uint32_t attribute_bytes;
    uint32_t extras; // as in trg_page
    uint32_t first_free;
    uint32_t first_generation;
    uint32_t era, newest_generation; // slots given back in this era have generations from one to the other
} trg_store;

// Where an instance is.
typedef struct trg_place {
    trg_page *page;
    uint32_t slot;
} trg_place;

// `page_bytes` is the most that one of a page's arrays may take.
void trg_store_init(trg_store *store, trg_heap *heap, size_t page_bytes, uint32_t attribute_bytes);
void trg_store_free(trg_store *store, throng_context *context);

// Makes room for `extra` more instances, which keeps the store within THRONG_MAX_INSTANCES.
bool trg_store_reserve(trg_store *store, uint32_t extra);

// Gives every page, later ones too, that array. Whoever writes an element marks it in the mirror.
bool trg_store_open_extra(trg_store *store, trg_extra which);

// Takes a slot from the room reserved, for an instance that is shown and waits for an entry.
throng_instance trg_store_take(trg_store *store, uint32_t model);
void trg_store_give_back(trg_store *store, throng_instance instance);

// Transforms that are written to the upload ring as they are set need not be read back from memory for the
// commit. This records such an upload for up to `most` slots from that of `first` on, to the end of its page.
// The caller fills all `*count` of them, which may be none, and marks them as unsettled in place of dirty.
throng_result trg_store_upload_early(trg_store *store, throng_context *context, throng_instance first,
                                     size_t most, trg_affine **memory, size_t *count);

// Starts an era, so that the instances of this moment can later be told from those that took their slots.
uint32_t trg_store_begin_era(trg_store *store);

// The instance that had slot `index`, among all pages, when `era` began; null if it was removed since.
throng_instance trg_store_survivor(const trg_store *store, uint32_t index, uint32_t era);

// Of a caller's array of handles.
static inline throng_instance trg_instance_at(throng_array handles, size_t index) {
    throng_instance handle;
    memcpy(&handle, trg_element(handles, index, sizeof handle), sizeof handle);
    return handle;
}

// The handle is one that the store gave out.
static inline trg_place trg_store_place(const trg_store *store, throng_instance instance) {
    const uint32_t index = trg_handle_index(instance.id);
    return (trg_place){&store->pages[index >> store->page_shift], index & ((1U << store->page_shift) - 1)};
}

// Of a live slot.
static inline throng_instance trg_store_handle(const trg_store *store, uint32_t page, uint32_t slot) {
    return (throng_instance){
        trg_handle_make(page << store->page_shift | slot, store->pages[page].slots[slot].generation)};
}

static inline bool trg_store_in_range(const trg_store *store, throng_instance instance) {
    return trg_handle_index(instance.id) < store->slot_count;
}

static inline bool trg_store_holds(const trg_store *store, throng_instance instance) {
    if (!trg_store_in_range(store, instance))
        return false;
    const trg_place place = trg_store_place(store, instance);
    const trg_slot *slot = &place.page->slots[place.slot];
    return slot->generation == trg_handle_generation(instance.id) && slot->flags & TRG_SLOT_LIVE;
}

#endif
