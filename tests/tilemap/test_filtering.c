// Seams, shimmer, and what a frame costs.
#include "board.h"

// Pans by sixteenths of a pixel, far from the origin, at odd zooms.
static void assert_only_green(board *b) {
    static const float zooms[] = {0.013F, 0.07F, 0.13F, 0.37F, 0.5F, 0.93F, 1, 1.37F, 3, 7.77F};
    float centre[2];
    throng_tilemap_cell_to_world(b->map, (int32_t[]){3000, -2000}, centre);
    board_fill(b, (throng_cell_rect){3000 - 750, -2000 - 1000, 1500, 2000}, 1, 1 | THRONG_TILE_FLIP_X);
    for (int i = 0; i < 40; i++) {
        const throng_camera_2d camera = {{centre[0], centre[1]},
                                         {32 + (float)(i % 16) / 16, 32 + (float)(i * 5 % 16) / 16},
                                         zooms[i % 10],
                                         i % 3 ? 0 : 0.3F};
        board_draw(b, camera, (throng_filter)(i / 10 % 2));
        for (int k = 0; k < SIDE * SIDE; k++)
            test_color(b->pixels[k / SIDE][k % SIDE], GREEN, camera.zoom < 0.37F ? 4 : 0, __FILE__, __LINE__);
    }
}

static void green_tiles_ringed_with_magenta_show_only_green(void **state) {
    board *b = *state;
    throng_color sheet[18][18];
    for (int i = 0; i < 18 * 18; i++)
        sheet[i / 18][i % 18] = i / 18 % 17 && i % 18 % 17 ? GREEN : (throng_color){255, 0, 255, 255};
    // An offset has each tile drawn as a quad of its own.
    for (int offset = 0; offset < 2; offset++) {
        board_start(b, (throng_tilemap_desc){.cell_width = 16, .cell_height = 16});
        const throng_tileset tileset = {board_texture(b, 18, 18, sheet[0]), .margin = 1,
                                        .offset = {(float)offset}};
        assert_ok(throng_tilemap_set_tileset(b->map, 1, &tileset));
        assert_only_green(b);
    }
}

static void diamonds_leave_no_gaps(void **state) {
    board *b = *state;
    throng_color diamond[8][16];
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 16; x++)
            diamond[y][x] =
                fabs(x - 7.5) / 8 + fabs(y - 3.5) / 4 < 1 ? GREEN : (throng_color){255, 0, 255, 0};
    for (throng_grid grid = THRONG_GRID_ISOMETRIC; grid <= THRONG_GRID_STAGGERED; grid++) {
        board_start(b, (throng_tilemap_desc){grid, .cell_width = 16, .cell_height = 8});
        assert_ok(throng_tilemap_set_tile(b->map, 1, &(throng_tile){board_texture(b, 16, 8, diamond[0])}));
        assert_only_green(b);
        b->target = throng_target_create(b->context, &(throng_target_desc){SIDE, SIDE, .samples = 4});
    }
}

static void a_distant_checkerboard_is_an_even_grey(void **state) {
    board *b = *state;
    board_start(b, (throng_tilemap_desc){.width = 1024, .height = 1024, .cell_width = 16, .cell_height = 16});
    board_plain_tile(b, 1, BLACK);
    board_plain_tile(b, 2, WHITE);
    board_fill(b, (throng_cell_rect){0, 0, 1024, 1024}, 1, 2);
    static const float cells_a_pixel[] = {0.9F, 1, 1.1F, 1.9F, 3.3F, 13};
    for (int i = 0; i < 24; i++) {
        board_draw(
            b, (throng_camera_2d){{8192, 8192}, {32 + (float)i / 24, 32}, 1 / (16 * cells_a_pixel[i % 6])},
            (throng_filter)(i / 12));
        for (int k = 0; k < SIDE * SIDE; k++)
            assert_color(b->pixels[k / SIDE][k % SIDE], 128, 128, 128, 255, 4);
        assert_int_equal(throng_frame_stats(b->context).triangles, 2);
    }
}

static void the_distant_view_follows_edits_and_tiles(void **state) {
    board *b = *state;
    board_start(b, (throng_tilemap_desc){.cell_width = 4, .cell_height = 4});
    board_plain_tile(b, 1, RED);
    board_plain_tile(b, 2, BLUE);
    const throng_camera_2d far = {.anchor = {32, 32}, .zoom = 1.0F / 32};
    board_fill(b, (throng_cell_rect){-256, -256, 256, 256}, 1, 1);
    board_draw(b, far, THRONG_FILTER_LINEAR);
    assert_pixel(b, 16, 16, RED);
    assert_pixel(b, 48, 48, BLACK);
    board_fill(b, (throng_cell_rect){-160, -160, 64, 64}, 2, 2);
    board_fill(b, (throng_cell_rect){0, 0, 256, 256}, 1, 2);
    board_draw(b, far, THRONG_FILTER_LINEAR);
    assert_pixel(b, 16, 16, BLUE);
    assert_pixel(b, 8, 16, RED);
    assert_color(b->pixels[48][48], 128, 0, 128, 255, 1);
    board_plain_tile(b, 1, GREEN);
    board_draw(b, far, THRONG_FILTER_LINEAR);
    assert_pixel(b, 8, 16, GREEN);
}

static uint64_t bytes_for_edits(board *b, uint32_t width, uint32_t height, float zoom) {
    board_start(b,
                (throng_tilemap_desc){.width = width, .height = height, .cell_width = 16, .cell_height = 16});
    board_plain_tile(b, 1, RED);
    assert_ok(throng_tilemap_set(b->map, 0, 0, 0, 1));
    board_draw(b, (throng_camera_2d){.zoom = zoom}, THRONG_FILTER_LINEAR);
    for (uint32_t i = 1; i <= 1000; i++)
        assert_ok(throng_tilemap_set(b->map, 0, (int32_t)(i % 32 * (width / 32)),
                                     (int32_t)(i / 32 * (height / 32)), 1));
    board_draw(b, (throng_camera_2d){.zoom = zoom}, THRONG_FILTER_LINEAR);
    assert_int_equal(throng_frame_stats(b->context).draw_calls, 1);
    return throng_frame_stats(b->context).uploaded_bytes;
}

static void edits_cost_the_same_in_any_map(void **state) {
    board *b = *state;
    assert_in_range(bytes_for_edits(b, 1024, 1024, 0.01F), 8000, 16000);
    const uint64_t small = bytes_for_edits(b, 64, 64, 1);
    assert_in_range(small, 8000, 16000);
    assert_int_equal(bytes_for_edits(b, 8400, 2400, 1), small);
    const double held =
        (double)throng_memory_usage(b->context).bytes[THRONG_PLACE_DEVICE][THRONG_MEMORY_INSTANCES];
    assert_near(held / (8400 * 2400), 4, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        board_test(green_tiles_ringed_with_magenta_show_only_green),
        board_test(diamonds_leave_no_gaps),
        board_test(a_distant_checkerboard_is_an_even_grey),
        board_test(the_distant_view_follows_edits_and_tiles),
        board_test(edits_cost_the_same_in_any_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
