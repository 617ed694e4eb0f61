// Billboards and particles in space, against blending done by hand from back to front.
#include <math.h>
#include <throng/particles.h>

#include "board.h"
#include "gpu/state.h"

THRONG_DECLARE_SHADING(marked);

enum {
    SIDE = 16,
    PIXELS = SIDE * SIDE,
    LAYERS = 9,
    COUNT = PIXELS * LAYERS, // more than one workgroup sorts
    DEPTHS = 6,              // fewer than the layers, so every pixel has ties
};

typedef struct card {
    float position[3];
    float shift; // with `tint`, the attributes of `marked`
    throng_color tint;
} card;

typedef struct stack {
    board b;
    card cards[COUNT]; // card i covers pixel i % PIXELS alone, as seen from +z
    throng_canvas canvas;
    throng_camera camera;
} stack;

static int open_stack(void **state) {
    stack *s = calloc(1, sizeof *s);
    require(s);
    s->b = board_open(SIDE, SIDE);
    uint64_t seed = 3;
    for (int i = 0; i < COUNT; i++) {
        const uint32_t bits = test_random(&seed);
        const int column = i % SIDE, row = i % PIXELS / SIDE;
        s->cards[i] =
            (card){{(float)column - 7.5F, 7.5F - (float)row, (float)(test_random(&seed) % DEPTHS) - 3},
                   .tint = {(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), 128}};
    }
    *state = s;
    return 0;
}

static int close_stack(void **state) {
    stack *s = *state;
    board_close(&s->b);
    free(s);
    return 0;
}

// `side` is 1 for +z, or -1.
static void look_from(stack *s, int side) {
    s->camera = throng_camera_look(
        &(throng_look){.eye = {0, 0, 20 * (float)side}, .aspect = 1, .ortho_height = SIDE});
    s->canvas.space = &s->camera;
    assert_ok(throng_canvas_set(s->b.context, &s->canvas));
}

static double linear(uint8_t code) {
    return code <= 10 ? code / 255.0 / 12.92 : pow((code / 255.0 + 0.055) / 1.055, 2.4);
}

static uint8_t encoded(double value) {
    return (uint8_t)lround(255 * (value <= 0.0031308 ? 12.92 * value : 1.055 * pow(value, 1 / 2.4) - 0.055));
}

static throng_color blended(const stack *s, int pixel, int side) {
    double sum[3] = {0};
    for (int step = 0; step < (s->canvas.keep_order ? 1 : DEPTHS); step++) {
        const float z = (float)(side > 0 ? step : DEPTHS - 1 - step) - 3;
        for (int i = pixel; i < COUNT; i += PIXELS) {
            if (!s->canvas.keep_order && s->cards[i].position[2] != z)
                continue;
            throng_color tint = s->cards[i].tint;
            if (s->canvas.shading.id)
                tint.b = tint.a = 255;
            const uint8_t channels[3] = {tint.r, tint.g, tint.b};
            for (int k = 0; k < 3; k++)
                sum[k] += (linear(channels[k]) - sum[k]) * tint.a / 255;
        }
    }
    return (throng_color){encoded(sum[0]), encoded(sum[1]), encoded(sum[2]), 255};
}

static void expect_from(stack *s, int side) {
    board_read(&s->b);
    for (int pixel = 0; pixel < PIXELS; pixel++) {
        const throng_color expected = blended(s, pixel, side);
        const int column = side > 0 ? pixel % SIDE : SIDE - 1 - pixel % SIDE;
        assert_color(board_at(&s->b, column, pixel / SIDE), expected.r, expected.g, expected.b, 255, 3);
    }
}

static throng_sprites bulk(const stack *s, size_t first, size_t count) {
    const card *from = &s->cards[first];
    throng_sprites sprites = {count, .positions_3d = {from->position, sizeof *from}};
    if (s->canvas.shading.id)
        sprites.attributes = (throng_array){&from->shift, sizeof *from};
    else
        sprites.tints = (throng_array){&from->tint, sizeof *from};
    return sprites;
}

