#include "assets/arena.h"

void *trg_arena_allocate(trg_arena *arena, size_t count, size_t size) {
    void *block = trg_allocate_zeroed(arena->heap, count, size);
    return block && trg_arena_adopt(arena, block) ? block : NULL;
}

bool trg_arena_adopt(trg_arena *arena, void *block) {
    if (!TRG_RESERVE(arena->heap, arena->blocks, arena->count + 1)) {
        trg_free(arena->heap, block);
        return false;
    }
    arena->blocks[arena->count++] = block;
    return true;
}

void trg_arena_free(trg_arena *arena) {
    for (size_t i = 0; i < arena->count; i++)
        trg_free(arena->heap, arena->blocks[i]);
    trg_free(arena->heap, arena->blocks);
    *arena = (trg_arena){.heap = arena->heap};
}
