#include "board.h"
#include "gpu/state.h"

enum {
    MOST = 700
};

// What a set should hold, in the order added.
typedef struct model {
    throng_sprite sprites[MOST];
    throng_sprite_id ids[MOST];
    size_t count;
} model;

static void edit_at_random(throng_sprite_set *set, model *m, const board *b, uint64_t *seed, bool shrink) {
    throng_sprite sprite = random_sprite(seed, b, 60);
    sprite.position[1] = roundf(sprite.position[1] / 3) * 3; // for ties
    const uint32_t choice = test_random(seed) % 8;
    if (m->count == 0 || (choice < 4 && !shrink && m->count < MOST)) {
        m->sprites[m->count] = sprite;
        m->ids[m->count++] = throng_sprite_add(set, &sprite);
        return;
    }
    const size_t i = test_random(seed) % m->count;
    if (choice < 5) {
        assert_ok(throng_sprite_remove(set, m->ids[i]));
        assert_int_equal(throng_sprite_remove(set, m->ids[i]), THRONG_ERROR_STALE_HANDLE);
        m->count--;
        memmove(m->sprites + i, m->sprites + i + 1, (m->count - i) * sizeof *m->sprites);
        memmove(m->ids + i, m->ids + i + 1, (m->count - i) * sizeof *m->ids);
    } else if (choice == 5) {
        m->sprites[i] = sprite;
        assert_ok(throng_sprite_update(set, m->ids[i], &sprite));
    } else if (choice == 6) {
        memcpy(m->sprites[i].position, sprite.position, sizeof sprite.position);
        assert_ok(throng_sprite_move(set, m->ids[i], sprite.position[0], sprite.position[1]));
    } else {
        const int32_t layer = sprite.layer * 1000;
        m->sprites[i].layer = (int16_t)(layer > 0 ? INT16_MAX : layer < 0 ? INT16_MIN : 0);
        m->sprites[i].rotation = sprite.rotation;
        assert_ok(
            throng_sprites_update(set, (throng_array){m->ids + i},
                                  &(throng_sprites){1, .rotations = {&sprite.rotation}, .layers = {&layer}}));
    }
}

static bool comes_before(const throng_sprite *a, const throng_sprite *b, throng_sprite_order order) {
    if (order != THRONG_ORDER_ADDED && a->layer != b->layer)
        return a->layer < b->layer;
    return order == THRONG_ORDER_Y && a->position[1] < b->position[1];
}

