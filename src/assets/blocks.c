#include "assets/blocks.h"

#include "base/compiler.h"

enum {
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    SHARED_BYTES = 0, // so that the sanitizer sees the end of each thing
#else
    SHARED_BYTES = 16384,
#endif
};

void *trg_blocks_cut(trg_blocks *memory, size_t count, size_t size) {
    const bool alone = (double)count * (double)size * 16 >= SHARED_BYTES;
    const size_t bytes = trg_round_up(count * size, 8);
    if (alone || !memory->spare || bytes > memory->spare_bytes) {
        uint8_t *block =
            alone ? trg_allocate(memory->heap, count, size) : trg_allocate(memory->heap, SHARED_BYTES, 1);
        if (!block || !trg_blocks_adopt(memory, block))
            return NULL;
        if (alone)
            return block;
        memory->spare = block;
        memory->spare_bytes = SHARED_BYTES;
    }
    memory->spare += bytes;
    memory->spare_bytes -= bytes;
    return memory->spare - bytes;
}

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