static void draw_bulk(stack *s, size_t first, size_t count) {
    const throng_sprites sprites = bulk(s, first, count);
    assert_ok(throng_sprites_draw(s->b.context, (throng_texture){0}, &sprites));
}

static void draw_singly(stack *s, size_t first, size_t count) {
    for (const card *one = &s->cards[first]; one < &s->cards[first + count]; one++)
        assert_ok(throng_sprite_draw(
            s->b.context, (throng_texture){0},
            &(throng_sprite){{one->position[0], one->position[1], one->position[2]}, .tint = one->tint}));
}

static void use_bindings_of(stack *s, size_t bytes) {
    s->b.context->driver->limits.storage_bytes = bytes;
}

static void neighbouring_calls_of_any_size_sort_together(void **state) {
    stack *s = *state;
    for (int side = -1; side <= 1; side += 2) {
        look_from(s, side);
        draw_singly(s, 0, 1);
        draw_bulk(s, 1, 699);
        draw_bulk(s, 700, 0);
        draw_bulk(s, 700, 200);
        draw_singly(s, 900, 400);
        draw_bulk(s, 1300, COUNT - 1300);
        expect_from(s, side);
        assert_int_equal(throng_frame_stats(s->b.context).draw_calls, 1);
        assert_int_equal(throng_frame_stats(s->b.context).visible, COUNT);
    }
}

static void calls_sort_across_runs_and_pages(void **state) {
    stack *s = *state;
    use_bindings_of(s, 1000 * 48);
    for (int side = -1; side <= 1; side += 2) {
        look_from(s, side);
        draw_singly(s, 0, 1200);
        draw_bulk(s, 1200, COUNT - 1200);
        expect_from(s, side);
        assert_int_equal(throng_frame_stats(s->b.context).draw_calls, 3);
    }
}

static void draw_set_from_both_sides(stack *s, throng_sprite_set_desc desc) {
    throng_sprite_set *set = throng_sprite_set_create(s->b.context, &desc);
    look_from(s, 1);
    assert_ok(throng_sprite_set_draw(set));
    throng_sprite_id hole = throng_sprite_add(set, &(throng_sprite){.size = {99, 99}});
    const throng_sprites sprites = bulk(s, 0, COUNT);
    assert_ok(throng_sprites_add(set, &sprites, NULL));
    assert_ok(throng_sprite_remove(set, hole));
    for (int side = -1; side <= 1; side += 2) {
        look_from(s, side);
        assert_ok(throng_sprite_set_draw(set));
        expect_from(s, side);
    }
    throng_sprite_set_destroy(set);
}

static void sets_sort_across_pages(void **state) {
    use_bindings_of(*state, 1 << 16);
    for (throng_sprite_order order = 0; order <= THRONG_ORDER_Y; order++)
        draw_set_from_both_sides(*state, (throng_sprite_set_desc){.order = order});
}

static void attributes_follow_their_billboards(void **state) {
    stack *s = *state;
    use_bindings_of(s, 1 << 16);
    s->canvas.shading = throng_shading_create(s->b.context, &(throng_shading_desc){&marked});
    for (int i = 0; i < 500; i++)
        s->cards[i].tint = (throng_color){0};
    look_from(s, -1);
    draw_singly(s, 0, 500);
    draw_bulk(s, 500, COUNT - 500);
    expect_from(s, -1);
    draw_set_from_both_sides(s, (throng_sprite_set_desc){.attribute_bytes = 8});
}

static void draw_particles_from_both_sides(stack *s) {
    throng_context *context = s->b.context;
    const throng_texture white =
        throng_texture_create(context, &(throng_texture_desc){1, 1, (uint8_t[]){255, 255, 255, 255}});
    const throng_emitter emitter =
        throng_emitter_create(context, &(throng_emitter_desc){.in_space = true, .texture = white});
    look_from(s, 1);
    assert_ok(throng_emitter_draw(context, emitter));
    for (const card *one = s->cards; one < s->cards + COUNT; one++)
        assert_ok(throng_emitter_burst(
            context, emitter,
            &(throng_burst){1, {one->position[0], one->position[1], one->position[2]}, .tint = one->tint}));
    for (int side = -1; side <= 1; side += 2) {
        look_from(s, side);
        assert_ok(throng_emitter_draw(context, emitter));
        expect_from(s, side);
    }
}

