#include "assets/blocks.h"

void *trg_blocks_allocate(trg_blocks *memory, size_t count, size_t size) {
    void *block = trg_allocate_zeroed(memory->heap, count, size);
    return block && trg_blocks_adopt(memory, block) ? block : NULL;
}

bool trg_blocks_adopt(trg_blocks *memory, void *block) {
    if (!TRG_RESERVE(memory->heap, memory->blocks, memory->count + 1)) {
        trg_free(memory->heap, block);
        return false;
    }
    memory->blocks[memory->count++] = block;
    return true;
}

void trg_blocks_free(trg_blocks *memory) {
    for (size_t i = 0; i < memory->count; i++)
        trg_free(memory->heap, memory->blocks[i]);
    trg_free(memory->heap, memory->blocks);
    *memory = (trg_blocks){.heap = memory->heap};
}
