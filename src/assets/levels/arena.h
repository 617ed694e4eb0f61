// Memory that is freed in stack order, and the sorting and welding that every step needs.
#ifndef TRG_ASSETS_LEVELS_ARENA_H
#define TRG_ASSETS_LEVELS_ARENA_H

#include <string.h>

#include "base/heap.h"

// Throughout this folder, false or NULL means that memory ran out. What was taken by then stays in its arena.
typedef struct trg_arena {
    trg_heap *heap;
    void *top; // the newest block; keep it to release back to
} trg_arena;

// Zeroed.
void *trg_arena_take(trg_arena *arena, size_t count, size_t size);
#define TRG_TAKE(arena, array, count) (((array) = trg_arena_take((arena), (count), sizeof *(array))) != NULL)

// Frees everything taken since `top` was the top; NULL frees all.
void trg_arena_release(trg_arena *arena, const void *top);

// Moves the first of each set of equal items to the front, in order, and updates `count`. `size` is a
// multiple of 4. `remap` gets each item's new index.
bool trg_weld(trg_heap *heap, void *items, uint32_t *count, size_t size, uint32_t *remap);

typedef struct trg_keyed {
    uint32_t key, value;
} trg_keyed;

// Sorts as `value` does, which is not negative.
static inline uint32_t trg_float_key(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits & INT32_MAX;
}

// Stable and rising. `spare` is as long as `items`.
void trg_sort_keyed(trg_keyed *items, trg_keyed *spare, uint32_t count);

static inline uint32_t trg_scramble(uint32_t bits) {
    bits = (bits ^ (bits >> 16)) * 0x85EBCA6BU;
    bits = (bits ^ (bits >> 13)) * 0xC2B2AE35U;
    return bits ^ (bits >> 16);
}

// From 0 up to 1, and always the same for one seed.
static inline float trg_chance(uint32_t seed) {
    return (float)(trg_scramble(seed + 0x9E3779B9U) >> 8) * 0x1p-24F;
}

#endif
