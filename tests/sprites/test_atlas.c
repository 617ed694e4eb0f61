#include <throng/atlas.h>

#include "board.h"

enum {
    IMAGES = 64,
    LONGEST = 60,
};

static throng_color color_of(uint32_t image) {
    return (throng_color){(uint8_t)(image % 4 * 80), (uint8_t)(image / 4 % 4 * 80),
                          (uint8_t)(image / 16 * 80), 255};
}

static void no_image_bleeds_at_any_size(void **state) {
    (void)state;
    board b = board_open(96, 96);
    assert_ok(throng_canvas_set(b.context, NULL));
    static throng_color pixels[IMAGES][LONGEST * LONGEST];
    throng_image images[IMAGES];
    throng_rect sources[IMAGES];
    uint64_t seed = 3;
    for (uint32_t i = 0; i < IMAGES; i++) {
        images[i] = (throng_image){1 + test_random(&seed) % LONGEST, 0, (uint8_t *)pixels[i]};
        images[i].height = 1 + test_random(&seed) % LONGEST;
        for (int pixel = 0; pixel < LONGEST * LONGEST; pixel++)
            pixels[i][pixel] = color_of(i);
    }
    for (uint32_t padding = 0; padding <= 2; padding++) {
        const throng_texture atlas =
            throng_atlas_create(b.context, &(throng_atlas_desc){images, IMAGES, padding}, sources);
        const float sizes[][2] = {{11, 11}, {5.3F, 4.1F}, {11, 1.2F}, {1.1F, 1.1F}};
        for (int size = 0; size < 4; size++) {
            for (uint32_t i = 0; i < IMAGES; i++) {
                const uint32_t row = i / 8;
                assert_ok(throng_sprite_draw(
                    b.context, atlas,
                    &(throng_sprite){{(float)(i % 8 * 12) + 6.1F, (float)(row * 12) + 6.2F},
                                     .size = {sizes[size][0], sizes[size][1]},
                                     .source = sources[i]}));
            }
            board_read(&b);
            assert_int_equal(throng_frame_stats(b.context).draw_calls, 1);
            for (uint32_t i = 0; i < 96 * 96; i++) {
                const uint32_t x = i % 96, y = i / 96;
                const throng_color own = color_of(y / 12 * 8 + x / 12), seen = b.pixels[i];
                if (seen.r + seen.g + seen.b > 0 || (x % 12 == 6 && y % 12 == 6))
                    assert_color(seen, own.r, own.g, own.b, 255, 1);
            }
        }
    }
    board_close(&b);
}

static void pixels_arrive_in_place_and_can_be_replaced(void **state) {
    (void)state;
    board b = board_open(16, 8);
    throng_color pixels[SHEET_WIDTH * SHEET_HEIGHT];
    for (uint32_t i = 0; i < SHEET_WIDTH * SHEET_HEIGHT; i++)
        pixels[i] = sheet_pixel(i % SHEET_WIDTH, i / SHEET_WIDTH);
    const throng_image images[] = {{3, 40, (uint8_t *)pixels},
                                   {SHEET_WIDTH, SHEET_HEIGHT, (uint8_t *)pixels}};
    throng_rect sources[2];
    const throng_texture atlas = throng_atlas_create(b.context, &(throng_atlas_desc){images, 2}, sources);
    const throng_sprite whole = {
        {8, 4}, .size = {16, 8}, .tint = {255, 255, 255, 255}, .source = {0, 0, 16, 8}};
    assert_ok(throng_sprite_draw(b.context, atlas, &(throng_sprite){{8, 4}, .source = sources[1]}));
    board_expect(&b, NULL, &whole, 1);

    static const throng_color black[SHEET_WIDTH * SHEET_HEIGHT];
    const throng_texture two_levels =
        throng_texture_create(b.context, &(throng_texture_desc){16, 8, black, .max_levels = 2});
    assert_ok(throng_texture_update(b.context, two_levels, whole.source, pixels, 0));
    assert_ok(throng_sprite_draw(b.context, two_levels, &whole));
    board_expect(&b, NULL, &whole, 1);
    board_close(&b);
}

static void what_cannot_be_packed_is_refused(void **state) {
    (void)state;
    throng_context *context = test_context();
    const uint32_t most = throng_context_device(context).max_texture_size;
    uint8_t pixel[4] = {0}; // refused before any is read
    throng_image images[2] = {{1, 1, pixel}, {1, 1}};
    throng_rect sources[2] = {{7}};
    throng_atlas_create(context, &(throng_atlas_desc){images, 2}, sources);
    assert_error(throng_last_error(context), THRONG_ERROR_ARGUMENT, "image 1");
    throng_atlas_create(context, &(throng_atlas_desc){images, 1, 3}, sources);
    assert_error(throng_last_error(context), THRONG_ERROR_ARGUMENT, "power of two");
    const uint32_t sides[] = {most / 2 + 1, most, UINT32_MAX};
    for (int i = 0; i < 3; i++) {
        images[0] = images[1] = (throng_image){sides[i], sides[i], pixel};
        assert_int_equal(throng_atlas_create(context, &(throng_atlas_desc){images, 2}, sources).id, 0);
        assert_error(throng_last_error(context), THRONG_ERROR_LIMIT, "do not fit");
    }
    assert_int_equal(sources[0].x, 7);
    test_context_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_image_bleeds_at_any_size),
        cmocka_unit_test(pixels_arrive_in_place_and_can_be_replaced),
        cmocka_unit_test(what_cannot_be_packed_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
