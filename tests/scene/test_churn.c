// Models and scenes that come and go while frames are in flight, and while allocations fail at random.
#include "rig.h"

enum {
    SIDE = 24,
    CELLS = SIDE * SIDE,
    SCENES = 3,
    FRAMES = 24,
};

typedef struct churn {
    test_rig rig;
    uint64_t random;
    bool failing;
    throng_allocator heap;
    uint32_t refused;
    throng_scene *scenes[SCENES];
    throng_instance instances[CELLS]; // a pixel each, with a model of its own, in scene `cell % SCENES`
    throng_color shown[CELLS];
    throng_color expected[FRAMES][CELLS], pictures[FRAMES][CELLS];
} churn;

static uint32_t below(churn *c, uint32_t limit) {
    return test_random(&c->random) % limit;
}

static void *allocate(void *user, size_t size, size_t alignment) {
    churn *c = user;
    const bool refuse = c->failing && below(c, 20) == 0;
    c->refused += refuse;
    return refuse ? NULL : c->heap.allocate(c->heap.user, size, alignment);
}

static void release(void *user, void *memory, size_t size) {
    const churn *c = user;
    c->heap.release(c->heap.user, memory, size);
}

#define UNTIL(c, succeeded)                                                                                  \
    while (!(succeeded))                                                                                     \
    assert_int_equal(throng_last_error((c)->rig.context)->code, THRONG_ERROR_OUT_OF_MEMORY)

// The model and its texture are destroyed at once, so the instance alone keeps them.
static void fill_cell(churn *c, uint32_t cell) {
    throng_context *context = c->rig.context;
    const throng_color color = {(uint8_t)below(c, 256), (uint8_t)below(c, 256), (uint8_t)below(c, 256), 255};
    throng_material material = throng_material_default();
    throng_texture *texture = &material.maps[THRONG_MAP_BASE_COLOR].texture;
    UNTIL(c, (*texture = throng_texture_create(context, &(throng_texture_desc){1, 1, &color})).id);
    // Far from its own origin, so that another model's bounds or vertices would show.
    const float x = (float)below(c, 100);
    throng_mesh mesh = rig_square();
    mesh.positions.data = (float[]){x, 0, 0, x + 1, 0, 0, x + 1, 1, 0, x, 1, 0};
    const throng_model_desc desc = {&(throng_level){&mesh, 1}, 1, &material, 1};
    throng_model model;
    UNTIL(c, (model = throng_model_create(context, &desc)).id);
    const uint32_t column = cell % SIDE, row = SIDE - 1 - cell / SIDE;
    const bool mirrored = below(c, 2);
    const throng_transform place = {{(float)column + (mirrored ? x + 1 : -x), (float)row},
                                    .scale = {mirrored ? -1 : 1, 1, 1}};
    UNTIL(c, (c->instances[cell] = throng_scene_add(c->scenes[cell % SCENES], model, &place)).id);
    assert_ok(throng_model_destroy(context, model));
    assert_ok(throng_texture_destroy(context, *texture));
    c->shown[cell] = color;
}

static void empty_cell(churn *c, uint32_t cell) {
    c->instances[cell] = (throng_instance){0};
    c->shown[cell] = (throng_color){0};
}

static void edit(churn *c, uint32_t frame) {
    if (frame % 5 == 4) {
        const uint32_t index = below(c, SCENES);
        throng_scene_destroy(c->scenes[index]);
        UNTIL(c, c->scenes[index] = throng_scene_create(c->rig.context, NULL));
        for (uint32_t cell = index; cell < CELLS; cell += SCENES)
            empty_cell(c, cell);
    }
    for (uint32_t i = 0; i < CELLS / 4; i++) {
        const uint32_t cell = below(c, CELLS);
        if (c->instances[cell].id)
            assert_ok(throng_scene_remove(c->scenes[cell % SCENES], c->instances[cell]));
        empty_cell(c, cell);
        if (below(c, 4))
            fill_cell(c, cell);
    }
}

static void draw(churn *c, uint32_t frame) {
    throng_context *context = c->rig.context;
    const throng_camera camera = rig_pixel_camera(&c->rig);
    UNTIL(c, throng_clear(context, (throng_color){0}) == THRONG_OK);
    for (uint32_t i = 0; i < SCENES; i++) {
        const throng_scene_options options = {.cull = below(c, THRONG_CULL_OFF + 1), .unlit = true};
        assert_ok(throng_scene_set_options(c->scenes[i], &options));
        UNTIL(c, throng_scene_draw(c->scenes[i], &camera) == THRONG_OK);
    }
    const throng_read_desc read = {.pixels = c->pictures[frame], .size = sizeof c->pictures[frame]};
    UNTIL(c, throng_target_read(context, c->rig.target, &read) == THRONG_OK);
    UNTIL(c, throng_frame_end(context) == THRONG_OK);
    memcpy(c->expected[frame], c->shown, sizeof c->shown);
}

static void every_frame_shows_its_own_models(void **state) {
    (void)state;
    churn *c = calloc(1, sizeof *c);
    require(c);
    test_allocator counted = {0};
    c->heap = test_allocator_hooks(&counted);
    c->rig = rig_open_with(
        SIDE, SIDE, &(throng_context_desc){.frames_in_flight = 4, .allocator = {allocate, release, c}});
    c->failing = true;
    for (uint32_t i = 0; i < SCENES; i++)
        UNTIL(c, c->scenes[i] = throng_scene_create(c->rig.context, NULL));
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        edit(c, frame);
        draw(c, frame);
    }
    c->failing = false;
    assert_ok(throng_finish(c->rig.context));
    assert_true(c->refused > 100);
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        for (uint32_t cell = 0; cell < CELLS; cell++) {
            const throng_color wanted = c->expected[frame][cell];
            assert_pixel(c->pictures[frame][cell], wanted.r, wanted.g, wanted.b, wanted.a, 1);
        }
    }
    rig_close(&c->rig);
    assert_int_equal(counted.live_bytes, 0);
    free(c);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_frame_shows_its_own_models)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
