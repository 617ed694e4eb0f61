#include "sheet.h"

THRONG_DECLARE_SHADING(lifted);

static const throng_color WHITE = {255, 255, 255, 255}, RED = {255, 0, 0, 255}, BLUE = {0, 0, 255, 255};

static void no_point_one_point_and_repeats(void **state) {
    sheet *page = sheet_begin(state);
    const float same[][2] = {{30, 30}, {30, 30}, {30, 30}};
    const double areas[] = {0, 100, 78.54};
    for (size_t cap = 0; cap < 3; cap++)
        for (size_t count = 0; count <= 3; count++) {
            assert_ok(throng_line_polyline(page->context,
                                           &(throng_polyline){count, {same}, .closed = count == 2},
                                           &(throng_line_style){WHITE, 10, .cap = (throng_line_cap)cap}));
            sheet_read(page);
            assert_near(sheet_ink(page), count ? areas[cap] : 0, 0.6);
        }

    const float plain[][2] = {{10, 10}, {50, 15}, {25, 50}};
    const float repeated[][2] = {{10, 10},         {10, 10}, {50, 15}, {50, 15},
                                 {50.000004F, 15}, {25, 50}, {25, 50}, {10, 10}};
    const throng_line_style style = {{255, 0, 0, 128}, 7};
    for (size_t closed = 0; closed < 2; closed++) {
        assert_ok(
            throng_line_polyline(page->context, &(throng_polyline){3, {plain}, .closed = closed}, &style));
        sheet_read(page);
        const sheet expected = *page;
        assert_ok(throng_line_polyline(page->context,
                                       &(throng_polyline){7 + closed, {repeated}, .closed = closed}, &style));
        sheet_expect(page, &expected, 0);
    }
}

static void a_style_without_a_color_is_white(void **state) {
    sheet *page = sheet_begin(state);
    const float ends[][2] = {{10, 10}, {30, 10}, {10, 30}, {30, 30}, {10, 50}, {30, 50}};
    const throng_line_style wide = {.width = 4};
    assert_ok(throng_line(page->context, ends[0], ends[1], &wide));
    assert_ok(throng_line_segments(page->context, &(throng_segments){1, {ends[2]}, {ends[3]}}, &wide));
    assert_ok(throng_line_polyline(page->context, &(throng_polyline){2, {ends[4]}}, &wide));
    assert_ok(throng_line_segments(
        page->context, &(throng_segments){1, {ends[0]}, {ends[5]}, .colors = {&(throng_color){0}}}, &wide));
    sheet_read(page);
    assert_near(sheet_ink(page), 3 * 20 * 4, 0.5);
    for (int y = 10; y <= 50; y += 20)
        assert_color(page->pixels[y][20], 255, 255, 255, 255, 0);
}

static void width_and_color_run_between_points(void **state) {
    sheet *page = sheet_begin(state);
    const struct {
        float at[2], width;
        throng_color color;
    } points[] = {{{0, 32}, 0, RED}, {{64, 32}, 16, BLUE}};
    const size_t stride = sizeof *points;
    assert_ok(throng_line_polyline(
        page->context,
        &(throng_polyline){
            2, {points->at, stride}, .colors = {&points->color, stride}, .widths = {&points->width, stride}},
        NULL));
    sheet_read(page);
    assert_near(sheet_ink(page), 64 * 16 / 2.0, 1);
    assert_color(page->pixels[32][16], 189, 0, 66, 255, 1);
    assert_int_equal(page->pixels[36][16].a, 0);
    assert_color(page->pixels[36][48], 62, 0, 193, 255, 1);
}

static void bulk_equals_single_calls_and_all_share_a_draw(void **state) {
    sheet *page = sheet_begin(state);
    enum {
        COUNT = 5000
    };
    static struct {
        float from[2], to[2], width;
        throng_color color;
    } lines[COUNT];
    uint64_t seed = 3;
    for (int i = 0; i < COUNT; i++) {
        for (int axis = 0; axis < 2; axis++) {
            lines[i].from[axis] = test_uniform(&seed, 0, SIDE);
            lines[i].to[axis] = lines[i].from[axis] + test_uniform(&seed, -3, 3);
        }
        lines[i].width = test_uniform(&seed, 0.5F, 2);
        lines[i].color = (throng_color){(uint8_t)i, (uint8_t)(i / 20), 0, 200};
        if (i >= 3)
            assert_ok(throng_line(page->context, lines[i].from, lines[i].to,
                                  &(throng_line_style){lines[i].color, lines[i].width}));
    }
    assert_ok(throng_line_circle(page->context, (float[]){32, 32}, 9, NULL));
    sheet_read(page);
    const throng_stats stats = throng_frame_stats(page->context);
    assert_int_equal(stats.draw_calls, 1);
    assert_true(stats.instances > 0 && stats.visible == stats.instances);
    const sheet expected = *page;
    lines[0].to[1] = NAN;
    lines[1].width = INFINITY;
    lines[2].width = -30;
    const size_t stride = sizeof *lines;
    assert_ok(throng_line_segments(page->context,
                                   &(throng_segments){COUNT,
                                                      {lines->from, stride},
                                                      {lines->to, stride},
                                                      .colors = {&lines->color, stride},
                                                      .widths = {&lines->width, stride}},
                                   NULL));
    assert_ok(throng_line_circle(page->context, (float[]){32, 32}, 9, NULL));
    sheet_expect(page, &expected, 0);
}

