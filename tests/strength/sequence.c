#include "sequence.h"

sequence run;

uint32_t below(uint32_t count) {
    return test_random(&run.random) % count;
}

// Seldom true, and then the call must fail.
static bool spoil(throng_result error) {
    const bool spoiled = below(40) == 0;
    run.faults |= (uint32_t)spoiled << error;
    return spoiled;
}

#define OR_NULL(pointer) (spoil(THRONG_ERROR_ARGUMENT) ? NULL : (pointer))

static float wild(void) {
    static const float values[] = {NAN, INFINITY, -INFINITY, 3e38F, -2e15F};
    return values[below(TRG_COUNT(values))];
}

static float number(float low, float high) {
    return below(3) == 0 && spoil(THRONG_ERROR_ARGUMENT) ? wild() : test_uniform(&run.random, low, high);
}

// At times at the edge of what is allowed.
static float coordinate(void) {
    static const float values[] = {1e15F, -1e15F, 1e-42F, -0.0F, 1e7F};
    return below(30) ? number(0, SIDE) : values[below(TRG_COUNT(values))];
}

static uint32_t side(void) {
    if (spoil(THRONG_ERROR_ARGUMENT))
        return 0;
    return spoil(THRONG_ERROR_LIMIT) ? UINT32_MAX - below(2) * INT32_MAX : 4;
}

throng_color color(void) {
    return (throng_color){(uint8_t)below(256), (uint8_t)below(256), (uint8_t)(1 + below(255)), 255};
}

// A part of 4 by 4 pixels.
static throng_rect part(void) {
    const uint32_t x = below(4), y = below(4), width = 1 + below(4 - x), height = 1 + below(4 - y);
    return (throng_rect){spoil(THRONG_ERROR_ARGUMENT) ? UINT32_MAX : x, y, width,
                         spoil(THRONG_ERROR_ARGUMENT) ? 5 - y : height};
}

// A living thing, or one with a null, stale, foreign or forged handle.
static thing *choose(kind of) {
    thing *living = run.counts[of] ? &run.things[of][below(run.counts[of])] : NULL;
    if (living && below(16))
        return living;
    const uint64_t id = living ? living->id : 0;
    const uint64_t bad[] = {0,    run.stale[of], run.foreign[of], id ^ 1ULL << 62, id + 70000, id >> 32 << 32,
                            ~0ULL};
    run.faults |= 1U << THRONG_ERROR_STALE_HANDLE;
    run.scratch = (thing){bad[below(TRG_COUNT(bad))]};
    return &run.scratch;
}

static bool worked_at(throng_result result, int line) {
    const uint32_t faults = run.faults;
    run.faults = 0;
    if (faults ? !(faults >> result & 1) : result != THRONG_OK)
        fail_msg("seed %u, step %u, line %d: %s where the model has 0x%x; last error: %s", run.seed, run.step,
                 line, throng_result_name(result), faults, throng_last_error(GPU)->message);
    if (faults)
        assert_error(throng_last_error(GPU), result, " ");
    run.refused += faults != 0;
    return !faults;
}
#define WORKED(call) worked_at(call, __LINE__)

static void keep_if_made(kind of, const thing *made) {
    if (WORKED(made->id ? THRONG_OK : throng_last_error(GPU)->code))
        run.things[of][run.counts[of]++] = *made;
}

static void forget(kind of, uint64_t id) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < run.counts[of]; i++)
        if (run.things[of][i].id != id)
            run.things[of][kept++] = run.things[of][i];
    run.counts[of] = kept;
    run.stale[of] = id;
}

static void remove_some(kind of) {
    uint64_t ids[BULK];
    const uint32_t count = of <= SPRITE ? 1 + below(BULK) : 1;
    for (uint32_t i = 0; i < count; i++)
        ids[i] = choose(of)->id;
    const throng_result result =
        of == INSTANCE  ? throng_scene_remove_many(SCENE, (throng_array){OR_NULL(ids)}, count)
        : of == SPRITE  ? throng_sprites_remove(run.set, (throng_array){OR_NULL(ids)}, count)
        : of == TEXTURE ? throng_texture_destroy(GPU, (throng_texture){ids[0]})
        : of == BUFFER  ? throng_buffer_destroy(GPU, (throng_buffer){ids[0]})
        : of == TARGET  ? throng_target_destroy(GPU, (throng_target){ids[0]})
                        : throng_emitter_destroy(GPU, (throng_emitter){ids[0]});
    for (uint32_t i = WORKED(result) ? 0 : count; i < count; i++)
        forget(of, ids[i]);
}

throng_instances as_instances(const thing *things, size_t count) {
    return (throng_instances){count,
                              {things->place, sizeof *things},
                              .scales = {things->place + 3, sizeof *things},
                              .colors = {&things->color, sizeof *things}};
}