static void particles_sort_across_pages(void **state) {
    stack *s = *state;
    draw_particles_from_both_sides(s);
    assert_int_equal(throng_frame_stats(s->b.context).draw_calls, 1);
    use_bindings_of(s, 1 << 16);
    draw_particles_from_both_sides(s);
    assert_int_equal(throng_frame_stats(s->b.context).draw_calls, 3);
}

static void the_order_given_can_be_kept(void **state) {
    stack *s = *state;
    s->canvas.keep_order = true;
    look_from(s, 1);
    draw_singly(s, 0, 500);
    draw_bulk(s, 500, COUNT - 500);
    expect_from(s, 1);
    draw_set_from_both_sides(s, (throng_sprite_set_desc){0});
    draw_particles_from_both_sides(s);
}

// The near one stands further from the eye, but less deep. Floats are 1/16 apart here.
static void depth_decides_in_any_perspective_far_from_zero(void **state) {
    stack *s = *state;
    const throng_sprite nearer = {{1e6F, 8, 0}, .size = {40, 40}, .tint = {255, 0, 0, 255}},
                        deeper = {{1e6F + 0.0625F, 0, 0}, .size = {40, 40}, .tint = {0, 255, 0, 255}};
    for (int left_handed = 0; left_handed < 2; left_handed++) {
        const throng_camera camera = throng_camera_look(
            &(throng_look){{1e6F - 10, 0, 0}, {1e6F, 0, 0}, .aspect = 1, .left_handed = left_handed});
        assert_ok(throng_canvas_set(s->b.context, &(throng_canvas){.space = &camera}));
        assert_ok(throng_sprite_draw(s->b.context, (throng_texture){0}, &nearer));
        assert_ok(throng_sprite_draw(s->b.context, (throng_texture){0}, &deeper));
        board_read(&s->b);
        assert_color(board_at(&s->b, 8, 8), 255, 0, 0, 255, 0);
    }
}

static void another_texture_is_drawn_in_call_order(void **state) {
    stack *s = *state;
    s->canvas.filter = THRONG_FILTER_NEAREST;
    look_from(s, 1);
    draw_bulk(s, 0, COUNT);
    const throng_sprite behind = {{0, 0, -9}, .size = {99, 99}, .source = {3, 2, 1, 1}};
    assert_ok(throng_sprite_draw(s->b.context, s->b.sheet, &behind));
    board_read(&s->b);
    const throng_color expected = sheet_pixel(3, 2);
    assert_int_equal(throng_frame_stats(s->b.context).draw_calls, 2);
    assert_color(board_at(&s->b, 8, 8), expected.r, expected.g, expected.b, 255, 1);
}

static void too_many_are_refused_and_the_rest_still_drawn(void **state) {
    stack *s = *state;
    look_from(s, 1);
    draw_singly(s, 0, 1000);
    const size_t limit = trg_context_max_storage_bytes(s->b.context) / 4;
    assert_int_equal(throng_sprites_draw(s->b.context, (throng_texture){0}, &(throng_sprites){limit}),
                     THRONG_ERROR_LIMIT);
    draw_bulk(s, 1000, COUNT - 1000);
    expect_from(s, 1);
    draw_bulk(s, 0, COUNT); // still gathering when the context goes
}

#define STACK_TEST(name) cmocka_unit_test_setup_teardown(name, open_stack, close_stack)

int main(void) {
    const struct CMUnitTest tests[] = {
        STACK_TEST(neighbouring_calls_of_any_size_sort_together),
        STACK_TEST(calls_sort_across_runs_and_pages),
        STACK_TEST(sets_sort_across_pages),
        STACK_TEST(attributes_follow_their_billboards),
        STACK_TEST(particles_sort_across_pages),
        STACK_TEST(the_order_given_can_be_kept),
        STACK_TEST(depth_decides_in_any_perspective_far_from_zero),
        STACK_TEST(another_texture_is_drawn_in_call_order),
        STACK_TEST(too_many_are_refused_and_the_rest_still_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