static void only_world_widths_follow_the_zoom(void **state) {
    sheet *page = sheet_begin(state);
    assert_ok(throng_canvas_set(page->context, &(throng_canvas){.camera = {{500, 500}, {32, 32}, 4}}));
    for (int world = 0; world < 2; world++) {
        assert_ok(throng_line(page->context, (float[]){-1e7F, 500}, (float[]){1e7F, 500},
                              &(throng_line_style){WHITE, 2, world}));
        sheet_read(page);
        assert_near(sheet_ink(page), SIDE * (world ? 8 : 2), 0.5);
    }
}

static void textures_stretch_or_repeat(void **state) {
    sheet *page = sheet_begin(state);
    const throng_color texels[] = {RED, BLUE, WHITE, WHITE};
    throng_line_style style = {
        WHITE, 8, .texture = throng_texture_create(page->context, &(throng_texture_desc){2, 2, texels})};
    const float points[][2] = {{0, 32}, {10, 32}, {64, 32}};
    assert_ok(throng_canvas_set(page->context, &(throng_canvas){.filter = THRONG_FILTER_NEAREST}));
    for (int period = SIDE; period >= 16; period /= 4) {
        assert_ok(throng_line_polyline(page->context, &(throng_polyline){3, {points}}, &style));
        sheet_read(page);
        for (int x = 0; x < SIDE; x++) {
            const bool red = (x + (period == SIDE ? 0 : 4)) % period < period / 2;
            assert_color(page->pixels[29][x], red ? 255 : 0, 0, red ? 0 : 255, 255, 0);
            assert_color(page->pixels[34][x], 255, 255, 255, 255, 0);
        }
        style.texture_length = 16;
        style.texture_offset = 0.25F;
    }
    assert_ok(throng_texture_destroy(page->context, style.texture));
    assert_int_equal(throng_line(page->context, points[0], points[1], &style), THRONG_ERROR_STALE_HANDLE);
}

static void a_shading_moves_points_and_paints_pixels(void **state) {
    sheet *page = sheet_begin(state);
    const throng_shading shading = throng_shading_create(page->context, &(throng_shading_desc){&lifted});
    assert_ok(throng_canvas_set(page->context, &(throng_canvas){.shading = shading}));
    assert_ok(
        throng_line(page->context, (float[]){0, 32}, (float[]){64, 32}, &(throng_line_style){WHITE, 8}));
    sheet_read(page);
    assert_near(sheet_ink(page), 8 * SIDE, 0.5);
    assert_color(page->pixels[18][16], 66, 147, 207, 255, 1);
}

// From the origin down -z, where x / -z = 1 is the right edge.
static void enter_space(const sheet *page) {
    const throng_camera camera =
        throng_camera_look(&(throng_look){.target = {0, 0, -1}, .aspect = 1, .fov_degrees = 90});
    assert_ok(throng_canvas_set(page->context, &(throng_canvas){.space = &camera}));
}

static void lines_through_the_near_plane_are_cut_there(void **state) {
    sheet *page = sheet_begin(state);
    const throng_line_style style = {WHITE, 3};
    assert_ok(throng_line(page->context, (float[]){40, 36}, (float[]){120, 76}, &style));
    sheet_read(page);
    const sheet expected = *page;
    enter_space(page);
    const float points[][3] = {{100, -50, -400}, {100, -50, 300}, {-100, 0, 300}};
    assert_ok(throng_line_3d(page->context, points[0], points[1], &style));
    sheet_expect(page, &expected, 3);
    assert_ok(throng_line_3d(page->context, points[1], points[0], &style));
    sheet_expect(page, &expected, 3);
    assert_ok(throng_line_polyline(page->context, &(throng_polyline){3, {points}, .has_z = true}, &style));
    sheet_expect(page, &expected, 3);
}

static void world_widths_and_colors_follow_perspective(void **state) {
    sheet *page = sheet_begin(state);
    enter_space(page);
    const float points[][3] = {{-2, 0, -2}, {8, 0, -8}};
    const throng_color alphas[] = {{255, 255, 255, 255}, {255, 255, 255, 0}};
    const throng_line_style style = {WHITE, 0.5F, .world_width = true};
    assert_ok(throng_line_3d(page->context, points[0], points[1], &style));
    sheet_read(page);
    assert_near(sheet_ink(page), SIDE * (8 + 2) / 2.0, 1);
    assert_ok(throng_line_polyline(page->context, &(throng_polyline){2, {points}, true, .colors = {alphas}},
                                   &style));
    sheet_read(page);
    assert_near(page->pixels[32][32].a, 255 * 0.795, 1.5); // the middle of the picture is a fifth of the way
}

