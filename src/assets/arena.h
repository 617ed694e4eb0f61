// Blocks that are freed together.
#ifndef TRG_ASSETS_ARENA_H
#define TRG_ASSETS_ARENA_H

#include "base/heap.h"

// Set `heap` and zero the rest.
typedef struct trg_arena {
    trg_heap *heap;
    void **blocks;
    size_t count;
} trg_arena;

// Zeroed. NULL when memory is exhausted.
void *trg_arena_allocate(trg_arena *arena, size_t count, size_t size);

// Takes over a block of the arena's heap. When that fails, the block is freed.
bool trg_arena_adopt(trg_arena *arena, void *block);

void trg_arena_free(trg_arena *arena);

#endif
