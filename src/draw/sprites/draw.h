// The one draw that every kind of sprite ends in.
#ifndef TRG_DRAW_SPRITES_DRAW_H
#define TRG_DRAW_SPRITES_DRAW_H

#include "draw/canvas.h"
#include "draw/sprites/sprites_shared.h"

typedef enum trg_sprite_column {
    TRG_SPRITE_RECORDS,
    TRG_SPRITE_ATTRIBUTES,
    TRG_SPRITE_COLUMNS
} trg_sprite_column;

typedef struct trg_sprite_draw {
    trg_sprite_constants constants; // the caller sets the first three of `items`, and what arrays need
    trg_texture *texture;
    trg_span records, words; // one or both
    trg_span attributes;     // optional
} trg_sprite_draw;

throng_result trg_sprite_record_draw(throng_context *context, const trg_canvas_view *view,
                                     trg_sprite_draw *sprites);

// Records in the order that they lie in.
throng_result trg_sprite_draw_records(throng_context *context, trg_span records, uint32_t count,
                                      trg_texture *texture);

// Those that the canvas's shading reads for each sprite.
static inline uint32_t trg_shading_attribute_bytes(const trg_canvas *canvas) {
    return canvas->shading ? canvas->shading->code->attribute_bytes : 0;
}

#endif
