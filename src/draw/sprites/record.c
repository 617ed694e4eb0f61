#include "draw/sprites/record.h"

_Static_assert(offsetof(throng_sprite, source) == offsetof(trg_sprite_record, look) + 8,
               "a record starts as a sprite does");
_Static_assert(TRG_SPRITE_FLIP_X == THRONG_SPRITE_FLIP_X && TRG_SPRITE_FLIP_Y == THRONG_SPRITE_FLIP_Y &&
                   TRG_SPRITE_HIDDEN == THRONG_SPRITE_HIDDEN &&
                   TRG_SPRITE_EXACT_SIZE == THRONG_SPRITE_EXACT_SIZE &&
                   TRG_SPRITE_EXACT_TINT == THRONG_SPRITE_EXACT_TINT,
               "shaders read the public flags");

throng_sprite trg_sprite_unpack(const trg_sprite_record *record) {
    const uint32_t corner = record->look[2], size = record->look[3];
    throng_sprite sprite = {.source = {corner & UINT16_MAX, corner >> 16, size & UINT16_MAX, size >> 16}};
    memcpy(&sprite, record, offsetof(throng_sprite, source));
    return sprite;
}

trg_sprite_array trg_sprites_array(const throng_sprites *sprites, uint32_t which) {
    const trg_sprite_array arrays[TRG_SPRITE_ARRAYS] = {
        [TRG_SPRITE_POSITIONS] = {sprites->positions, 8},
        [TRG_SPRITE_POSITIONS_3D] = {sprites->positions_3d, 12},
        [TRG_SPRITE_ROTATIONS] = {sprites->rotations, 4},
        [TRG_SPRITE_SIZES] = {sprites->sizes, 8},
        [TRG_SPRITE_SCALES] = {sprites->scales, 4},
        [TRG_SPRITE_PIVOTS] = {sprites->pivots_from_center, 8},
        [TRG_SPRITE_TINTS] = {sprites->tints, 4},
        [TRG_SPRITE_SOURCES] = {sprites->sources, 16},
        [TRG_SPRITE_FLAGS] = {sprites->flags, 4},
    };
    return arrays[which];
}

throng_result trg_sprites_check(throng_context *context, const throng_sprites *sprites) {
    if (!sprites)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "`sprites` is NULL");
    if (sprites->positions.data && sprites->positions_3d.data)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "sprites take `positions` or `positions_3d`, not both");
    if (sprites->count > UINT32_MAX)
        return TRG_REPORT(context, THRONG_ERROR_LIMIT, "%zu sprites are more than the %u of one call",
                          sprites->count, UINT32_MAX);
    return THRONG_OK;
}

uint32_t trg_sprites_exact_flags(const throng_sprites *sprites) {
    return (sprites->sizes.data ? TRG_SPRITE_EXACT_SIZE : 0) |
           (sprites->tints.data ? TRG_SPRITE_EXACT_TINT : 0);
}

static inline bool take(void *to, throng_array array, size_t index, size_t size) {
    if (array.data)
        memcpy(to, trg_element(array, index, size), size);
    return array.data != NULL;
}

// As record.glsl works out the size.
static void scale_size(trg_sprite_record *record, float scale, const trg_texture *texture) {
    float *size = record->shape;
    if (size[0] == 0 && size[1] == 0 && !(record->look[1] & TRG_SPRITE_EXACT_SIZE)) {
        uint32_t width, height;
        trg_texture_size(texture, &width, &height);
        const throng_rect source = trg_sprite_unpack(record).source;
        if (record->look[2] | record->look[3]) {
            width = TRG_MIN(source.width, width - TRG_MIN(source.x, width));
            height = TRG_MIN(source.height, height - TRG_MIN(source.y, height));
        }
        size[0] = (float)width;
        size[1] = (float)height;
    }
    size[0] *= scale;
    size[1] *= scale;
    record->look[1] |= TRG_SPRITE_EXACT_SIZE;
}

void trg_sprites_apply(const throng_sprites *sprites, size_t index, const trg_texture *texture,
                       trg_sprite_record *record) {
    take(record->place, sprites->positions, index, 2 * sizeof(float));
    take(record->place, sprites->positions_3d, index, 3 * sizeof(float));
    take(&record->place[3], sprites->rotations, index, sizeof(float));
    take(&record->shape[2], sprites->pivots_from_center, index, 2 * sizeof(float));
    if (take(record->shape, sprites->sizes, index, 2 * sizeof(float)))
        record->look[1] |= TRG_SPRITE_EXACT_SIZE;
    if (take(record->look, sprites->tints, index, sizeof(throng_color)))
        record->look[1] |= TRG_SPRITE_EXACT_TINT;
    throng_rect source;
    if (take(&source, sprites->sources, index, sizeof source))
        trg_sprite_set_source(record, source);
    uint32_t flags;
    if (take(&flags, sprites->flags, index, sizeof flags))
        record->look[1] = (record->look[1] & ~TRG_SPRITE_SWITCHES) | (flags & TRG_SPRITE_SWITCHES);
    int32_t layer;
    if (take(&layer, sprites->layers, index, sizeof layer))
        record->look[1] =
            (record->look[1] & UINT16_MAX) | (uint32_t)TRG_MAX(TRG_MIN(layer, INT16_MAX), INT16_MIN) << 16;
    float scale;
    if (take(&scale, sprites->scales, index, sizeof scale))
        scale_size(record, scale, texture);
}
