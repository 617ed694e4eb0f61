// Hands out parts of one large block, such as GPU memory.
#ifndef TRG_BASE_RANGES_H
#define TRG_BASE_RANGES_H

#include "base/heap.h"

typedef struct trg_byte_range {
    uint64_t begin, end;
} trg_byte_range;

typedef struct trg_ranges {
    trg_byte_range *holes; // sorted, and never touching
    uint32_t hole_count;
    uint32_t taken_count;
} trg_ranges;

#define TRG_NO_ROOM UINT64_MAX

// False when memory is exhausted.
bool trg_ranges_init(trg_ranges *ranges, trg_heap *heap, uint64_t size);
void trg_ranges_free(trg_ranges *ranges, trg_heap *heap);

// Comes before each take, so that giving back cannot fail. False when memory is exhausted.
bool trg_ranges_reserve(trg_ranges *ranges, trg_heap *heap);

// The lowest offset where `size` bytes fit, or TRG_NO_ROOM. `size` is above 0; `alignment` is a power of two.
uint64_t trg_ranges_take(trg_ranges *ranges, uint64_t size, uint64_t alignment);
void trg_ranges_give_back(trg_ranges *ranges, uint64_t offset, uint64_t size);

#endif
