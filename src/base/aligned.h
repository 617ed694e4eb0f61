// The C library's aligned memory, behind trg_heap.
#ifndef TRG_BASE_ALIGNED_H
#define TRG_BASE_ALIGNED_H

#include <stddef.h>

// `size` is a multiple of `alignment`. NULL when memory is exhausted.
void *trg_aligned_allocate(size_t size, size_t alignment);
void trg_aligned_free(void *memory);

#endif
