// A hash table from 64-bit keys to 32-bit values.
#ifndef TRG_DRAW_TEXT_MAP_H
#define TRG_DRAW_TEXT_MAP_H

#include "base/heap.h"

typedef struct trg_map_slot {
    uint64_t key;
    uint32_t value;
    bool used;
} trg_map_slot;

// Zeroed, it is empty.
typedef struct trg_key_map {
    trg_map_slot *slots;
    size_t count, capacity;
} trg_key_map;

// The slot that holds the key, or where it would go.
static inline trg_map_slot *trg_key_map_slot(const trg_key_map *map, uint64_t key) {
    size_t at = (size_t)((key ^ key >> 21) * 0x9E3779B97F4A7C15U >> 32) & (map->capacity - 1);
    while (map->slots[at].used && map->slots[at].key != key)
        at = (at + 1) & (map->capacity - 1);
    return &map->slots[at];
}

static inline uint32_t trg_key_map_get(const trg_key_map *map, uint64_t key, uint32_t otherwise) {
    const trg_map_slot *slot = map->count ? trg_key_map_slot(map, key) : NULL;
    return slot && slot->used ? slot->value : otherwise;
}

// False when memory is exhausted.
bool trg_key_map_set(trg_key_map *map, trg_heap *heap, uint64_t key, uint32_t value);

// Leaves it empty.
void trg_key_map_free(trg_key_map *map, trg_heap *heap);

#endif
