// Maps handles that carry a generation to objects.
#ifndef TRG_BASE_HANDLES_H
#define TRG_BASE_HANDLES_H

#include "base/heap.h"

typedef struct trg_handle_slot {
    void *object; // NULL while free
    uint32_t generation;
    uint32_t next_free; // index + 1
} trg_handle_slot;

// Zeroed, it is empty. It must not move once used. To visit every object, walk `slots` to `slot_count`.
typedef struct trg_handles {
    trg_handle_slot *slots;
    uint32_t slot_count;
    uint32_t first_free; // index + 1
} trg_handles;

// A generation to count from, different for each owner, so that one owner's handles are stale in another.
uint32_t trg_first_generation(const void *owner);

static inline uint64_t trg_handle_make(uint32_t index, uint32_t generation) {
    return (uint64_t)generation << 32 | (index + 1);
}

// UINT32_MAX for the null handle.
static inline uint32_t trg_handle_index(uint64_t id) {
    return (uint32_t)id - 1;
}

static inline uint32_t trg_handle_generation(uint64_t id) {
    return (uint32_t)(id >> 32);
}

// 0 when memory is exhausted.
uint64_t trg_handles_add(trg_handles *handles, trg_heap *heap, void *object);

// Both give NULL for a stale handle.
void *trg_handles_get(const trg_handles *handles, uint64_t id);
void *trg_handles_remove(trg_handles *handles, uint64_t id);

void trg_handles_free(trg_handles *handles, trg_heap *heap);

#endif
