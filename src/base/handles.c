#include "base/handles.h"

#include "base/clock.h"

uint32_t trg_first_generation(const void *owner) {
    // The clock tells an owner from an earlier one at the same address.
    const uint64_t seed = (uint64_t)(uintptr_t)owner + (uint64_t)(trg_now_ms() * 1e6) * 0xD1B54A32D192ED03U;
    return (uint32_t)((seed * 0x9E3779B97F4A7C15U) >> 32);
}

uint64_t trg_handles_add(trg_handles *handles, trg_heap *heap, void *object) {
    if (!handles->first_free) {
        if (!TRG_RESERVE(heap, handles->slots, (size_t)handles->slot_count + 1))
            return 0;
        handles->slots[handles->slot_count] = (trg_handle_slot){.generation = trg_first_generation(handles)};
        handles->first_free = ++handles->slot_count;
    }
    const uint32_t index = handles->first_free - 1;
    trg_handle_slot *slot = &handles->slots[index];
    handles->first_free = slot->next_free;
    slot->object = object;
    return trg_handle_make(index, slot->generation);
}

void *trg_handles_get(const trg_handles *handles, uint64_t id) {
    const uint32_t index = trg_handle_index(id);
    if (index >= handles->slot_count || handles->slots[index].generation != trg_handle_generation(id))
        return NULL;
    return handles->slots[index].object;
}

void *trg_handles_remove(trg_handles *handles, uint64_t id) {
    void *object = trg_handles_get(handles, id);
    if (object) {
        const uint32_t index = trg_handle_index(id);
        handles->slots[index] =
            (trg_handle_slot){.generation = trg_handle_generation(id) + 1, .next_free = handles->first_free};
        handles->first_free = index + 1;
    }
    return object;
}

void trg_handles_free(trg_handles *handles, trg_heap *heap) {
    trg_free(heap, handles->slots);
    *handles = (trg_handles){0};
}
