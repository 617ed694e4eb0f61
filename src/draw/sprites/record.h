// From a caller's sprites to the records that shaders read.
#ifndef TRG_DRAW_SPRITES_RECORD_H
#define TRG_DRAW_SPRITES_RECORD_H

#include <string.h>
#include <throng/sprites.h>

#include "draw/sprites/sprites_shared.h"
#include "gpu/gpu.h"

static inline void trg_sprite_set_source(trg_sprite_record *record, throng_rect source) {
    if ((source.x | source.y | source.width | source.height) > UINT16_MAX)
        source = (throng_rect){TRG_MIN(source.x, UINT16_MAX), TRG_MIN(source.y, UINT16_MAX),
                               TRG_MIN(source.width, UINT16_MAX), TRG_MIN(source.height, UINT16_MAX)};
    record->look[2] = source.x | source.y << 16;
    record->look[3] = source.width | source.height << 16;
}

static inline trg_sprite_record trg_sprite_pack(const throng_sprite *sprite) {
    trg_sprite_record record;
    memcpy(&record, sprite, offsetof(throng_sprite, source));
    trg_sprite_set_source(&record, sprite->source);
    return record;
}

throng_sprite trg_sprite_unpack(const trg_sprite_record *record);

// One of a bulk call's arrays: TRG_SPRITE_POSITIONS and so on.
typedef struct trg_sprite_array {
    throng_array array;
    uint32_t element_bytes;
} trg_sprite_array;

trg_sprite_array trg_sprites_array(const throng_sprites *sprites, uint32_t which);

throng_result trg_sprites_check(throng_context *context, const throng_sprites *sprites);

// The flags that keep the zeros of the arrays given.
uint32_t trg_sprites_exact_flags(const throng_sprites *sprites);

// Overwrites what the arrays give for element `index`.
void trg_sprites_apply(const throng_sprites *sprites, size_t index, const trg_texture *texture,
                       trg_sprite_record *record);

#endif
