// Frames with churn and resizes in every module, while memory stays flat. THRONG_TEST_FRAMES sets how many.
#include <stdio.h>

#include "props.h"

enum {
    ROUND = 20, // frames after which the amounts repeat; the places and the order do not
    MOST = 96,
    SIDE = 16,
    LAG = 5, // frames that a tile lasts
    MEASURES = 5,
};

typedef struct world {
    throng_context *context;
    throng_target target;
    throng_texture texture;
    throng_buffer buffer;
    throng_font font;
    throng_emitter emitter, fountain;
    throng_model models[3];
    throng_scene *scene;
    throng_sprite_set *set;
    throng_tilemap *map;
    throng_instance instances[MOST];
    throng_sprite_id sprites[MOST];
    uint32_t count, frame, reads, picks;
    throng_color image[SIDE * SIDE], pixels[SIDE * SIDE];
    uint64_t seed;
} world;

// 0 where the system does not tell, and under ASan, which holds freed memory back.
static uint64_t resident_bytes(void) {
    uint64_t kilobytes = 0;
#ifndef __SANITIZE_ADDRESS__
    FILE *status = fopen("/proc/self/status", "r");
    for (char line[256]; status && fgets(line, sizeof line, status);)
        if (strncmp(line, "VmRSS:", 6) == 0)
            kilobytes = strtoull(line + 6, NULL, 10);
    if (status)
        fclose(status);
#endif
    return kilobytes << 10;
}

// The world streams past: all that is added stands further along x.
static float travelled(const world *it) {
    return (float)it->frame / 4;
}

static void replace_resources(world *it) {
    throng_context *gpu = it->context;
    const uint32_t side = 4 + it->frame % ROUND % 13;
    if (it->frame > 0) {
        assert_ok(throng_target_destroy(gpu, it->target));
        assert_ok(throng_texture_destroy(gpu, it->texture));
        assert_ok(throng_buffer_destroy(gpu, it->buffer));
        assert_ok(throng_font_destroy(gpu, it->font));
        assert_ok(throng_emitter_destroy(gpu, it->emitter));
    }
    it->target = test_target(gpu, side, SIDE + 4 - side);
    it->texture = throng_texture_create(gpu, &(throng_texture_desc){side, side, it->image});
    it->buffer = throng_buffer_create(gpu, &(throng_buffer_desc){(size_t)side * 64, it->image, side % 2});
    it->font = throng_font_create_grid(gpu, &(throng_font_grid){{8, 8, it->image}, 4, 4, .first = '0'});
    it->emitter = throng_emitter_create(gpu, &(throng_emitter_desc){.texture = it->texture});
    assert_ok(throng_emitter_burst(gpu, it->emitter, &(throng_burst){side}));
    assert_ok(throng_tilemap_set_tile(it->map, 1, &(throng_tile){it->texture}));
    assert_ok(throng_scene_set_shadows(it->scene, &(throng_shadows){1, 60 + side, 20}));
}

static void replace_models(world *it) {
    for (size_t i = 0; i < TRG_COUNT(it->models) && it->frame > 0; i++)
        assert_ok(throng_model_destroy(it->context, it->models[i]));
    it->models[0] = prop_with_levels(it->context);
    it->models[1] = prop_with_skin(it->context);
    it->models[2] = prop_square(it->context, THRONG_ALPHA_BLEND, it->texture);
}

static void add_one(world *it) {
    const throng_transform transform = {
        {travelled(it) + test_uniform(&it->seed, -4, 4), 0, test_uniform(&it->seed, -30, 0)}};
    const throng_sprite sprite = {{test_uniform(&it->seed, 0, SIDE), test_uniform(&it->seed, 0, SIDE)}};
    const throng_instance added = throng_scene_add(it->scene, it->models[it->count % 3], &transform);
    if (it->count % 3 == 1)
        assert_ok(throng_scene_play(it->scene, added, &(throng_animation){.blend_seconds = 0.1F}));
    it->instances[it->count] = added;
    it->sprites[it->count++] = throng_sprite_add(it->set, &sprite);
}

static void remove_one(world *it) {
    const uint32_t index = test_random(&it->seed) % it->count--;
    assert_ok(throng_scene_remove(it->scene, it->instances[index]));
    assert_ok(throng_sprite_remove(it->set, it->sprites[index]));
    it->instances[index] = it->instances[it->count];
    it->sprites[index] = it->sprites[it->count];
}

// A chunk apart, in rows of a thousand.
static void set_tile(world *it, uint32_t frame, uint32_t tile) {
    assert_ok(
        throng_tilemap_set(it->map, 0, (int32_t)(frame % 1000 * 32), (int32_t)(frame / 1000 * 32), tile));
}

