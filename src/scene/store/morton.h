// Orders points along a Z-shaped curve, so that neighbours in a sorted list are neighbours in space.
#ifndef TRG_SCENE_STORE_MORTON_H
#define TRG_SCENE_STORE_MORTON_H

#include "base/compiler.h"

// A sortable item is a key above a slot number.
enum {
    TRG_SLOT_BITS = 22,
    TRG_AXIS_BITS = 14,
    TRG_GRID_SAMPLES = 255,
};

#define TRG_LAST_KEY (((uint64_t)1 << 3 * TRG_AXIS_BITS) - 1)

typedef struct trg_grid {
    float corner[3];
    float cells_per_unit;
} trg_grid;

// A grid with room around most of the `count` samples, which are given by axis and get reordered.
trg_grid trg_grid_around(float samples[3][TRG_GRID_SAMPLES], uint32_t count);

// Points outside the grid get the nearest cell's key, and set `*outside`.
static inline uint64_t trg_grid_key(const trg_grid *grid, const float point[3], bool *outside) {
    const float last_cell = (1 << TRG_AXIS_BITS) - 1;
    uint64_t key = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float cell = (point[axis] - grid->corner[axis]) * grid->cells_per_unit;
        const float kept = cell < 0 ? 0 : TRG_MIN(cell, last_cell);
        *outside |= kept != cell;
        uint64_t bits = (uint32_t)kept;
        bits = (bits | bits << 16) & 0x0000FF0000FFU;
        bits = (bits | bits << 8) & 0x00F00F00F00FU;
        bits = (bits | bits << 4) & 0x0C30C30C30C3U;
        key |= ((bits | bits << 2) & 0x249249249249U) << axis;
    }
    return key;
}

static inline uint64_t trg_item(uint64_t key, uint32_t slot) {
    return key << TRG_SLOT_BITS | slot;
}

static inline uint64_t trg_item_key(uint64_t item) {
    return item >> TRG_SLOT_BITS;
}

static inline uint32_t trg_item_slot(uint64_t item) {
    return (uint32_t)item & ((1U << TRG_SLOT_BITS) - 1);
}

// By key, stably. `spare` has room for as many.
void trg_items_sort(uint64_t *items, uint64_t *spare, uint32_t count);

// Where to cut sorted items, from `first` to `last`: at the curve's longest jump, which keeps boxes tight.
// Both are above 0, and `last` is an item.
uint32_t trg_items_cut(const uint64_t *items, uint32_t first, uint32_t last);

#endif
