// A set keeps its sprites in slots, in the order that they were added. A removed sprite leaves a hidden hole,
// until holes outnumber sprites and the slots are closed up.
#ifndef TRG_DRAW_SPRITES_SET_H
#define TRG_DRAW_SPRITES_SET_H

#include "draw/sprites/draw.h"
#include "draw/sprites/record.h"
#include "gpu/upload.h"

#define TRG_NO_SPRITE UINT32_MAX

enum {
    TRG_SLOTS_PER_MOVE = 16, // of a page's capacity
    TRG_SPRITE_PAIRS = sizeof(trg_sprite_record) / (2 * sizeof(float)),
};

// As many slots as one storage binding holds.
typedef struct trg_sprite_page {
    void *values[TRG_SPRITE_COLUMNS];
    trg_mirror mirrors[TRG_SPRITE_COLUMNS];
    uint32_t capacity;
    // Where positions have changed since the last upload, while there is room: in the records, seen as an
    // array of pairs of floats.
    uint32_t *moves;
    uint32_t move_count;
    trg_buffer *arranged[TRG_SPRITE_COLUMNS]; // in a sorted set: the values in drawing order
} trg_sprite_page;

typedef struct trg_sprite_name {
    uint32_t slot;       // while free, the next free name
    uint32_t generation; // odd while in use
} trg_sprite_name;

struct throng_sprite_set {
    trg_owned owned;
    throng_context *context;
    trg_heap *heap;
    trg_texture *texture;
    throng_sprite_order order_by;
    uint32_t column_count, strides[TRG_SPRITE_COLUMNS];

    trg_sprite_page *pages;
    uint32_t page_count, page_shift;
    uint32_t *owners; // each slot's name, or TRG_NO_SPRITE
    uint32_t slot_count, count;
    trg_sprite_name *names;
    uint32_t name_count, free_name, first_generation;

    trg_buffer *order;        // of a sorted set: its slots, holes included, in drawing order
    bool sorted, arranged;    // whether that, and the pages' `arranged`, are up to date
    trg_buffer *marks, *list; // for culling
};

static inline uint32_t trg_sprite_page_slots(const throng_sprite_set *set) {
    return 1U << set->page_shift;
}

static inline void *trg_sprite_value(const throng_sprite_set *set, trg_sprite_column column, uint32_t slot) {
    return (char *)set->pages[slot >> set->page_shift].values[column] +
           (size_t)(slot & (trg_sprite_page_slots(set) - 1)) * set->strides[column];
}

// Makes room for `more` sprites.
throng_result trg_sprite_set_reserve(throng_sprite_set *set, size_t more);

#endif
