// Tilesets, animation, the kinds and looks of layers, and what is refused.
#include <throng/sprites.h>

#include "board.h"

THRONG_DECLARE_SHADING(leaning);

static const throng_tilemap_desc SQUARE = {.width = 8, .height = 8, .cell_width = 8, .cell_height = 8};

static void draw(board *b) {
    board_draw(b, (throng_camera_2d){0}, THRONG_FILTER_NEAREST);
}

static void tiles_follow_their_source_and_its_pixels(void **state) {
    board *b = *state;
    board_start(b, SQUARE);
    const throng_color sheet[4][4] = {[1] = {[1] = RED, [3] = GREEN}, [3] = {[1] = BLUE, [3] = WHITE}};
    const throng_texture texture = board_texture(b, 4, 4, sheet[0]);
    assert_ok(throng_tilemap_set_tileset(
        b->map, 7, &(throng_tileset){texture, 1, 1, .margin = 1, .spacing = 1, .size = {8, 8}}));
    assert_ok(throng_tilemap_set_cells(b->map, 0, (throng_cell_rect){0, 0, 4, 1}, (uint32_t[]){7, 8, 9, 10}));
    // Each half of the frame shows the map as it was when that was drawn.
    assert_ok(throng_tilemap_draw(b->map, NULL));
    assert_ok(throng_texture_update(b->context, texture, (throng_rect){3, 1, 1, 1}, &RED, 0));
    assert_ok(throng_tilemap_set_tile(b->map, 7, &(throng_tile){texture, {1, 3, 1, 1}, {8, 8}}));
    assert_ok(throng_tilemap_set(b->map, 0, 2, 0, 10));
    assert_ok(throng_canvas_set(b->context, &(throng_canvas){.camera.anchor = {0, 32}}));
    assert_ok(throng_tilemap_draw(b->map, NULL));
    board_read(b);
    const throng_color before[] = {RED, GREEN, BLUE, WHITE}, after[] = {BLUE, RED, WHITE, WHITE};
    for (int i = 0; i < 4; i++) {
        assert_pixel(b, 8 * i + 4, 4, before[i]);
        assert_pixel(b, 8 * i + 4, 36, after[i]);
    }
    assert_int_equal(throng_texture_update(b->context, texture, (throng_rect){3, 1, 2, 1}, sheet, 0),
                     THRONG_ERROR_ARGUMENT);
}

static void a_mipmapped_texture_is_updated_whole(void **state) {
    board *b = *state;
    board_start(b, SQUARE);
    const throng_texture texture =
        throng_texture_create(b->context, &(throng_texture_desc){2, 1, (throng_color[]){RED, RED}});
    assert_ok(
        throng_tilemap_add_layer(b->map, &(throng_layer_desc){THRONG_LAYER_IMAGE, .image = texture}, NULL));
    throng_texture_update(b->context, texture, (throng_rect){0, 0, 1, 1}, &BLUE, 0);
    assert_error(throng_last_error(b->context), THRONG_ERROR_ARGUMENT, "no_mipmaps");
    assert_ok(throng_texture_update(b->context, texture, (throng_rect){0, 0, 2, 1},
                                    (throng_color[]){GREEN, BLUE}, 0));
    draw(b);
    assert_pixel(b, 0, 0, GREEN);
    assert_pixel(b, 1, 0, BLUE);
    assert_pixel(b, 2, 0, BLACK);
}

static void animation_depends_only_on_the_time(void **state) {
    board *b = *state;
    board_start(b, SQUARE);
    board_plain_tile(b, 1, RED);
    board_plain_tile(b, 2, GREEN);
    board_plain_tile(b, 3, BLUE);
    assert_ok(throng_tilemap_set(b->map, 0, 0, 0, 1));
    assert_ok(throng_tilemap_animate(b->map, 2, (throng_tile_frame[]){{3, 0}}, 1));
    assert_ok(throng_tilemap_animate(b->map, 1, (throng_tile_frame[]){{2, 100}, {1, 200}, {3, 100}}, 3));
    const double times[] = {0.3, 0, 0.1, 4000.299, -0.05};
    const throng_color shown[] = {BLUE, GREEN, RED, RED, BLUE};
    for (int i = 0; i < 5; i++) {
        b->options.time = times[i];
        draw(b);
        assert_pixel(b, 4, 4, shown[i]);
    }
    assert_ok(throng_tilemap_animate(b->map, 2, NULL, 0));
    assert_ok(throng_tilemap_animate(b->map, 1, NULL, 0));
    draw(b);
    assert_pixel(b, 4, 4, RED);
}