static void sort_by_insertion(const model *m, throng_sprite_order order, throng_sprite *sorted) {
    for (size_t i = 0; i < m->count; i++) {
        size_t place = i;
        for (; place > 0 && comes_before(&m->sprites[i], &sorted[place - 1], order); place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = m->sprites[i];
    }
}

static void random_edits_match_the_reference_in_every_order(void **state) {
    (void)state;
    board b = board_open(64, 48);
    static model m;
    static throng_sprite sorted[MOST];
    uint64_t seed = 5;
    for (throng_sprite_order order = 0; order <= THRONG_ORDER_Y; order++) {
        // Pages of 128.
        size_t *limit = &b.context->driver->limits.storage_bytes, real_limit = *limit;
        *limit = 8192;
        throng_sprite_set *set =
            throng_sprite_set_create(b.context, &(throng_sprite_set_desc){b.sheet, order});
        *limit = real_limit;
        m.count = 0;
        const int edits[] = {1500, 5, 0, 200, 700, 400};
        for (int round = 0; round < 6; round++) {
            for (int i = 0; i < edits[round]; i++)
                edit_at_random(set, &m, &b, &seed, round == 4);
            const throng_camera_2d camera = {{30, 20}, {25, 30}, 0.8F + 0.2F * (float)round, (float)round};
            assert_ok(
                throng_canvas_set(b.context, &(throng_canvas){camera, .filter = THRONG_FILTER_NEAREST}));
            assert_ok(throng_sprite_set_draw(set));
            sort_by_insertion(&m, order, sorted);
            board_expect(&b, &camera, sorted, m.count);
            assert_int_equal(throng_sprite_set_count(set), m.count);
            assert_true(throng_frame_stats(b.context).visible < m.count);
        }
        for (size_t i = 0; i < m.count; i++) {
            assert_ok(throng_sprite_get(set, m.ids[i], sorted));
            assert_memory_equal(sorted, &m.sprites[i], sizeof *sorted);
        }
        throng_sprite_set_destroy(set);
    }
    board_close(&b);
}

static void only_changes_are_uploaded_and_only_the_view_drawn(void **state) {
    (void)state;
    enum {
        SIDE = 256,
        COUNT = SIDE * SIDE + 1
    };
    board b = board_open(SIDE, SIDE + 1);
    static float positions[COUNT][2];
    static throng_sprite_id ids[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const int row = i / SIDE;
        positions[i][0] = (float)(i % SIDE) + 0.5F;
        positions[i][1] = (float)row + 0.5F;
    }
    throng_sprite_set *set = throng_sprite_set_create(b.context, NULL);
    assert_ok(throng_sprites_add(
        set, &(throng_sprites){COUNT, {.tint = {100, 0, 0, 255}}, .positions = {positions}}, ids));
    assert_ok(throng_canvas_set(b.context, &(throng_canvas){.blend = THRONG_BLEND_ADD}));
    assert_ok(throng_sprite_set_draw(set));
    board_read(&b);
    for (uint32_t i = 0; i < b.width * b.height; i++)
        require(b.pixels[i].r == (i < COUNT ? 100 : 0));
    assert_int_equal(throng_frame_stats(b.context).visible, COUNT);

    // Two draws in a frame, with an edit between them.
    assert_ok(
        throng_canvas_set(b.context, &(throng_canvas){.clip = {20, 30, 10, 8}, .blend = THRONG_BLEND_ADD}));
    assert_ok(throng_sprite_set_draw(set));
    assert_ok(throng_sprite_move(set, ids[32 * SIDE + 22], 25.5F, 35.5F));
    assert_ok(throng_sprite_set_draw(set));
    throng_sprite_set_destroy(set);
    board_read(&b);
    assert_int_equal(board_at(&b, 22, 32).r, 100);
    assert_int_equal(board_at(&b, 25, 35).r, 255);
    assert_int_equal(board_at(&b, 29, 37).r, 200);
    assert_int_equal(board_at(&b, 30, 37).r, 0);
    const throng_stats stats = throng_frame_stats(b.context);
    assert_in_range(stats.visible, 2 * 10 * 8, 2 * 12 * 10);
    assert_in_range(stats.uploaded_bytes, 48, 2048);
    board_close(&b);
}

static void runs_of_edits_and_repeated_moves_all_arrive(void **state) {
    (void)state;
    enum {
        SIDE = 32,
        COUNT = SIDE * SIDE
    };
    board b = board_open(SIDE, SIDE);
    float positions[COUNT][2];
    throng_sprite_id ids[COUNT];
    throng_color tints[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const int row = i / SIDE;
        positions[i][0] = (float)(i % SIDE) + 0.5F;
        positions[i][1] = (float)row + 0.5F;
        tints[i] = (throng_color){100, 0, 0, 255};
    }
    throng_sprite_set *set = throng_sprite_set_create(b.context, NULL);
    assert_ok(
        throng_sprites_add(set, &(throng_sprites){COUNT, .positions = {positions}, .tints = {tints}}, ids));
    assert_ok(throng_sprite_set_draw(set));
    board_read(&b);

    // Long and short runs, on and off the edges of the dirty set's words.
    const size_t runs[][2] = {{63, 64},   {70, 300},  {301, 310},  {312, 448},
                              {511, 513}, {576, 700}, {900, COUNT}};
    for (size_t run = 0; run < sizeof runs / sizeof *runs; run++) {
        const size_t first = runs[run][0], end = runs[run][1];
        for (size_t i = first; i < end; i++)
            tints[i].r = (uint8_t)i;
        assert_ok(throng_sprites_update(set, (throng_array){ids + first},
                                        &(throng_sprites){end - first, .tints = {tints + first}}));
    }
    // Two change places, one of them in two steps; the other was recoloured.
    const throng_sprite_id moved[] = {ids[5], ids[80], ids[5]};
    const float places[][2] = {{-9, -9}, {5.5F, 0.5F}, {16.5F, 2.5F}};
    assert_ok(throng_sprites_update(set, (throng_array){moved}, &(throng_sprites){3, .positions = {places}}));
    tints[5].r = 80;
    tints[80].r = 100;
    assert_ok(throng_sprite_set_draw(set));
    board_read(&b);
    for (int i = 0; i < COUNT; i++)
        assert_int_equal(b.pixels[i].r, tints[i].r);
    board_close(&b);
}

static void failed_calls_change_nothing(void **state) {
    (void)state;
    board b = board_open(4, 4);
    throng_sprite_set *set = throng_sprite_set_create(b.context, NULL),
                      *other = throng_sprite_set_create(b.context, NULL);
    const throng_sprite_id ids[] = {throng_sprite_add(set, &(throng_sprite){{1, 2}}),
                                    throng_sprite_add(other, &(throng_sprite){{3, 4}})};
    const float values[4] = {7, 7, 7, 7};
    throng_sprites_update(set, (throng_array){ids}, &(throng_sprites){2, .positions = {values}});
    assert_error(throng_last_error(b.context), THRONG_ERROR_STALE_HANDLE, "sprite 1");
    assert_int_equal(throng_sprites_remove(set, (throng_array){ids}, 2), THRONG_ERROR_STALE_HANDLE);
    assert_int_equal(throng_sprite_move(set, (throng_sprite_id){0}, 0, 0), THRONG_ERROR_STALE_HANDLE);
    assert_int_equal(
        throng_sprites_update(set, (throng_array){ids}, &(throng_sprites){1, .scales = {values}}),
        THRONG_ERROR_ARGUMENT);
    assert_int_equal(throng_sprites_add(set, &(throng_sprites){1, .attributes = {values}}, NULL),
                     THRONG_ERROR_ARGUMENT);
    assert_int_equal(throng_sprites_add(set, &(throng_sprites){1U << 30}, NULL), THRONG_ERROR_LIMIT);
    assert_null(throng_sprite_set_create(b.context, &(throng_sprite_set_desc){.attribute_bytes = 6}));
    throng_sprite kept;
    assert_ok(throng_sprite_get(set, ids[0], &kept));
    assert_near(kept.position[0], 1, 0);
    assert_ok(throng_sprites_remove(set, (throng_array){(throng_sprite_id[]){ids[0], ids[0]}}, 2));
    assert_int_equal(throng_sprite_set_count(set), 0);
    assert_ok(throng_sprite_set_draw(set));
    board_close(&b); // with both sets left
}

static void a_set_survives_any_failed_allocation(void **state) {
    (void)state;
    test_allocator allocator = {0};
    throng_context *context =
        test_context_with((throng_context_desc){.allocator = test_allocator_hooks(&allocator)});
    const throng_target target = test_target(context, 2, 2);
    const throng_sprites sprites = {300, {{0.5F, 0.5F}, .tint = {0, 200, 0, 255}}};
    for (size_t call = 1, failures = 1; failures > 0; call++) {
        assert_ok(throng_clear(context, (throng_color){0}));
        allocator.fail_at = allocator.calls + call;
        throng_sprite_set *set = throng_sprite_set_create(
            context, &(throng_sprite_set_desc){.order = THRONG_ORDER_Y, .attribute_bytes = 4});
        if (set && throng_sprites_add(set, &sprites, NULL) != THRONG_OK)
            assert_ok(throng_sprites_add(set, &sprites, NULL));
        if (set && throng_sprite_set_draw(set) != THRONG_OK)
            assert_ok(throng_sprite_set_draw(set));
        failures = allocator.calls >= allocator.fail_at;
        allocator.fail_at = 0;
        throng_color *pixels = test_read(context, target);
        assert_int_equal(pixels[0].g, set ? 200 : 0);
        assert_int_equal(throng_sprite_set_count(set), set ? sprites.count : 0);
        free(pixels);
        throng_sprite_set_destroy(set);
    }
    test_context_destroy(context);
    assert_int_equal(allocator.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_edits_match_the_reference_in_every_order),
        cmocka_unit_test(only_changes_are_uploaded_and_only_the_view_drawn),
        cmocka_unit_test(runs_of_edits_and_repeated_moves_all_arrive),
        cmocka_unit_test(failed_calls_change_nothing),
        cmocka_unit_test(a_set_survives_any_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
