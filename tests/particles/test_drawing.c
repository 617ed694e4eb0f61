// Pictures of particles that can be worked out by hand.
#include "base/compiler.h"
#include "probe.h"

THRONG_DECLARE_SHADING(shifted);

enum {
    SIDE = 32
};

static const throng_color WHITE = {255, 255, 255, 255}, RED = {255, 0, 0, 255}, GREEN = {0, 255, 0, 255},
                          BLUE = {0, 0, 255, 255}, CLEAR = {0};

static throng_texture texture_of(throng_context *context, uint32_t side, const throng_color *pixels) {
    return throng_texture_create(context, &(throng_texture_desc){side, side, pixels});
}

// Red and green over blue and white.
static throng_texture quarters(throng_context *context) {
    return texture_of(context, 2, (throng_color[]){RED, GREEN, BLUE, WHITE});
}

static throng_emitter single(throng_context *context, throng_emitter_desc desc, throng_color tint) {
    const throng_emitter emitter = probe_emitter(context, &desc);
    assert_ok(throng_emitter_burst(context, emitter, &(throng_burst){1, .tint = tint}));
    return emitter;
}

static throng_color *picture(throng_context *context, throng_target target, throng_emitter emitter) {
    assert_ok(throng_clear(context, CLEAR));
    assert_ok(throng_emitter_draw(context, emitter));
    return test_read(context, target);
}

// `box` holds these four quarters, and the rest is clear. Frees the pixels.
static void assert_square(throng_color *pixels, throng_rect box, const throng_color colors[4]) {
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        const uint32_t x = i % SIDE - box.x, y = i / SIDE - box.y;
        const bool inside = x < box.width && y < box.height;
        test_color(pixels[i], inside ? colors[2 * y / box.height * 2 + 2 * x / box.width] : CLEAR, 1,
                   __FILE__, __LINE__);
    }
    free(pixels);
}

static void assert_plain_square(throng_color *pixels, throng_rect box, throng_color color) {
    assert_square(pixels, box, (throng_color[]){color, color, color, color});
}

static void none_is_lost_at_any_edge(void **state) {
    throng_context *context = *state;
    static const uint32_t counts[] = {0, 1, 4097, 16383, 16384, 16385, 65537, 2};
    const throng_target target = test_target(context, 256, 257);
    const throng_emitter emitter =
        probe_emitter(context, &(throng_emitter_desc){.texture = texture_of(context, 1, &WHITE)});
    probe_use_pages(context, emitter, 16384);
    for (size_t c = 0; c < TRG_COUNT(counts); c++) {
        assert_ok(throng_emitter_advance(context, emitter, 2, NULL));
        for (uint32_t i = 0; i < counts[c]; i++) {
            const throng_burst burst = {
                1, {(float)(i & 255) + 0.5F, (float)(i >> 8) + 0.5F}, .tint = {9, 9, 9, 128}};
            require(throng_emitter_burst(context, emitter, &burst) == THRONG_OK);
        }
        throng_color *pixels = picture(context, target, emitter);
        for (uint32_t i = 0; i < 256 * 257; i++)
            assert_int_equal(pixels[i].a, i < counts[c] ? 128 : 0);
        free(pixels);
    }
}

static void the_newest_is_on_top(void **state) {
    throng_context *context = *state;
    const throng_target target = test_target(context, SIDE, SIDE);
    const throng_emitter emitter = single(
        context,
        (throng_emitter_desc){.position = {8, 8}, .size = {4}, .texture = texture_of(context, 1, &WHITE)},
        RED);
    assert_ok(throng_emitter_burst(context, emitter, &(throng_burst){1, .tint = GREEN}));
    assert_plain_square(picture(context, target, emitter), (throng_rect){6, 6, 4, 4}, GREEN);
}

static void each_draw_of_a_frame_keeps_its_time(void **state) {
    throng_context *context = *state;
    const throng_target first = test_target(context, SIDE, SIDE);
    const throng_texture texture = quarters(context);
    const throng_emitter emitter = single(context,
                                          (throng_emitter_desc){.position = {8, 8},
                                                                .speed = {16},
                                                                .direction = {1},
                                                                .size = {8},
                                                                .texture = texture,
                                                                .flipbook = {2, 2}},
                                          CLEAR);
    assert_ok(throng_texture_destroy(context, texture));
    assert_ok(throng_emitter_draw(context, emitter));
    assert_ok(throng_emitter_advance(context, emitter, 0.625, NULL));
    const throng_target second = test_target(context, SIDE, SIDE);
    assert_ok(throng_emitter_draw(context, emitter));
    assert_ok(throng_emitter_destroy(context, emitter));
    // Though magnified and filtered, no frame shows its neighbours.
    assert_plain_square(test_read(context, first), (throng_rect){4, 4, 8, 8}, RED);
    assert_plain_square(test_read(context, second), (throng_rect){14, 4, 8, 8}, BLUE);
}

static void turn_clockwise_in_both_worlds(void **state) {
    throng_context *context = *state;
    const throng_target target = test_target(context, SIDE, SIDE);
    throng_emitter_desc desc = {
        .position = {4, 6}, .size = {4}, .rotation = {1.5707963F}, .texture = quarters(context)};
    const throng_color turned[] = {BLUE, RED, WHITE, GREEN};
    assert_ok(
        throng_canvas_set(context, &(throng_canvas){.camera.zoom = 2, .filter = THRONG_FILTER_NEAREST}));
    assert_square(picture(context, target, single(context, desc, WHITE)), (throng_rect){4, 8, 8, 8}, turned);

    // From 8 away along x, a unit is 2 pixels, and -z is to the right.
    const throng_camera camera =
        throng_camera_look(&(throng_look){.eye = {8}, .aspect = 1, .fov_degrees = 90});
    assert_ok(
        throng_canvas_set(context, &(throng_canvas){.space = &camera, .filter = THRONG_FILTER_NEAREST}));
    memcpy(desc.position, (float[]){0, 2, -4}, sizeof desc.position);
    assert_square(picture(context, target, single(context, desc, WHITE)), (throng_rect){20, 8, 8, 8}, turned);
}

static void the_default_is_a_soft_dot(void **state) {
    const throng_target target = test_target(*state, SIDE, SIDE);
    throng_color *pixels = picture(
        *state, target, single(*state, (throng_emitter_desc){.position = {16, 16}, .size = {20}}, WHITE));
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            assert_near(pixels[y * SIDE + x].a, 255 * fmax(1 - pow(hypot(x - 15.5, y - 15.5) / 10, 2), 0), 1);
    free(pixels);
}

static void take_the_canvas_shading(void **state) {
    throng_context *context = *state;
    const throng_target target = test_target(context, SIDE, SIDE);
    const throng_shading shading = throng_shading_create(context, &(throng_shading_desc){&shifted});
    assert_ok(throng_canvas_set(context, &(throng_canvas){.shading = shading}));
    const throng_emitter_desc desc = {
        .position = {6, 10}, .size = {4}, .texture = texture_of(context, 1, &WHITE)};
    assert_plain_square(picture(context, target, single(context, desc, RED)), (throng_rect){14, 8, 4, 4},
                        BLUE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROBE_TEST(none_is_lost_at_any_edge),
        PROBE_TEST(the_newest_is_on_top),
        PROBE_TEST(each_draw_of_a_frame_keeps_its_time),
        PROBE_TEST(turn_clockwise_in_both_worlds),
        PROBE_TEST(the_default_is_a_soft_dot),
        PROBE_TEST(take_the_canvas_shading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
