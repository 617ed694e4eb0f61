// Targets with an id and a depth in each pixel, and reading those back.
#include "programs.h"

enum {
    WIDTH = 4,
    HEIGHT = 2,
    COUNT = WIDTH * HEIGHT
};

static const uint32_t RED_ID = 0xFF000000;
static const quad TOP_ROW = {{-1, 0, 1, 1}, {1, 0.25F, 0, 1}}, EVERYWHERE = {WHOLE_VIEW, {1, 0.25F, 0, 1}};

typedef struct picture {
    throng_color pixels[COUNT];
    uint32_t ids[COUNT];
    float depths[COUNT];
} picture;

static throng_target data_target(throng_context *context) {
    const throng_target target =
        throng_target_create(context, &(throng_target_desc){WIDTH, HEIGHT, .data = true});
    assert_ok(throng_target_use(context, target, NULL));
    return target;
}

static picture read_all(throng_context *context, throng_target target) {
    picture got;
    assert_ok(throng_target_read(context, target,
                                 &(throng_read_desc){got.pixels, sizeof got.pixels, .ids = got.ids,
                                                     .depths = got.depths, .value_count = COUNT}));
    assert_ok(throng_finish(context));
    return got;
}

// `drawn` has a bit for each pixel that holds the data of the quads above.
static void assert_data(const picture *got, uint32_t drawn) {
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_int_equal(got->ids[i], drawn >> i & 1 ? RED_ID | i % WIDTH : 0);
        assert_true(got->depths[i] == (drawn >> i & 1 ? 25 : INFINITY));
    }
}

static void data_comes_with_colour_and_clears_with_it(void **state) {
    (void)state;
    throng_context *context = test_context();
    const throng_target target = data_target(context);
    trg_target_info info;
    assert_ok(trg_current_target(context, &info));
    assert_true(info.has_data && info.color_count == 1);
    picture got = read_all(context, target);
    assert_data(&got, 0);

    assert_ok(throng_clear(context, (throng_color){0, 0, 255, 255}));
    draw_quad_with(context, &numbered_quads, TOP_ROW, (trg_draw_state){0});
    got = read_all(context, target);
    assert_data(&got, 0x0F);
    assert_color(got.pixels[0], 255, linear_to_srgb(0.25), 0, 255, 1);
    assert_color(got.pixels[WIDTH], 0, 0, 255, 255, 0);

    assert_ok(throng_target_use(context, target, &(throng_rect){1, 0, 2, 2}));
    assert_ok(throng_clear(context, (throng_color){255, 255, 255, 255}));
    draw_quad_with(context, &numbered_quads, (quad){{-1, -1, 0, 0}, {1, 0.25F, 0, 1}}, (trg_draw_state){0});
    got = read_all(context, target);
    assert_data(&got, 0x29);

    assert_ok(throng_target_use(context, target, NULL));
    assert_ok(throng_clear(context, (throng_color){255, 255, 255, 255}));
    assert_ok(draw_quads(context, &EVERYWHERE, 1, (trg_draw_state){.stored_values = true}));
    got = read_all(context, target);
    assert_data(&got, 0);
    test_context_destroy(context);
}

static void other_draws_leave_data_alone(void **state) {
    (void)state;
    throng_context *context = test_context();
    const throng_target target = data_target(context);
    const quad blue = {WHOLE_VIEW, {0, 0, 1, 1}};
    draw_quad_with(context, &numbered_quads, TOP_ROW, (trg_draw_state){0});
    assert_ok(draw_quads(context, &blue, 1, (trg_draw_state){.blend = true}));
    assert_ok(draw_quads(context, &blue, 1, (trg_draw_state){.blend = true, .stored_values = true}));
    draw_quad_with(context, &numbered_quads, EVERYWHERE, (trg_draw_state){.color_off = true});
    draw_quad_with(context, &layered_quads, (quad){WHOLE_VIEW, {0, 1, 0, 1}}, (trg_draw_state){0});
    const picture got = read_all(context, target);
    assert_data(&got, 0x0F);
    assert_color(got.pixels[0], 0, 255, 0, 255, 0);
    test_context_destroy(context);
}

static void data_is_never_blended(void **state) {
    (void)state;
    throng_context *context = test_context();
    const throng_target target = data_target(context);
    assert_ok(throng_clear(context, (throng_color){0, 0, 0, 255}));
    for (int i = 0; i < 2; i++)
        draw_quad_with(context, &numbered_quads, EVERYWHERE,
                       (trg_draw_state){.blend = true, .blend_mode = THRONG_BLEND_ADD});
    const picture got = read_all(context, target);
    assert_data(&got, 0xFF);
    assert_color(got.pixels[0], 255, linear_to_srgb(0.5), 0, 255, 1);
    test_context_destroy(context);
}