static void a_look_fades_tints_and_moves_a_layer(void **state) {
    board *b = *state;
    board_start(b, SQUARE);
    board_plain_tile(b, 1, WHITE);
    assert_ok(throng_tilemap_set(b->map, 0, 1, 2, 1));
    throng_layer_look look = {.transparency = 0.5F,
                              .tint = {200, 100, 0, 255},
                              .offset = {3, 0},
                              .parallax_lag = {0.5F, 0},
                              .parallax_origin = {12, 0}};
    assert_ok(throng_tilemap_set_look(b->map, 0, &look));
    const throng_layer_look kept = throng_tilemap_get_look(b->map, 0);
    assert_true(kept.transparency == 0.5F && kept.tint.g == 100 && kept.parallax_origin[0] == 12);
    assert_near(throng_tilemap_get_look(b->map, 1).transparency, 0, 0);
    draw(b);
    // 8 + 3 + (32 - 12) / 2
    assert_color(b->pixels[16][21], 100, 50, 0, 255, 1);
    assert_pixel(b, 20, 16, BLACK);
    int32_t cell[2];
    assert_ok(throng_target_use(b->context, b->target, NULL));
    assert_true(throng_tilemap_screen_to_cell(b->map, 0, (float[]){21.5F, 16.5F}, cell));
    assert_true(cell[0] == 1 && cell[1] == 2);
    b->options.no_parallax = true;
    draw(b);
    assert_color(b->pixels[16][11], 100, 50, 0, 255, 1);
    look.hidden = true;
    assert_ok(throng_tilemap_set_look(b->map, 0, &look));
    draw(b);
    assert_pixel(b, 11, 16, BLACK);
}

static void images_repeat_and_objects_turn_about_their_pivot(void **state) {
    board *b = *state;
    board_start(b, SQUARE);
    const throng_color stripes[] = {RED, GREEN, BLUE};
    const throng_texture texture = board_texture(b, 3, 1, stripes);
    assert_ok(throng_tilemap_add_layer(
        b->map, &(throng_layer_desc){THRONG_LAYER_IMAGE, {.offset = {30, 2}}, texture, .repeat_x = true},
        NULL));
    assert_ok(throng_tilemap_add_layer(b->map, &(throng_layer_desc){THRONG_LAYER_OBJECTS}, NULL));
    assert_ok(throng_tilemap_set_tile(b->map, 1, &(throng_tile){texture}));
    const float quarter_turn = 35271999488.0F; // after five billion whole ones
    const throng_tile_object objects[] = {{1 | THRONG_TILE_FLIP_X, {20, 20}, {30, 4}, {0, 1}, quarter_turn},
                                          {1, {20, 45}, .tint = {128, 128, 128, 255}}};
    assert_ok(throng_tilemap_set_objects(b->map, 2, objects, 2));
    draw(b);
    for (int x = 0; x < SIDE; x++) {
        assert_pixel(b, x, 2, stripes[x % 3]);
        assert_pixel(b, x, 3, BLACK);
    }
    for (int y = 20; y < 50; y++) {
        assert_pixel(b, 23, y, stripes[2 - (y - 20) / 10]);
        assert_pixel(b, 24, y, BLACK);
    }
    assert_color(b->pixels[45][21], 0, 128, 0, 255, 1);
    assert_int_equal(throng_frame_stats(b->context).draw_calls, 2);
}

static void light_blends_between_cells_over_tiles_and_sprites(void **state) {
    board *b = *state;
    board_start(b, SQUARE);
    board_plain_tile(b, 1, WHITE);
    board_fill(b, (throng_cell_rect){0, 0, 8, 8}, 1, 1);
    assert_ok(throng_tilemap_add_layer(
        b->map, &(throng_layer_desc){THRONG_LAYER_LIGHT, .ambient = {40, 40, 40}}, NULL));
    assert_ok(
        throng_tilemap_set_light(b->map, 1, (throng_cell_rect){3, 3, 1, 1}, &(throng_color){240, 140, 0}));
    assert_ok(throng_tilemap_draw(b->map, &(throng_tilemap_draw_options){.layer_count = 1}));
    assert_ok(throng_sprite_draw(
        b->context, (throng_texture){0},
        &(throng_sprite){
            .position = {28, 0}, .size = {64, 64}, .pivot_from_center = {-0.5F, -0.5F}, .tint = GREEN}));
    assert_ok(throng_tilemap_draw(b->map, &(throng_tilemap_draw_options){.first_layer = 1}));
    board_read(b);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int x = i % SIDE, y = i / SIDE;
        const double share = fmax(1 - fabs(x - 27.5) / 8, 0) * fmax(1 - fabs(y - 27.5) / 8, 0), bare = x < 28;
        assert_color(b->pixels[y][x], (uint8_t)(bare * (40 + 200 * share)), (uint8_t)(40 + 100 * share),
                     (uint8_t)(bare * (40 - 40 * share)), 255, 2);
    }
}

