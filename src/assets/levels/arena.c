#include "assets/levels/arena.h"

#include <string.h>

enum {
    LINK_BYTES = 16
};

void *trg_arena_take(trg_arena *arena, size_t count, size_t size) {
    if (count > SIZE_MAX / 2 / size)
        return NULL;
    char *block = trg_allocate_zeroed(arena->heap, LINK_BYTES + count * size, 1);
    if (!block)
        return NULL;
    memcpy(block, &arena->top, sizeof arena->top);
    arena->top = block;
    return block + LINK_BYTES;
}

void trg_arena_release(trg_arena *arena, const void *top) {
    while (arena->top != top) {
        void *block = arena->top;
        memcpy(&arena->top, block, sizeof arena->top);
        trg_free(arena->heap, block);
    }
}

static uint32_t hash_item(const char *item, size_t size) {
    uint32_t hash = 0;
    for (size_t at = 0; at < size; at += 4) {
        uint32_t word;
        memcpy(&word, item + at, 4);
        hash = trg_scramble(hash + word + 1);
    }
    return hash;
}

bool trg_weld(trg_heap *heap, void *items, uint32_t *count, size_t size, uint32_t *remap) {
    size_t slots = 16;
    while (slots < (size_t)*count + *count / 2)
        slots *= 2;
    uint32_t *table = trg_allocate_zeroed(heap, slots, sizeof *table); // index + 1
    if (!table)
        return false;
    char *bytes = items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < *count; i++) {
        const char *item = bytes + i * size;
        size_t slot = hash_item(item, size) & (slots - 1);
        while (table[slot] && memcmp(bytes + (table[slot] - 1) * size, item, size) != 0)
            slot = (slot + 1) & (slots - 1);
        if (!table[slot]) {
            memmove(bytes + kept * size, item, size);
            table[slot] = ++kept;
        }
        remap[i] = table[slot] - 1;
    }
    *count = kept;
    trg_free(heap, table);
    return true;
}

void trg_sort_keyed(trg_keyed *items, trg_keyed *spare, uint32_t count) {
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        uint32_t starts[257] = {0};
        for (uint32_t i = 0; i < count; i++)
            starts[((items[i].key >> shift) & 255) + 1]++;
        for (uint32_t digit = 1; digit < 256; digit++)
            starts[digit] += starts[digit - 1];
        for (uint32_t i = 0; i < count; i++)
            spare[starts[(items[i].key >> shift) & 255]++] = items[i];
        trg_keyed *sorted = spare;
        spare = items;
        items = sorted;
    }
}