static void churn(world *it) {
    const uint32_t beat = it->frame % ROUND;
    if (beat % 4 == 0)
        replace_resources(it);
    if (beat == 0)
        replace_models(it);
    for (const uint32_t kept = beat ? it->count * 3 / 4 : 0; it->count > kept;)
        remove_one(it);
    while (it->count < MOST - beat * 37 % (MOST - 3))
        add_one(it);
    assert_ok(throng_scene_move(it->scene, it->instances[0], (float[]){travelled(it), 0, -2}));
    assert_ok(throng_scene_set_time(it->scene, it->frame / 60.0));
    set_tile(it, it->frame, 1);
    if (it->frame >= LAG)
        set_tile(it, it->frame - LAG, 0);
    assert_ok(throng_buffer_update(it->context, it->buffer, 0, it->image, 64));
    assert_ok(throng_emitter_advance(it->context, it->fountain, 0.0625, (float[]){(float)beat, 4, 0}));
}

static void count_read(void *user, void *pixels) {
    (void)pixels;
    ((world *)user)->reads++;
}

static void draw(world *it) {
    throng_context *gpu = it->context;
    const throng_camera camera =
        throng_camera_look(&(throng_look){{0, 1, 4}, .aspect = 1, .origin = {travelled(it)}});
    assert_ok(throng_clear(gpu, (throng_color){0, 0, 0, 255}));
    assert_ok(throng_scene_draw(it->scene, &camera));
    assert_ok(throng_tilemap_draw(it->map, NULL));
    assert_ok(throng_sprite_set_draw(it->set));
    assert_ok(throng_text_draw(gpu, &(throng_text){"0123", .font = it->font}));
    assert_ok(throng_text_debug(gpu, 0, 0, "%06u", it->frame));
    assert_ok(throng_line_circle(gpu, (float[]){4, 4}, 3, NULL));
    assert_ok(throng_emitter_draw(gpu, it->emitter));
    assert_ok(throng_emitter_draw(gpu, it->fountain));
    assert_ok(throng_target_read(
        gpu, it->target, &(throng_read_desc){it->pixels, sizeof it->pixels, .done = count_read, .user = it}));
    if (it->frame % 10 == 0) {
        throng_hit hit;
        assert_ok(throng_scene_cast_ray(it->scene, &(throng_ray){{travelled(it), 0, 4}, {0, 0, -1}}, &hit));
        assert_true(hit.instance.id);
        assert_ok(throng_scene_pick(it->scene, &camera, 2, 2));
    }
    assert_ok(throng_frame_end(gpu));
}

static void raise_peaks(const throng_context *context, uint64_t peaks[MEASURES]) {
    const throng_memory memory = throng_memory_usage(context);
    const uint64_t system = memory.bytes[THRONG_PLACE_SYSTEM][THRONG_MEMORY_OTHER],
                   device = memory.bytes[THRONG_PLACE_DEVICE][THRONG_MEMORY_OTHER];
    const uint64_t now[MEASURES] = {
        memory.total[THRONG_PLACE_CPU], memory.total[THRONG_PLACE_SYSTEM] - system,
        memory.total[THRONG_PLACE_DEVICE] - device, system + device, resident_bytes()};
    for (int i = 0; i < MEASURES; i++)
        peaks[i] = TRG_MAX(peaks[i], now[i]);
}

static void memory_stays_flat(void **state) {
    (void)state;
    static world it;
    const uint32_t rounds = setting("THRONG_TEST_FRAMES", 10 * ROUND) / ROUND;
    require(rounds >= 8);
    it.context = test_context_with((throng_context_desc){.ring_block_bytes = 64 << 10});
    it.scene = throng_scene_create(it.context, &(throng_scene_options){.shadows = true});
    it.set = throng_sprite_set_create(it.context, &(throng_sprite_set_desc){.order = THRONG_ORDER_Y});
    it.map = throng_tilemap_create(it.context, &(throng_tilemap_desc){.cell_width = 4, .cell_height = 4});
    it.fountain = throng_emitter_create(it.context, &(throng_emitter_desc){.rate = 32});
    assert_ok(throng_tilemap_add_layer(it.map, NULL, NULL));
    memset(it.image, 200, sizeof it.image);

    uint64_t peaks[2][MEASURES] = {0}; // early and late
    for (uint32_t round = 0; round < rounds; round++) {
        for (uint32_t i = 0; i < ROUND; i++, it.frame++) {
            churn(&it);
            draw(&it);
        }
        assert_ok(throng_finish(it.context));
        for (throng_pick pick; throng_scene_next_pick(it.scene, &pick);)
            it.picks++;
        raise_peaks(it.context, peaks[round >= TRG_MAX(rounds / 10, 5)]);
    }
    assert_int_equal(it.reads, it.frame);
    assert_int_equal(it.picks, it.frame / 10);
    test_context_destroy(it.context);

    // The heap's slack is less than one allocation in each late frame, and the system's is for frames in
    // flight.
    const char *const names[MEASURES] = {"heap", "system", "device", "reserve", "resident"};
    const uint64_t slack[MEASURES] = {(16 << 10) + it.frame, 512 << 10, 16 << 10, 8 << 20, 16 << 20};
    for (int i = 0; i < MEASURES; i++)
        print_message("%-8s %9.1f KiB early, %9.1f KiB up to frame %u\n", names[i],
                      (double)peaks[0][i] / 1024, (double)peaks[1][i] / 1024, it.frame);
    for (int i = 0; i < MEASURES; i++)
        assert_in_range(peaks[1][i], 0, peaks[0][i] + slack[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(memory_stays_flat)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
