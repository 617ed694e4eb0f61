// Draws, dispatches, clears and read-back.
#include "programs.h"

static const trg_draw_state PLAIN = {0};
static const throng_color BLACK = {0, 0, 0, 255};

#define RED                                                                                                  \
    { 1, 0, 0, 1 }
#define GREEN                                                                                                \
    { 0, 1, 0, 1 }
#define BLUE                                                                                                 \
    { 0, 0, 1, 1 }

static throng_color first_pixel(throng_context *context, throng_target target) {
    throng_color *pixels = test_read(context, target);
    const throng_color first = pixels[0];
    free(pixels);
    return first;
}

static void a_new_target_is_transparent_and_y_points_up(void **state) {
    (void)state;
    throng_context *context = test_context();
    const throng_target target = test_target(context, 6, 4);
    assert_color(first_pixel(context, target), 0, 0, 0, 0, 0);
    assert_ok(draw_quads(context, &(quad){.corners = {-1, 0, 0, 1}, .color = RED}, 1,
                         (trg_draw_state){.depth_test = true}));
    throng_color *pixels = test_read(context, target);
    for (int i = 0; i < 24; i++) {
        const uint8_t inside = i % 6 < 3 && i / 6 < 2 ? 255 : 0;
        assert_color(pixels[i], inside, 0, 0, inside, 0);
    }
    free(pixels);
    test_context_destroy(context);
}

static void viewports_confine_clears_and_draws(void **state) {
    (void)state;
    throng_context *context = test_context();
    const throng_target target = test_target(context, 8, 8);
    assert_ok(throng_clear(context, (throng_color){10, 20, 30, 255}));
    assert_ok(throng_target_use(context, target, &(throng_rect){1, 2, 3, 4}));
    assert_ok(throng_clear(context, (throng_color){200, 100, 50, 255}));
    assert_ok(draw_quads(context, &(quad){.corners = {-9, 0, 9, 9}, .color = GREEN}, 1, PLAIN));
    assert_ok(throng_target_use(context, target, &(throng_rect){6, 7, 2, 1}));
    assert_ok(throng_frame_end(context));
    assert_ok(draw_quads(context, &(quad){.corners = {-9, -9, 9, 9}, .color = GREEN}, 1, PLAIN));
    throng_color *pixels = test_read(context, target);
    for (int i = 0; i < 64; i++) {
        const int x = i % 8, y = i / 8;
        const bool first = x >= 1 && x < 4 && y >= 2 && y < 6;
        if ((first && y < 4) || (x >= 6 && y == 7))
            assert_color(pixels[i], 0, 255, 0, 255, 0);
        else if (first)
            assert_color(pixels[i], 200, 100, 50, 255, 0);
        else
            assert_color(pixels[i], 10, 20, 30, 255, 0);
    }
    free(pixels);
    test_context_destroy(context);
}

static void front_faces_follow_the_picture(void **state) {
    (void)state;
    throng_context *context = test_context();
    const throng_target target = test_target(context, 1, 1);
    for (int i = 0; i < 8; i++) {
        const bool mirrored = i & 1, clockwise = i & 2, cull = i & 4;
        const float x = mirrored ? -1 : 1;
        assert_ok(throng_clear(context, BLACK));
        assert_ok(draw_quads(context, &(quad){.corners = {-x, -1, x, 1}, .color = RED}, 1,
                             (trg_draw_state){.clockwise = clockwise, .cull_back = cull}));
        assert_int_equal(first_pixel(context, target).r, !cull || mirrored == clockwise ? 255 : 0);
    }
    test_context_destroy(context);
}

static void depth_is_reversed_and_lasts_across_frames(void **state) {
    (void)state;
    throng_context *context = test_context();
    const throng_target target = test_target(context, 2, 2);
    const trg_draw_state both = {.depth_test = true, .depth_write = true};
    assert_ok(draw_quads(context, &(quad){WHOLE_VIEW, RED, .depth = 0.5F}, 1,
                         (trg_draw_state){.depth_write = true}));
    assert_ok(throng_frame_end(context));
    assert_ok(draw_quads(context, &(quad){WHOLE_VIEW, GREEN, .depth = 0.25F}, 1, both));
    assert_color(first_pixel(context, target), 255, 0, 0, 255, 0);
    assert_ok(draw_quads(context, &(quad){WHOLE_VIEW, GREEN, .depth = 0.9F}, 1,
                         (trg_draw_state){.depth_test = true}));
    assert_ok(draw_quads(context, &(quad){WHOLE_VIEW, BLUE, .depth = 0.5F}, 1, both));
    assert_color(first_pixel(context, target), 0, 0, 255, 255, 0);
    // Once inside a pass, and once as the start of one.
    for (int in_pass = 0; in_pass < 2; in_pass++) {
        if (in_pass)
            assert_ok(draw_quads(context, &(quad){WHOLE_VIEW, RED, .depth = 1}, 1, both));
        assert_ok(throng_clear(context, BLACK));
        assert_ok(draw_quads(context, &(quad){WHOLE_VIEW, GREEN, .depth = 0}, 1, both));
        assert_color(first_pixel(context, target), 0, 255, 0, 255, 0);
    }
    test_context_destroy(context);
}