static void count_delivery(void *user, void *pixels) {
    assert_null(pixels);
    ++*(uint32_t *)user;
}

static void ids_or_depths_alone_stream_every_frame(void **state) {
    (void)state;
    throng_context *context = test_context();
    const throng_target target = data_target(context);
    picture got[6];
    uint32_t delivered = 0;
    for (uint32_t frame = 0; frame < TRG_COUNT(got); frame++) {
        assert_ok(throng_target_use(context, target, &(throng_rect){frame % WIDTH, frame / WIDTH, 1, 1}));
        draw_quad_with(context, &numbered_quads, EVERYWHERE, (trg_draw_state){0});
        throng_read_desc read = {.done = count_delivery, .user = &delivered, .value_count = COUNT};
        read.ids = got[frame].ids;
        assert_ok(throng_target_read(context, target, &read));
        read.ids = NULL;
        read.depths = got[frame].depths;
        assert_ok(throng_target_read(context, target, &read));
        assert_in_range(2 * frame - delivered, 0, 4); // two frames are in flight
        assert_ok(throng_frame_end(context));
    }
    assert_ok(throng_finish(context));
    for (uint32_t frame = 0; frame < TRG_COUNT(got); frame++)
        assert_data(&got[frame], (2U << frame) - 1);
    test_context_destroy(context);
}

typedef struct taken {
    trg_data_pair pairs[4];
    uint32_t deliveries, drops;
} taken;

static void take(void *user, const trg_data_pair *pairs) {
    taken *into = user;
    if (pairs)
        memcpy(into->pairs, pairs, sizeof into->pairs);
    ++*(pairs ? &into->deliveries : &into->drops);
}

static void a_rectangle_of_pairs_is_delivered_or_dropped_once(void **state) {
    (void)state;
    throng_context *context = test_context();
    const throng_target target = data_target(context);
    const throng_rect rect = {1, 0, 2, 2};
    taken got = {0};
    draw_quad_with(context, &numbered_quads, TOP_ROW, (trg_draw_state){0});
    assert_ok(trg_read_data(context, target, rect, take, &got));
    assert_int_equal(trg_read_data(context, target, (throng_rect){3, 0, 2, 2}, take, &got),
                     THRONG_ERROR_ARGUMENT);
    assert_ok(throng_finish(context));
    const uint32_t twenty_five = 0x41C80000;
    const trg_data_pair expected[4] = {{RED_ID | 1, twenty_five}, {RED_ID | 2, twenty_five}};
    assert_memory_equal(got.pairs, expected, sizeof expected);
    assert_ok(trg_read_data(context, target, rect, take, &got));
    assert_ok(throng_target_destroy(context, target));
    test_context_destroy(context);
    assert_true(got.deliveries == 1 && got.drops == 1);
}

static void assert_refused(throng_context *context, throng_target target, throng_read_desc read,
                           const char *words) {
    assert_int_equal(throng_target_read(context, target, &read), THRONG_ERROR_ARGUMENT);
    assert_non_null(strstr(throng_last_error(context)->message, words));
}

static void wrong_targets_and_reads_are_refused(void **state) {
    (void)state;
    throng_context *context = test_context();
    assert_false(throng_target_create(context, &(throng_target_desc){4, 4, .samples = 4, .data = true}).id);
    assert_non_null(strstr(throng_last_error(context)->message, "1 sample"));
    const throng_target plain = test_target(context, WIDTH, HEIGHT), target = data_target(context);
    picture got;
    assert_refused(context, plain, (throng_read_desc){.ids = got.ids, .value_count = COUNT}, "`data`");
    assert_refused(context, target, (throng_read_desc){.depths = got.depths, .value_count = COUNT - 1},
                   "value_count is 7");
    assert_refused(context, target, (throng_read_desc){got.pixels, 4, .ids = got.ids, .value_count = COUNT},
                   "too few");
    assert_refused(context, target, (throng_read_desc){.value_count = COUNT}, "nowhere");
    test_context_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(data_comes_with_colour_and_clears_with_it),
        cmocka_unit_test(other_draws_leave_data_alone),
        cmocka_unit_test(data_is_never_blended),
        cmocka_unit_test(ids_or_depths_alone_stream_every_frame),
        cmocka_unit_test(a_rectangle_of_pairs_is_delivered_or_dropped_once),
        cmocka_unit_test(wrong_targets_and_reads_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
