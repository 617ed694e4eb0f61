#include "base/heap.h"

#include <string.h>

#include "base/aligned.h"
#include "base/compiler.h"

// Each block starts with one alignment's worth of header, which holds its size.
enum {
    ALIGNMENT = 64,
    DOUBLING_BYTES = 16 * 1024,
};

static size_t block_size(size_t bytes) {
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    return ALIGNMENT + bytes; // so that the sanitizer sees a read just past the end
#else
    return ALIGNMENT + trg_round_up(bytes, ALIGNMENT);
#endif
}

void *trg_allocate(trg_heap *heap, size_t count, size_t size) {
    if (size != 0 && count > SIZE_MAX / 2 / size)
        return NULL;
    const size_t bytes = count * size;
    const throng_allocator *hooks = &heap->allocator;
    char *block = hooks->allocate ? hooks->allocate(hooks->user, block_size(bytes), ALIGNMENT)
                                  : trg_aligned_allocate(block_size(bytes), ALIGNMENT);
    if (!block)
        return NULL;
    memcpy(block, &bytes, sizeof bytes);
    heap->bytes += block_size(bytes);
    return block + ALIGNMENT;
}

void *trg_allocate_zeroed(trg_heap *heap, size_t count, size_t size) {
    void *memory = trg_allocate(heap, count, size);
    return memory ? memset(memory, 0, count * size) : NULL;
}

size_t trg_allocation_size(const void *memory) {
    size_t bytes = 0;
    if (memory)
        memcpy(&bytes, (const char *)memory - ALIGNMENT, sizeof bytes);
    return bytes;
}

void trg_free(trg_heap *heap, void *memory) {
    if (!memory)
        return;
    const size_t size = block_size(trg_allocation_size(memory));
    void *block = (char *)memory - ALIGNMENT;
    heap->bytes -= size;
    if (heap->allocator.release)
        heap->allocator.release(heap->allocator.user, block, size);
    else
        trg_aligned_free(block);
}

bool trg_reserve(trg_heap *heap, void *array_address, size_t count, size_t size) {
    void *old = NULL;
    memcpy(&old, array_address, sizeof old);
    const size_t old_bytes = trg_allocation_size(old);
    const size_t old_count = old_bytes / size;
    if (count <= old_count)
        return true;
    const size_t grown = old_count + (old_bytes < DOUBLING_BYTES ? old_count : old_count / 8);
    void *larger = trg_allocate(heap, TRG_MAX(count, grown), size);
    if (!larger)
        return false;
    if (old)
        memcpy(larger, old, old_bytes);
    trg_free(heap, old);
    memcpy(array_address, &larger, sizeof larger);
    return true;
}