static void blending_is_linear_and_reads_give_straight_alpha(void **state) {
    (void)state;
    throng_context *context = test_context();
    const throng_target target = test_target(context, 1, 1);
    const quad glass = {WHOLE_VIEW, {0.25F, 0.125F, 0, 0.25F}, .depth = 0};
    assert_ok(draw_quads(context, &glass, 1, (trg_draw_state){.blend = true}));
    assert_color(first_pixel(context, target), 255, linear_to_srgb(0.5), 0, 64, 1);
    assert_ok(throng_clear(context, (throng_color){0, 0, 255, 255}));
    assert_ok(draw_quads(context, &glass, 1, (trg_draw_state){.blend = true}));
    assert_color(first_pixel(context, target), linear_to_srgb(0.25), linear_to_srgb(0.125),
                 linear_to_srgb(0.75), 255, 1);
    assert_ok(throng_clear(context, (throng_color){200, 100, 50, 128}));
    assert_color(first_pixel(context, target), 200, 100, 50, 128, 1);
    test_context_destroy(context);
}

static void a_large_read_gives_straight_alpha_at_any_alignment(void **state) {
    (void)state;
    enum {
        SIDE = 1024
    };
    throng_context *context = test_context();
    const throng_target target = test_target(context, SIDE, SIDE);
    assert_ok(throng_clear(context, (throng_color){10, 20, 30, 255}));
    assert_ok(throng_target_use(context, target, &(throng_rect){300, 1, 100, 2}));
    assert_ok(throng_clear(context, (throng_color){255, 0, 255, 128}));
    const size_t count = (size_t)SIDE * SIDE;
    for (size_t skipped = 0; skipped < 2; skipped++) {
        throng_color *memory = calloc(skipped + count, sizeof *memory);
        require(memory);
        assert_ok(throng_target_read(context, target, &(throng_read_desc){memory + skipped, 4 * count}));
        assert_ok(throng_finish(context));
        for (size_t i = 0; i < count; i++) {
            const throng_color pixel = memory[skipped + i];
            if (i % SIDE - 300 < 100 && i / SIDE - 1 < 2)
                assert_color(pixel, 255, 0, 255, 128, 2);
            else
                require(pixel.r == 10 && pixel.g == 20 && pixel.b == 30 && pixel.a == 255);
        }
        free(memory);
    }
    test_context_destroy(context);
}

static void every_opaque_clear_color_reads_back_exactly(void **state) {
    (void)state;
    throng_context *context = test_context();
    const throng_target target = test_target(context, 300, 1);
    for (uint32_t x = 0; x < 256; x++) {
        assert_ok(throng_target_use(context, target, &(throng_rect){x + 20, 0, 1, 1}));
        assert_ok(throng_clear(context, (throng_color){x, 255 - x, x, 255}));
    }
    throng_color *pixels = test_read(context, target);
    for (int x = 0; x < 256; x++)
        assert_color(pixels[x + 20], x, 255 - x, x, 255, 0);
    free(pixels);
    test_context_destroy(context);
}

static void four_samples_average_in_linear_space(void **state) {
    (void)state;
    throng_context *context = test_context();
    const throng_target target = throng_target_create(context, &(throng_target_desc){3, 1, 4});
    assert_ok(throng_target_use(context, target, NULL));
    const quad left_half = {.corners = {-1, -1, 0, 1}, .color = RED};
    for (int opaque = 0; opaque < 2; opaque++) {
        assert_ok(throng_clear(context, (throng_color){0, 0, 0, opaque * 255}));
        assert_ok(draw_quads(context, &left_half, 1, PLAIN));
        throng_color *pixels = test_read(context, target);
        assert_color(pixels[0], 255, 0, 0, 255, 0);
        assert_color(pixels[1], opaque ? linear_to_srgb(0.5) : 255, 0, 0, opaque ? 255 : 128, 1);
        assert_color(pixels[2], 0, 0, 0, opaque * 255, 0);
        free(pixels);
    }
    test_context_destroy(context);
}

