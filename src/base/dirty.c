#include "base/dirty.h"

#include <string.h>

#include "base/compiler.h"

static size_t summary_words(uint32_t word_count) {
    return trg_divide_up(word_count, 64);
}

bool trg_dirty_reserve(trg_dirty *dirty, trg_heap *heap, uint32_t capacity) {
    const uint32_t words = (uint32_t)trg_divide_up(capacity, 64);
    if (words <= dirty->word_count)
        return true;
    if (!TRG_RESERVE(heap, dirty->bits, words) || !TRG_RESERVE(heap, dirty->summary, summary_words(words)))
        return false;
    const size_t old_summary = summary_words(dirty->word_count);
    memset(dirty->bits + dirty->word_count, 0, (words - dirty->word_count) * sizeof(uint64_t));
    memset(dirty->summary + old_summary, 0, (summary_words(words) - old_summary) * sizeof(uint64_t));
    dirty->word_count = words;
    return true;
}

void trg_dirty_free(trg_dirty *dirty, trg_heap *heap) {
    trg_free(heap, dirty->bits);
    trg_free(heap, dirty->summary);
    *dirty = (trg_dirty){0};
}

// `bits` is not 0.
static void mark_word(trg_dirty *dirty, uint32_t word, uint64_t bits) {
    dirty->count += trg_count_bits(bits & ~dirty->bits[word]);
    dirty->bits[word] |= bits;
    dirty->summary[word / 64] |= (uint64_t)1 << word % 64;
}

void trg_dirty_mark_range(trg_dirty *dirty, uint32_t first, uint32_t count) {
    while (count > 0) {
        const uint32_t taken = TRG_MIN(count, 64 - first % 64);
        mark_word(dirty, first / 64, UINT64_MAX >> (64 - taken) << first % 64);
        first += taken;
        count -= taken;
    }
}

void trg_dirty_unmark(trg_dirty *dirty, uint32_t index) {
    const uint64_t bit = (uint64_t)1 << index % 64;
    dirty->count -= (dirty->bits[index / 64] & bit) != 0;
    dirty->bits[index / 64] &= ~bit;
    if (!dirty->bits[index / 64])
        dirty->summary[index / 4096] &= ~((uint64_t)1 << index / 64 % 64);
}

// The first word at or after `from` that is not 0, or TRG_DIRTY_END.
static uint32_t next_word(const trg_dirty *dirty, uint32_t from) {
    uint64_t wanted = UINT64_MAX << from % 64;
    for (uint32_t i = from / 64; i < summary_words(dirty->word_count); i++, wanted = UINT64_MAX)
        if (dirty->summary[i] & wanted)
            return i * 64 + trg_lowest_bit(dirty->summary[i] & wanted);
    return TRG_DIRTY_END;
}

void trg_dirty_merge(trg_dirty *dirty, const trg_dirty *other) {
    uint32_t added = 0;
    for (size_t i = 0; other->count && i < summary_words(other->word_count); i++) {
        dirty->summary[i] |= other->summary[i];
        for (uint64_t words = other->summary[i]; words; words &= words - 1) {
            const size_t word = i * 64 + trg_lowest_bit(words);
            added += trg_count_bits(other->bits[word] & ~dirty->bits[word]);
            dirty->bits[word] |= other->bits[word];
        }
    }
    dirty->count += added;
}

void trg_dirty_clear(trg_dirty *dirty) {
    for (size_t i = 0; dirty->count && i < summary_words(dirty->word_count); i++) {
        for (uint64_t words = dirty->summary[i]; words; words &= words - 1)
            dirty->bits[i * 64 + trg_lowest_bit(words)] = 0;
        dirty->summary[i] = 0;
    }
    dirty->count = 0;
}

uint32_t trg_dirty_next_from_word(const trg_dirty *dirty, uint32_t from) {
    const uint32_t word = next_word(dirty, from);
    return word == TRG_DIRTY_END ? TRG_DIRTY_END : word * 64 + trg_lowest_bit(dirty->bits[word]);
}
