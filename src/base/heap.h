// CPU memory through the caller's allocator, counted.
#ifndef TRG_BASE_HEAP_H
#define TRG_BASE_HEAP_H

#include <throng/base.h>

// Zeroed, it uses the C library. Not for use from worker threads.
typedef struct trg_heap {
    throng_allocator allocator;
    uint64_t bytes; // held now
} trg_heap;

// `count` elements of `size` bytes, aligned to 64. NULL when memory is exhausted or the product overflows,
// and never otherwise, even for a count of 0.
void *trg_allocate(trg_heap *heap, size_t count, size_t size);
void *trg_allocate_zeroed(trg_heap *heap, size_t count, size_t size);

// NULL is allowed.
void trg_free(trg_heap *heap, void *memory);

// Makes the array whose pointer is at `array_address` (NULL at first) hold at least `count` elements, keeping
// its contents; new elements are not initialised. On failure nothing changes. A large array grows by an
// eighth, which keeps appends linear and slack small.
bool trg_reserve(trg_heap *heap, void *array_address, size_t count, size_t size);
#define TRG_RESERVE(heap, array, count) trg_reserve((heap), &(array), (count), sizeof *(array))

// The bytes that were asked for; 0 for NULL.
size_t trg_allocation_size(const void *memory);

#endif
