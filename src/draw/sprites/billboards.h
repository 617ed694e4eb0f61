// Immediate sprites that are sorted by depth. Neighbouring calls with one texture gather in device memory,
// and are sorted and drawn once anything else is recorded.
#ifndef TRG_DRAW_SPRITES_BILLBOARDS_H
#define TRG_DRAW_SPRITES_BILLBOARDS_H

#include "draw/sprites/draw.h"

// Goes on with the billboards that have gathered if they have this texture, and otherwise draws them and
// begins anew. Afterwards nothing is deferred: the caller adds to them, and then opens a run or calls
// trg_billboards_defer. `more` is how many it will add.
throng_result trg_billboards_resume(throng_context *context, trg_texture *texture, size_t more);
void trg_billboards_defer(throng_context *context);

// How many more fit the last page: at least 1.
uint32_t trg_billboards_room(throng_context *context);

// Adds the sprites of a draw from arrays, which fit that room.
throng_result trg_billboards_add_arrays(throng_context *context, trg_sprite_draw *sprites);

// Takes back the last `count`.
void trg_billboards_drop(throng_context *context, uint32_t count);

// For a run's `draw`.
throng_result trg_billboards_end_run(throng_context *context, trg_span records, uint32_t count);

#endif