static void a_shading_moves_and_colours_each_tile(void **state) {
    board *b = *state;
    board_start(b, SQUARE);
    board_plain_tile(b, 1, RED);
    board_fill(b, (throng_cell_rect){0, 0, 1, 2}, 1, 1);
    const throng_shading shading = throng_shading_create(b->context, &(throng_shading_desc){&leaning});
    assert_ok(throng_canvas_set(b->context, &(throng_canvas){.shading = shading}));
    draw(b);
    for (int x = 0; x < 20; x++) {
        assert_pixel(b, x, 4, x >= 4 && x < 12 ? GREEN : BLACK);
        assert_pixel(b, x, 12, x >= 8 && x < 16 ? GREEN : BLACK);
    }
}

#define assert_refused(call, code, words)                                                                    \
    (assert_int_equal(call, code), assert_error(throng_last_error(b->context), code, words))

static void bad_calls_name_their_cause_and_change_nothing(void **state) {
    board *b = *state;
    board_start(b, SQUARE);
    board_plain_tile(b, 1, RED);
    assert_refused(throng_tilemap_set_cells(b->map, 0, (throng_cell_rect){2, 3, 2, 1}, (uint32_t[]){1, 9}),
                   THRONG_ERROR_ARGUMENT, "3, 3 is given tile 9");
    assert_int_equal(throng_tilemap_get(b->map, 0, 2, 3), 0);
    assert_refused(throng_tilemap_set(b->map, 0, 8, 0, 1), THRONG_ERROR_ARGUMENT, "within the map");
    assert_refused(throng_tilemap_set(b->map, 1, 0, 0, 1), THRONG_ERROR_ARGUMENT, "no layer 1");
    assert_refused(throng_tilemap_set_objects(b->map, 0, NULL, 0), THRONG_ERROR_ARGUMENT, "not objects");
    assert_refused(throng_tilemap_set_tile(b->map, 1U << 20, &(throng_tile){0}), THRONG_ERROR_LIMIT,
                   "1048575");
    assert_refused(throng_tilemap_set_tile(b->map, 2, &(throng_tile){.source = {0, 0, 2, 1}}),
                   THRONG_ERROR_ARGUMENT, "not within");
    assert_refused(throng_tilemap_set_tileset(b->map, 2, &(throng_tileset){0}), THRONG_ERROR_ARGUMENT,
                   "holds 0 tiles");
    assert_refused(throng_tilemap_animate(b->map, 1, &(throng_tile_frame){2, 1}, 1), THRONG_ERROR_ARGUMENT,
                   "tile 2");
    assert_refused(throng_tilemap_draw(b->map, &(throng_tilemap_draw_options){.time = NAN}),
                   THRONG_ERROR_ARGUMENT, "time");
    throng_tilemap *huge = throng_tilemap_create(
        b->context,
        &(throng_tilemap_desc){.width = 1000000, .height = 1000000, .cell_width = 1, .cell_height = 1});
    assert_refused(throng_tilemap_add_layer(huge, NULL, NULL), THRONG_ERROR_LIMIT, "chunks");
    assert_int_equal(throng_tilemap_layer_count(huge), 0);
}

static throng_result build_and_draw(throng_context *context) {
    throng_tilemap *map =
        throng_tilemap_create(context, &(throng_tilemap_desc){.cell_width = 1, .cell_height = 1});
    const bool failed = !map || throng_tilemap_set_tile(map, 1, &(throng_tile){0}) ||
                        throng_tilemap_animate(map, 1, &(throng_tile_frame){1, 1}, 1) ||
                        throng_tilemap_add_layer(map, NULL, NULL) || throng_tilemap_set(map, 0, 1, 1, 1) ||
                        throng_tilemap_add_layer(map, &(throng_layer_desc){THRONG_LAYER_OBJECTS}, NULL) ||
                        throng_tilemap_set_objects(map, 1, &(throng_tile_object){1}, 1) ||
                        throng_tilemap_draw(map, NULL);
    throng_tilemap_destroy(map);
    return failed ? throng_last_error(context)->code : THRONG_OK;
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    test_allocator allocator = {0};
    throng_context *context =
        test_context_with((throng_context_desc){.allocator = test_allocator_hooks(&allocator)});
    test_target(context, 4, 4);
    size_t failures = 0;
    for (throng_result result = THRONG_ERROR_OUT_OF_MEMORY; result != THRONG_OK; failures++) {
        assert_int_equal(result, THRONG_ERROR_OUT_OF_MEMORY);
        allocator.fail_at = allocator.calls + failures + 1;
        result = build_and_draw(context);
    }
    allocator.fail_at = 0;
    assert_true(failures > 15);
    test_context_destroy(context);
    assert_int_equal(allocator.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        board_test(tiles_follow_their_source_and_its_pixels),
        board_test(a_mipmapped_texture_is_updated_whole),
        board_test(animation_depends_only_on_the_time),
        board_test(a_look_fades_tints_and_moves_a_layer),
        board_test(images_repeat_and_objects_turn_about_their_pivot),
        board_test(light_blends_between_cells_over_tiles_and_sprites),
        board_test(a_shading_moves_and_colours_each_tile),
        board_test(bad_calls_name_their_cause_and_change_nothing),
        cmocka_unit_test(every_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