static void draw_flat_box(const sheet *page, float near_half, float far_half) {
    for (int i = 0; i < 4; i++) {
        const float x = i & 1 ? 1 : -1, y = i & 2 ? 1 : -1;
        const float near_corner[] = {32 + x * near_half, 32 + y * near_half},
                    far_corner[] = {32 + x * far_half, 32 + y * far_half};
        assert_ok(throng_line(page->context, near_corner, far_corner, NULL));
        assert_ok(
            throng_line(page->context, near_corner, (float[]){32 - y * near_half, 32 + x * near_half}, NULL));
        assert_ok(
            throng_line(page->context, far_corner, (float[]){32 - y * far_half, 32 + x * far_half}, NULL));
    }
}

static void boxes_frusta_and_circles_are_where_they_project(void **state) {
    sheet *page = sheet_begin(state);
    draw_flat_box(page, 16, 8);
    sheet_read(page);
    sheet expected = *page;
    enter_space(page);
    const float transform[16] = {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, -1, -1, -4, 1};
    assert_ok(throng_line_box(page->context, (float[]){0, 0, 0}, (float[]){1, 1, 1}, transform, NULL));
    sheet_expect(page, &expected, 3);

    // Its corners are 1.2 off the axis at 4.8 from the viewer, and 2 off at 4: again 8 and 16 pixels.
    throng_look look = {.eye = {0, 0, -6}, .aspect = 1, .fov_degrees = 90, .near_plane = 1.2F};
    for (int has_far = 0; has_far < 2; has_far++) {
        look.far_plane = has_far ? 2 : 0;
        const throng_camera camera = throng_camera_look(&look);
        assert_ok(throng_line_frustum(page->context, &camera, has_far ? 100 : 2, NULL));
        sheet_expect(page, &expected, 3);
    }

    assert_ok(throng_line_circle_3d(page->context, (float[]){0, 0, -4}, (float[]){0, 0, 1e-30F}, 3, NULL));
    sheet_read(page);
    expected = *page;
    assert_ok(throng_canvas_set(page->context, NULL));
    assert_ok(throng_line_circle(page->context, (float[]){32, 32}, 24, NULL));
    sheet_expect(page, &expected, 16);
}

static void bad_input_is_refused_and_draws_nothing(void **state) {
    sheet *page = sheet_begin(state);
    throng_context *context = page->context;
    const throng_error *error = throng_last_error(context);
    const float points[][2] = {{5, 5}, {50, 50}, {NAN, 0}}, widths[] = {1, -1};
    const struct {
        throng_line_style style;
        const char *words;
    } styles[] = {
        {{WHITE, -1}, "width is -1"},
        {{WHITE, .cap = (throng_line_cap)3}, "cap is 3"},
        {{WHITE, .miter_limit = 0.5F}, "miter_limit is 0.5"},
        {{WHITE, .texture_length = -2}, "texture_length is -2"},
    };
    for (size_t i = 0; i < sizeof styles / sizeof *styles; i++) {
        throng_line(context, points[0], points[1], &styles[i].style);
        assert_error(error, THRONG_ERROR_ARGUMENT, styles[i].words);
    }
    throng_line(context, points[0], points[2], NULL);
    assert_error(error, THRONG_ERROR_ARGUMENT, "not finite");
    throng_line_polyline(context, &(throng_polyline){3, {points}}, NULL);
    assert_error(error, THRONG_ERROR_ARGUMENT, "point 2");
    throng_line_polyline(context, &(throng_polyline){2, {points}, .widths = {widths}}, NULL);
    assert_error(error, THRONG_ERROR_ARGUMENT, "width 1");
    throng_line_segments(context, &(throng_segments){1, {points}}, NULL);
    assert_error(error, THRONG_ERROR_ARGUMENT, "`to`");
    throng_line_circle(context, points[0], -1, NULL);
    assert_error(error, THRONG_ERROR_ARGUMENT, "radius");
    assert_int_equal(throng_line_frustum(context, NULL, 1, NULL), THRONG_ERROR_ARGUMENT);
    assert_int_equal(throng_line(NULL, points[0], points[1], NULL), THRONG_ERROR_ARGUMENT);
    sheet_read(page);
    assert_near(sheet_ink(page), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_point_one_point_and_repeats),
        cmocka_unit_test(a_style_without_a_color_is_white),
        cmocka_unit_test(width_and_color_run_between_points),
        cmocka_unit_test(bulk_equals_single_calls_and_all_share_a_draw),
        cmocka_unit_test(only_world_widths_follow_the_zoom),
        cmocka_unit_test(textures_stretch_or_repeat),
        cmocka_unit_test(a_shading_moves_points_and_paints_pixels),
        cmocka_unit_test(lines_through_the_near_plane_are_cut_there),
        cmocka_unit_test(world_widths_and_colors_follow_perspective),
        cmocka_unit_test(boxes_frusta_and_circles_are_where_they_project),
        // The last closes the context, since a group's teardown cannot fail the program.
        cmocka_unit_test_teardown(bad_input_is_refused_and_draws_nothing, sheet_close),
    };
    return cmocka_run_group_tests(tests, sheet_open, NULL);
}
