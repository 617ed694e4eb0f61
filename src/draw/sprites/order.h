// The drawing order of a sorted set. Only what moved is sorted, and then merged with the rest.
#ifndef TRG_DRAW_SPRITES_ORDER_H
#define TRG_DRAW_SPRITES_ORDER_H

#include "base/dirty.h"

// The key of a slot that is left out.
#define TRG_ORDER_ABSENT UINT64_MAX

typedef struct trg_order_list {
    uint64_t *keys;
    uint32_t *slots;
    uint32_t count;
} trg_order_list;

// Zeroed, it is empty.
typedef struct trg_order {
    trg_order_list sorted; // by key, and then by slot
    trg_dirty moved;       // slots whose keys have changed since
    trg_order_list spare, changes;
} trg_order;

// Brings `sorted` up to date. Keys are below 2^48. When memory is exhausted, it returns false and changes
// nothing.
bool trg_order_update(trg_order *order, trg_heap *heap, uint64_t (*key_of)(const void *user, uint32_t slot),
                      const void *user);

void trg_order_free(trg_order *order, trg_heap *heap);

#endif
