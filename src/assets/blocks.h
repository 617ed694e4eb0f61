// Blocks that are freed together.
#ifndef TRG_ASSETS_BLOCKS_H
#define TRG_ASSETS_BLOCKS_H

#include "base/heap.h"

// Set `heap` and zero the rest.
typedef struct trg_blocks {
    trg_heap *heap;
    void **blocks;
    size_t count;
    uint8_t *spare; // the rest of the block that small things are cut from
    size_t spare_bytes;
} trg_blocks;

// Zeroed. NULL when memory is exhausted.
void *trg_blocks_allocate(trg_blocks *memory, size_t count, size_t size);

// For many small things, which then share blocks. Not zeroed, and aligned to 8.
void *trg_blocks_cut(trg_blocks *memory, size_t count, size_t size);

// Takes over a block of the same heap. When that fails, the block is freed.
bool trg_blocks_adopt(trg_blocks *memory, void *block);

void trg_blocks_free(trg_blocks *memory);

#endif
