// One question, from its asking to its answer. It holds all that the answer needs, since the scene may change
// or end meanwhile.
#ifndef TRG_SCENE_PICK_QUESTION_H
#define TRG_SCENE_PICK_QUESTION_H

#include "gpu/gpu.h"
#include "scene/pick/pick.h"
#include "view/view.h"

// The numbers of the store's slots, or of a feed's.
typedef struct trg_number_range {
    uint32_t first_number;
    throng_feed feed; // null for the store
} trg_number_range;

struct trg_question {
    trg_heap *heap;
    trg_question *next;
    throng_rect asked, area; // the second is the part inside the viewport
    trg_view view;           // narrowed to `area`
    uint32_t era;            // the store's
    trg_number_range *ranges;
    uint32_t range_count;
    uint32_t reads_due;
    bool abandoned;
    bool out_of_memory;
    throng_picked *picked; // until it is collected, `index` is the instance's number
    uint32_t count;
    uint32_t *table; // finds an element of `picked` by number: its index + 1
    uint32_t table_bits;
};

// For trg_read_data: the area's numbers, and then, where feeds have them, its ids.
void trg_question_take_numbers(void *user, const trg_data_pair *pairs);
void trg_question_take_ids(void *user, const trg_data_pair *pairs);

// Frees it now, or after its last read. NULL is allowed.
void trg_question_abandon(trg_question *question);

#endif