static void records_made_on_the_gpu_draw_in_one_call(void **state) {
    (void)state;
    throng_context *context = test_context();
    const throng_target target = test_target(context, 3, 1);
    const quad quads[] = {{.corners = {-1, -1, -0.4F, 1}, .color = RED},
                          {.corners = {-0.3F, -1, 0.3F, 1}, .color = GREEN},
                          {.corners = {0.4F, -1, 1, 1}, .color = BLUE}};
    const trg_draw_record records[] = {{6, 1, 0, 0, 2}, {6, 0, 0, 0, 1}, {6, 1, 0, 0, 0}};
    trg_draw draw = {.records = new_words(context, sizeof records / 4)};
    trg_span source;
    assert_ok(trg_ring_push(context, TRG_USE_STORAGE, records, sizeof records, &source));
    assert_ok(add_words(context, draw.records, source, 0));
    assert_ok(prepare_quads(context, quads, 3, &draw));
    assert_ok(trg_record_draw(context, &draw));
    throng_color *pixels = test_read(context, target);
    assert_color(pixels[0], 255, 0, 0, 255, 0);
    assert_color(pixels[1], 0, 0, 0, 0, 0);
    assert_color(pixels[2], 0, 0, 255, 255, 0);
    assert_int_equal(throng_frame_stats(context).draw_calls, 1);
    free(pixels);
    test_context_destroy(context);
}

static void large_dispatches_fold_into_rows(void **state) {
    (void)state;
    throng_context *context = test_context();
    const uint32_t counts[] = {1, 32768, 32769, 70001};
    for (size_t i = 0; i < TRG_COUNT(counts); i++) {
        const trg_span to = new_words(context, counts[i]);
        assert_ok(add_words(context, to, new_words(context, counts[i]), 7));
        uint32_t *words = read_words(context, to);
        for (uint32_t word = 0; word < counts[i]; word++)
            assert_int_equal(words[word], 7);
        free(words);
    }
    test_context_destroy(context);
}

static void padded_rows_keep_their_padding(void **state) {
    (void)state;
    throng_context *context = test_context();
    const throng_target target = test_target(context, 2, 2);
    assert_ok(throng_clear(context, (throng_color){1, 2, 3, 255}));
    uint8_t bytes[19];
    memset(bytes, 9, sizeof bytes);
    assert_ok(throng_target_read(context, target,
                                 &(throng_read_desc){.pixels = bytes, .size = 19, .row_bytes = 11}));
    assert_ok(throng_target_destroy(context, target));
    assert_ok(throng_finish(context));
    const uint8_t expected[] = {1, 2, 3, 255, 1, 2, 3, 255, 9, 9, 9, 1, 2, 3, 255, 1, 2, 3, 255};
    assert_memory_equal(bytes, expected, sizeof bytes);
    test_context_destroy(context);
}

static void two_contexts_and_two_targets_do_not_mix(void **state) {
    (void)state;
    throng_context *first = test_context(), *second = test_context();
    const throng_target a = test_target(first, 2, 2), b = test_target(first, 2, 2),
                        c = test_target(second, 2, 2);
    assert_ok(draw_quads(first, &(quad){WHOLE_VIEW, GREEN, .depth = 0}, 1, PLAIN));
    assert_ok(draw_quads(second, &(quad){WHOLE_VIEW, BLUE, .depth = 0}, 1, PLAIN));
    assert_ok(throng_target_use(first, a, NULL));
    assert_ok(draw_quads(first, &(quad){WHOLE_VIEW, RED, .depth = 0}, 1, PLAIN));
    assert_int_equal(throng_target_use(second, a, NULL), THRONG_ERROR_STALE_HANDLE);
    assert_color(first_pixel(first, a), 255, 0, 0, 255, 0);
    assert_color(first_pixel(first, b), 0, 255, 0, 255, 0);
    test_context_destroy(first);
    assert_color(first_pixel(second, c), 0, 0, 255, 255, 0);
    test_context_destroy(second);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_target_is_transparent_and_y_points_up),
        cmocka_unit_test(viewports_confine_clears_and_draws),
        cmocka_unit_test(front_faces_follow_the_picture),
        cmocka_unit_test(depth_is_reversed_and_lasts_across_frames),
        cmocka_unit_test(blending_is_linear_and_reads_give_straight_alpha),
        cmocka_unit_test(a_large_read_gives_straight_alpha_at_any_alignment),
        cmocka_unit_test(every_opaque_clear_color_reads_back_exactly),
        cmocka_unit_test(four_samples_average_in_linear_space),
        cmocka_unit_test(records_made_on_the_gpu_draw_in_one_call),
        cmocka_unit_test(large_dispatches_fold_into_rows),
        cmocka_unit_test(padded_rows_keep_their_padding),
        cmocka_unit_test(two_contexts_and_two_targets_do_not_mix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
