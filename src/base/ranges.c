#include "base/ranges.h"

#include <string.h>

bool trg_ranges_init(trg_ranges *ranges, trg_heap *heap, uint64_t size) {
    *ranges = (trg_ranges){0};
    if (!trg_ranges_reserve(ranges, heap))
        return false;
    ranges->holes[ranges->hole_count++] = (trg_byte_range){0, size};
    return true;
}

void trg_ranges_free(trg_ranges *ranges, trg_heap *heap) {
    trg_free(heap, ranges->holes);
    *ranges = (trg_ranges){0};
}

// There is at most one hole more than there are parts taken.
bool trg_ranges_reserve(trg_ranges *ranges, trg_heap *heap) {
    return TRG_RESERVE(heap, ranges->holes, (size_t)ranges->taken_count + 2);
}

// Puts `count` holes in the place of those from `first` up to `end`.
static void splice(trg_ranges *ranges, uint32_t first, uint32_t end, const trg_byte_range *holes,
                   uint32_t count) {
    memmove(ranges->holes + first + count, ranges->holes + end, (ranges->hole_count - end) * sizeof *holes);
    memcpy(ranges->holes + first, holes, count * sizeof *holes);
    ranges->hole_count = ranges->hole_count - (end - first) + count;
}

uint64_t trg_ranges_take(trg_ranges *ranges, uint64_t size, uint64_t alignment) {
    for (uint32_t i = 0; i < ranges->hole_count; i++) {
        const trg_byte_range hole = ranges->holes[i];
        const uint64_t offset = (hole.begin + alignment - 1) & ~(alignment - 1);
        if (offset > hole.end || size > hole.end - offset)
            continue;
        trg_byte_range left[2];
        uint32_t left_count = 0;
        if (offset > hole.begin)
            left[left_count++] = (trg_byte_range){hole.begin, offset};
        if (offset + size < hole.end)
            left[left_count++] = (trg_byte_range){offset + size, hole.end};
        splice(ranges, i, i + 1, left, left_count);
        ranges->taken_count++;
        return offset;
    }
    return TRG_NO_ROOM;
}

void trg_ranges_give_back(trg_ranges *ranges, uint64_t offset, uint64_t size) {
    uint32_t first = 0;
    while (first < ranges->hole_count && ranges->holes[first].end < offset)
        first++;
    trg_byte_range hole = {offset, offset + size};
    uint32_t end = first;
    if (end < ranges->hole_count && ranges->holes[end].end == hole.begin)
        hole.begin = ranges->holes[end++].begin;
    if (end < ranges->hole_count && ranges->holes[end].begin == hole.end)
        hole.end = ranges->holes[end++].end;
    splice(ranges, first, end, &hole, 1);
    ranges->taken_count--;
}