static void edit_instances(bool adding) {
    thing values[BULK], *chosen[BULK];
    throng_instance handles[BULK];
    const uint32_t count = below(BULK + 1), model = below(2);
    for (uint32_t i = 0; i < count; i++) {
        values[i] =
            (thing){.place = {coordinate(), coordinate(), number(-50, 50), number(-6, 6), number(-6, 6), 1},
                    .color = color(),
                    .model = model};
        chosen[i] = adding ? &run.things[INSTANCE][run.counts[INSTANCE] + i] : choose(INSTANCE);
        handles[i].id = chosen[i]->id;
    }
    const throng_instances given =
        as_instances(values, adding && spoil(THRONG_ERROR_LIMIT) ? SIZE_MAX : count);
    const throng_model used = {run.models[model].id +
                               (adding && spoil(THRONG_ERROR_STALE_HANDLE) ? 1ULL << 32 : 0)};
    if (!WORKED(adding ? throng_scene_add_many(SCENE, used, OR_NULL(&given), handles)
                       : throng_scene_set_many(SCENE, (throng_array){handles}, OR_NULL(&given))))
        return;
    for (uint32_t i = 0; i < count; i++) {
        values[i].id = handles[i].id;
        values[i].model = adding ? model : chosen[i]->model;
        values[i].hidden = !adding && chosen[i]->hidden;
        *chosen[i] = values[i];
    }
    run.counts[INSTANCE] += adding ? count : 0;
}

static void touch_instance(void) {
    thing *it = choose(INSTANCE);
    const throng_instance handle = {it->id};
    if (below(2)) {
        const float to[3] = {coordinate(), coordinate(), number(-50, 50)};
        if (WORKED(throng_scene_move(SCENE, handle, OR_NULL(to))))
            memcpy(it->place, to, sizeof to);
    } else if (WORKED(throng_scene_set_hidden(SCENE, handle, !it->hidden))) {
        it->hidden = !it->hidden;
    }
}

// A sprite takes any number, and is not drawn if it is not finite.
static void edit_sprite(bool adding) {
    thing made = {.sprite = {.size = {3, 5}, .tint = color(), .layer = (int16_t)below(3)}};
    float *const values[] = {made.sprite.position, made.sprite.position + 1, &made.sprite.rotation};
    for (size_t i = 0; i < TRG_COUNT(values); i++)
        *values[i] = below(20) ? (float)below(SIDE) : wild();
    if (adding) {
        if (spoil(THRONG_ERROR_LIMIT))
            WORKED(throng_sprites_add(run.set, &(throng_sprites){SIZE_MAX >> below(33)}, NULL));
        made.id = throng_sprite_add(run.set, OR_NULL(&made.sprite)).id;
        keep_if_made(SPRITE, &made);
        return;
    }
    thing *it = choose(SPRITE);
    if (below(2)) {
        if (WORKED(throng_sprite_update(run.set, (throng_sprite_id){it->id}, OR_NULL(&made.sprite))))
            it->sprite = made.sprite;
    } else if (WORKED(throng_sprite_move(run.set, (throng_sprite_id){it->id}, *values[0], *values[1]))) {
        memcpy(it->sprite.position, made.sprite.position, 2 * sizeof(float));
    }
}

throng_emitter new_emitter(throng_context *context, float speed) {
    return throng_emitter_create(context, &(throng_emitter_desc){.speed = {speed}, .size = {5}});
}

static thing make_resource(throng_context *context, kind of) {
    thing made = {0};
    for (size_t i = 0; i < 16 && of != TARGET; i++)
        made.pixels[i] = color();
    if (of == TEXTURE)
        made.id = throng_texture_create(context, &(throng_texture_desc){side(), side(), OR_NULL(made.pixels),
                                                                        .no_mipmaps = true})
                      .id;
    else if (of == TARGET)
        made.id = throng_target_create(
                      context, &(throng_target_desc){side(), side(), spoil(THRONG_ERROR_ARGUMENT) ? 3 : 1})
                      .id;
    else if (of == BUFFER)
        made.id =
            throng_buffer_create(
                context, &(throng_buffer_desc){spoil(THRONG_ERROR_LIMIT) ? SIZE_MAX : 64, made.pixels, true})
                .id;
    else
        made.id = new_emitter(context, made.place[0] = number(1, 9)).id;
    return made;
}

