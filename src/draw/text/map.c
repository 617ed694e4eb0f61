#include "draw/text/map.h"

static bool grow(trg_key_map *map, trg_heap *heap) {
    trg_key_map grown = {.count = map->count, .capacity = map->capacity ? map->capacity * 2 : 64};
    grown.slots = trg_allocate_zeroed(heap, grown.capacity, sizeof *grown.slots);
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].used)
            *trg_key_map_slot(&grown, map->slots[i].key) = map->slots[i];
    trg_free(heap, map->slots);
    *map = grown;
    return true;
}

bool trg_key_map_set(trg_key_map *map, trg_heap *heap, uint64_t key, uint32_t value) {
    if (map->count * 2 >= map->capacity && !grow(map, heap))
        return false;
    trg_map_slot *slot = trg_key_map_slot(map, key);
    map->count += !slot->used;
    *slot = (trg_map_slot){key, value, true};
    return true;
}

void trg_key_map_free(trg_key_map *map, trg_heap *heap) {
    trg_free(heap, map->slots);
    *map = (trg_key_map){0};
}
