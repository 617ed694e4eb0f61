// The set of an array's elements that changed. Visiting it costs what it holds, not what the array holds.
#ifndef TRG_BASE_DIRTY_H
#define TRG_BASE_DIRTY_H

#include "base/compiler.h"
#include "base/heap.h"

// Zeroed, it is empty and has room for nothing.
typedef struct trg_dirty {
    uint64_t *bits;    // one for each element
    uint64_t *summary; // one for each word of `bits` that is not 0
    uint32_t word_count;
    uint32_t count; // elements marked
} trg_dirty;

#define TRG_DIRTY_END UINT32_MAX

// Makes room for elements below `capacity`. On failure the set is unchanged.
bool trg_dirty_reserve(trg_dirty *dirty, trg_heap *heap, uint32_t capacity);
void trg_dirty_free(trg_dirty *dirty, trg_heap *heap);

static inline void trg_dirty_mark(trg_dirty *dirty, uint32_t index) {
    const uint64_t before = dirty->bits[index / 64];
    const uint64_t after = before | (uint64_t)1 << index % 64;
    dirty->bits[index / 64] = after;
    dirty->count += before != after;
    if (!before)
        dirty->summary[index / 4096] |= (uint64_t)1 << index / 64 % 64;
}

void trg_dirty_mark_range(trg_dirty *dirty, uint32_t first, uint32_t count);
void trg_dirty_unmark(trg_dirty *dirty, uint32_t index);

// Marks all that `other` marks. `dirty` has at least as much room.
void trg_dirty_merge(trg_dirty *dirty, const trg_dirty *other);
void trg_dirty_clear(trg_dirty *dirty);

// The first marked element in word `from` of `bits` or a later one, or TRG_DIRTY_END.
uint32_t trg_dirty_next_from_word(const trg_dirty *dirty, uint32_t from);

// The first marked element at or after `from`, or TRG_DIRTY_END.
static inline uint32_t trg_dirty_next(const trg_dirty *dirty, uint32_t from) {
    if (dirty->count == 0 || from / 64 >= dirty->word_count)
        return TRG_DIRTY_END;
    const uint64_t rest = dirty->bits[from / 64] >> from % 64;
    return rest ? from + trg_lowest_bit(rest) : trg_dirty_next_from_word(dirty, from / 64 + 1);
}

// The first element at or after `from` that is not marked.
static inline uint32_t trg_dirty_run_end(const trg_dirty *dirty, uint32_t from) {
    uint64_t wanted = UINT64_MAX << from % 64;
    for (uint32_t word = from / 64; word < dirty->word_count; word++, wanted = UINT64_MAX)
        if (~dirty->bits[word] & wanted)
            return word * 64 + trg_lowest_bit(~dirty->bits[word] & wanted);
    return TRG_MAX(from, dirty->word_count * 64);
}

#endif
