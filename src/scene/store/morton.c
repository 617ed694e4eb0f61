#include "scene/store/morton.h"

#include <math.h>
#include <stdlib.h>

enum {
    DIGIT_BITS = 11,
    DIGITS = 1 << DIGIT_BITS,
    AHEAD_BYTES = 128,
    HEADROOM = 4, // the grid's side, in sides of the samples' box
};

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

trg_grid trg_grid_around(float samples[3][TRG_GRID_SAMPLES], uint32_t count) {
    // A few instances parked far away must not make the cells huge.
    const uint32_t ignored = count / 32;
    float middle[3], side = 0;
    for (int axis = 0; axis < 3; axis++) {
        qsort(samples[axis], count, sizeof(float), compare_floats);
        const float low = samples[axis][ignored], high = samples[axis][count - 1 - ignored];
        middle[axis] = (low + high) / 2;
        side = fmaxf(side, HEADROOM * fmaxf(high - low, 1e-6F * (1e-6F + fabsf(middle[axis]))));
    }
    // A third of the way is far from a cell's edge at every scale, so flat worlds are not cut in layers.
    trg_grid grid = {.cells_per_unit = (1 << TRG_AXIS_BITS) / side};
    for (int axis = 0; axis < 3; axis++)
        grid.corner[axis] = middle[axis] - side / 3;
    return grid;
}

static void sort_by_digit(const uint64_t *from, uint64_t *to, uint32_t count, uint32_t shift) {
    uint32_t starts[DIGITS] = {0};
    for (uint32_t i = 0; i < count; i++)
        starts[from[i] >> shift & (DIGITS - 1)]++;
    for (uint32_t digit = 0, sum = 0; digit < DIGITS; digit++) {
        sum += starts[digit];
        starts[digit] = sum - starts[digit];
    }
    // Hardware follows far fewer streams than there are digits, and each missed line holds up all later
    // stores.
    for (uint32_t i = 0; i < count; i++) {
        uint64_t *place = &to[starts[from[i] >> shift & (DIGITS - 1)]++];
        TRG_PREFETCH_PAST(place, AHEAD_BYTES);
        *place = from[i];
    }
}

void trg_items_sort(uint64_t *items, uint64_t *spare, uint32_t count) {
    for (uint32_t shift = TRG_SLOT_BITS; shift < 64; shift += 2 * DIGIT_BITS) {
        sort_by_digit(items, spare, count, shift);
        sort_by_digit(spare, items, count, shift + DIGIT_BITS);
    }
}

uint32_t trg_items_cut(const uint64_t *items, uint32_t first, uint32_t last) {
    uint32_t best = (first + last) / 2;
    for (uint32_t i = first; i <= last; i++)
        if (trg_item_key(items[i] ^ items[i - 1]) > trg_item_key(items[best] ^ items[best - 1]))
            best = i;
    return best;
}