static void edit_pixels(kind of) {
    thing *it = choose(of);
    throng_color fill[16];
    fill[0] = color();
    for (size_t i = 1; i < 16; i++)
        fill[i] = fill[0];
    const throng_rect rect = of == BUFFER ? (throng_rect){below(4), below(4), 1, 1} : part();
    const size_t offset =
        of == BUFFER && spoil(THRONG_ERROR_ARGUMENT) ? SIZE_MAX - 1 : 4 * (rect.x + 4 * rect.y);
    if (!WORKED(of == TEXTURE  ? throng_texture_update(GPU, (throng_texture){it->id}, rect, OR_NULL(fill), 0)
                : of == BUFFER ? throng_buffer_update(GPU, (throng_buffer){it->id}, offset, OR_NULL(fill), 4)
                               : throng_target_use(GPU, (throng_target){it->id}, &rect)))
        return;
    if (of == TARGET)
        assert_ok(throng_clear(GPU, fill[0]));
    for (uint32_t i = 0; i < rect.width * rect.height; i++)
        it->pixels[4 * (rect.y + i / rect.width) + rect.x + i % rect.width] = fill[0];
}

throng_result make_happen(uint64_t id, const happening *event) {
    return event->burst.count ? throng_emitter_burst(GPU, (throng_emitter){id}, &event->burst)
                              : throng_emitter_advance(GPU, (throng_emitter){id}, event->seconds, NULL);
}

static void edit_emitter(void) {
    thing *it = choose(EMITTER);
    if (it->history_count == TRG_COUNT(it->history))
        return;
    happening event = {0};
    if (below(2))
        event.burst = (throng_burst){spoil(THRONG_ERROR_LIMIT) ? UINT32_MAX : 1 + below(3),
                                     {number(0, SIDE), number(0, SIDE)}};
    else
        event.seconds = spoil(THRONG_ERROR_ARGUMENT) ? wild() : below(4) / 4.0;
    if (WORKED(make_happen(it->id, &event)))
        it->history[it->history_count++] = event;
}

int32_t first_cell(void) {
    return run.seed % 2 ? -CELLS / 2 : 0;
}

throng_tilemap *new_map(void) {
    const uint32_t cells = first_cell() ? 0 : CELLS;
    throng_tilemap *map = throng_tilemap_create(GPU, &(throng_tilemap_desc){0, cells, cells, 2, 2});
    assert_ok(throng_tilemap_set_tileset(map, 1, &(throng_tileset){run.tiles}));
    assert_ok(throng_tilemap_add_layer(map, NULL, NULL));
    return map;
}

// Patches lie across the corners of chunks, and most edits clear one, so chunks come and go.
static void edit_cells(void) {
    const uint32_t x = 30 + 32 * below(7), y = 30 + 32 * below(7), width = below(8) ? 4 : below(4);
    const bool clearing = below(8) > 0;
    uint32_t cells[16];
    for (uint32_t i = 0; i < 16; i++)
        cells[i] = clearing ? 0 : (1 + below(4)) | below(8) << 29;
    if (width && spoil(THRONG_ERROR_ARGUMENT))
        cells[4 * width - 1] = below(2) ? 5 : THRONG_TILE_ID_MASK;
    const throng_cell_rect rect = {
        width && spoil(THRONG_ERROR_ARGUMENT) ? INT32_MAX : first_cell() + (int32_t)x,
        first_cell() + (int32_t)y, width, width && spoil(THRONG_ERROR_ARGUMENT) ? UINT32_MAX : 4};
    if (WORKED(throng_tilemap_set_cells(run.map, spoil(THRONG_ERROR_ARGUMENT), rect,
                                        width ? OR_NULL(cells) : NULL)))
        for (uint32_t i = 0; i < 4 * width; i++)
            run.cells[y + i / width][x + i % width] = cells[i];
}

void take_step(void) {
    const kind of = (kind)(below(2) ? below(2) : below(KINDS));
    const uint32_t action = below(12), most = of <= SPRITE ? MOST : 4;
    const bool adding = action < 4 && run.counts[of] < most;
    if (action >= 9)
        edit_cells();
    else if (action == 4)
        remove_some(of);
    else if (of == INSTANCE)
        action < 7 ? edit_instances(adding) : touch_instance();
    else if (of == SPRITE)
        edit_sprite(adding);
    else if (adding)
        keep_if_made(of, (run.scratch = make_resource(GPU, of), &run.scratch));
    else
        of == EMITTER ? edit_emitter() : edit_pixels(of);
}

throng_sprite_set *new_set(throng_context *context) {
    return throng_sprite_set_create(context, &(throng_sprite_set_desc){.order = run.seed % 3});
}

void take_foreign_handles(throng_context *other) {
    run.foreign[INSTANCE] = throng_scene_add(throng_scene_create(GPU, NULL), run.models[0], NULL).id;
    run.foreign[SPRITE] = throng_sprite_add(new_set(GPU), &(throng_sprite){0}).id;
    for (kind of = TEXTURE; of < KINDS; of++)
        while (!run.foreign[of])
            run.foreign[of] = make_resource(other, of).id;
    run.faults = 0;
}
