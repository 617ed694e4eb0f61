#include "draw/sprites/draw.h"

#include <math.h>
#include <string.h>

#include "gpu/shading_shared.h"

extern const throng_shader_stage trg_sprite_vert, trg_sprite_frag;

static const trg_program program = {"sprites",           &trg_sprite_vert,   &trg_sprite_frag,
                                    .constant_count = 2, .storage_count = 2, .texture_count = 1};

// Sprites without attributes all read one element of zeros.
static throng_result bind_attributes(throng_context *context, const trg_canvas *canvas, trg_span given,
                                     trg_span *bound) {
    const uint32_t size = trg_shading_attribute_bytes(canvas);
    *bound = given;
    if (given.buffer || size == 0)
        return THRONG_OK;
    void *zeros;
    TRG_TRY(trg_ring_allocate(context, TRG_USE_STORAGE, size, bound, &zeros));
    memset(zeros, 0, size);
    return THRONG_OK;
}

static float units_for_pixel(const trg_canvas_constants *canvas) {
    float pixels[2] = {0};
    for (int axis = 0; axis < 2; axis++)
        for (int i = 0; i < 3; i++)
            pixels[axis] += canvas->to_clip[4 * i + axis] * canvas->up[i] * canvas->viewport[axis] / 2;
    return 1 / hypotf(pixels[0], pixels[1]);
}

throng_result trg_sprite_record_draw(throng_context *context, const trg_canvas_view *view,
                                     trg_sprite_draw *sprites) {
    const trg_canvas *canvas = trg_canvas_of(context);
    trg_sprite_constants *constants = &sprites->constants;
    const uint32_t count = constants->items[1];
    trg_draw draw = {.program = &program};
    trg_bindings *bindings = &draw.bindings;
    bindings->storage[0] = sprites->records.buffer ? sprites->records : sprites->words;
    bindings->storage[1] = sprites->words.buffer ? sprites->words : sprites->records;
    TRG_TRY(bind_attributes(context, canvas, sprites->attributes, &bindings->storage[TRG_CUSTOM_STORAGE]));
    constants->items[3] = sprites->attributes.buffer != NULL;
    trg_texture_size(sprites->texture, &constants->image[0], &constants->image[1]);
    constants->image[2] = trg_canvas_texture(canvas, sprites->texture, 0, bindings);
    for (int axis = 0; axis < 2; axis++)
        constants->texel[axis] = 1 / (float)constants->image[axis];
    constants->texel[2] = units_for_pixel(&view->constants);
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, constants, sizeof *constants, &bindings->constants[1]));
    TRG_TRY(trg_canvas_quads(context, count, &draw));
    const bool listed = constants->items[0] == TRG_SPRITES_LISTED;
    if (listed)
        draw.records = (trg_span){sprites->words.buffer, TRG_SPRITE_LIST_RECORD * sizeof(uint32_t),
                                  sizeof(trg_draw_record)};
    TRG_TRY(trg_canvas_draw(context, view, TRG_FAMILY_SPRITES, &draw, NULL));
    if (listed)
        return trg_record_counts(context, (trg_span){sprites->words.buffer, 0, sizeof(trg_gpu_counts)});
    trg_canvas_count_quads(context, count);
    return THRONG_OK;
}

throng_result trg_sprite_draw_records(throng_context *context, trg_span records, uint32_t count,
                                      trg_texture *texture) {
    trg_canvas_view view;
    TRG_TRY(trg_canvas_view_now(context, &view));
    trg_sprite_draw draw = {{.items = {TRG_SPRITES_IN_ORDER, count}}, texture, records};
    return trg_sprite_record_draw(context, &view, &draw);
}
