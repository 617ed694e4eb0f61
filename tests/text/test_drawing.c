#include "blocks.h"

THRONG_DECLARE_SHADING(text_swap);

static test_rig rig;
static throng_font font;

static int open_rig(void **state) {
    (void)state;
    rig = rig_open(128, 64);
    font = blocks_font(&rig);
    return 0;
}

static int close_rig(void **state) {
    (void)state;
    rig_close(&rig);
    return 0;
}

static throng_text plain(const char *string) {
    return (throng_text){string, .font = font};
}

static throng_text wrapped(const char *string, float width) {
    return (throng_text){string, .font = font, .wrap_width = width};
}

static void assert_extent(throng_text text, float width, float height, uint32_t lines) {
    const throng_text_extent extent = throng_text_measure(rig.context, &text);
    assert_near(extent.width, width, 1e-4);
    assert_near(extent.height, height, 1e-4);
    assert_int_equal(extent.lines, lines);
}

static void kerning_moves_each_glyph_and_the_width(void **state) {
    (void)state;
    show_text(&rig, (throng_text){"ABé A", .font = font, .position = {10, 20}});
    const throng_rect boxes[] = {{11, 22, 3, 4}, {14, 21, 2, 5}, {21, 20, 1, 1}, {30, 22, 3, 4}};
    for (uint32_t i = 0; i < 4; i++)
        for (uint32_t k = 0; k < boxes[i].width * boxes[i].height; k++)
            assert_pixel(rig_pixel(&rig, boxes[i].x + k % boxes[i].width, boxes[i].y + k / boxes[i].width),
                         i % 3 ? 0 : 255, i == 1 ? 255 : 0, i == 2 ? 255 : 0, 255, 1);
    assert_int_equal(rig_covered(&rig), 12 + 10 + 1 + 12);
    assert_int_equal(rig.stats.draw_calls, 1);
    assert_extent(plain("ABé A"), 6 - 2 + 4 + 3 + 5 + 3 + 6, 8, 1);
    assert_extent(plain("AZЖA"), 6 + 5 + 5 + 6, 8, 1); // the pairs that name absent glyphs do nothing
    assert_extent(plain("A\r\nB\n"), 6, 24, 3);
    assert_extent(plain("A\tB\t"), 24, 8, 1);
    assert_extent(plain(""), 0, 0, 0);
    assert_extent((throng_text){"AAAA", 2, font, .size = 12, .line_spacing = 3}, 18, 12, 1);
}

static void each_piece_of_bad_utf8_is_one_stand_in(void **state) {
    (void)state;
    const char *cases[][2] = {{"\xFF"
                               "A",
                               "?A"},
                              {"\xC0\xAF", "??"},
                              {"\xE6\x97"
                               "A",
                               "?A"},
                              {"\xED\xA0\x80", "???"},
                              {"\xF4\x90\x80\x80", "????"},
                              {"A\xF0\x9F\x98", "A?"},
                              {"\xF0\x9F\x98\x80"
                               "A",
                               "?A"},
                              {"\xEF\xBB\xBF"
                               "A\x01"
                               "A",
                               "AA"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_same_text(&rig, plain(cases[i][0]), plain(cases[i][1]));
}

static void lines_break_where_they_may(void **state) {
    (void)state;
    assert_same_text(&rig, wrapped("AA AA   AA", 27), plain("AA AA\nAA"));
    assert_extent(wrapped("AA AA   AA", 27), 27, 16, 2);
    assert_same_text(&rig, wrapped("AA AA AA", 26), plain("AA\nAA\nAA"));
    assert_same_text(&rig, wrapped("AAAAA", 13), plain("AA\nAA\nA"));
    assert_same_text(&rig, wrapped("AB", 1), plain("A\nB"));
    assert_same_text(&rig, wrapped("A-AA", 20), plain("A-\nAA"));
    assert_same_text(&rig, wrapped("A A\u00A0A", 20), plain("A\nA A"));
    assert_same_text(&rig, wrapped("A 日本日本", 20), plain("A 日本\n日本"));
    assert_same_text(&rig, wrapped("A 한한한", 20), plain("A 한한\n한"));
    assert_same_text(&rig, wrapped("日本日。A", 15), plain("日本\n日。\nA"));
    assert_same_text(&rig, wrapped("日本「日A", 16), plain("日本\n「日A"));
}

static void typographic_spaces_are_spaces(void **state) {
    (void)state;
    assert_same_text(&rig, plain("A\u2003A\u2009A\u205FA\u2007A\u202FA"), plain("A A A A A A"));
    assert_same_text(&rig, wrapped("A\u2009AA", 20), plain("A\nAA"));
    assert_same_text(&rig, wrapped("A A\u202FA", 20), plain("A\nA A"));
    assert_same_text(&rig, wrapped("A 日\u2007本", 20), plain("A\n日 本"));
}

static void wrapping_keeps_every_glyph_inside_the_width(void **state) {
    (void)state;
    uint64_t seed = 5;
    for (int round = 0; round < 20; round++) {
        char string[25] = {0};
        uint32_t pixels = 0;
        for (int i = 0; i < 24; i++) {
            string[i] = "AAB -\t"[test_random(&seed) % 6];
            pixels += string[i] == 'A' ? 12 : string[i] == 'B' ? 10 : string[i] == '-';
        }
        string[0] = string[0] <= ' ' ? '\r' : string[0];
        const throng_text text = wrapped(string, test_uniform(&seed, 45, 90));
        show_text(&rig, text);
        assert_int_equal(rig_covered(&rig), pixels);
        assert_true(throng_text_measure(rig.context, &text).width <= text.wrap_width);
    }
}

static void the_box_is_aligned_pivoted_turned_and_tinted(void **state) {
    (void)state;
    show_text(&rig, (throng_text){"A", .font = font, .wrap_width = 40, .align = THRONG_ALIGN_RIGHT});
    assert_ink(&rig, 35, 2, 3, 4);
    show_text(&rig, (throng_text){"    \nB", .font = font, .align = THRONG_ALIGN_CENTER, .line_spacing = 2});
    assert_ink(&rig, 4, 17, 2, 5);
    show_text(&rig, (throng_text){"A", .font = font, .position = {50, 30}, .pivot = {0.5F, 1},
                                  .color = {128, 255, 255, 128}});
    assert_ink(&rig, 48, 24, 3, 4);
    assert_pixel(rig_pixel(&rig, 49, 25), 128, 0, 0, 128, 2);
    assert_ok(throng_canvas_set(rig.context, &(throng_canvas){.filter = THRONG_FILTER_NEAREST}));
    show_text(&rig,
              (throng_text){"A", .font = font, .position = {50, 30}, .size = 16, .rotation = 1.5707963F});
    assert_ink(&rig, 38, 32, 8, 6);
    // A quarter turn too, after five billion whole ones.
    show_text(&rig,
              (throng_text){"A", .font = font, .position = {50, 30}, .size = 16, .rotation = 35271999488.0F});
    assert_ink(&rig, 38, 32, 8, 6);
}

static void scaled_glyphs_keep_their_ink_and_take_none_from_neighbours(void **state) {
    (void)state;
    const float scales[] = {0.2F, 0.37F, 0.8F, 1, 3.3F};
    for (int i = 0; i < 5; i++) {
        show_text(&rig, (throng_text){"A", .font = font, .position = {9.3F, 7.6F}, .size = 8 * scales[i]});
        double ink = 0;
        for (uint32_t k = 0; k < rig.width * rig.height; k++) {
            ink += rig.pixels[k].a / 255.0;
            assert_true(rig.pixels[k].g == 0 && rig.pixels[k].b == 0);
        }
        assert_near(ink / (12 * scales[i] * scales[i]), 1, 0.12);
    }
}

static void long_texts_lose_no_glyph(void **state) {
    (void)state;
    const uint32_t counts[] = {1021, 1022, 1023, 4095, 8192};
    static char dots[8192];
    memset(dots, '?', sizeof dots);
    for (int i = 0; i < 5; i++) {
        // Five texts interleave their dots, a pixel apart.
        assert_ok(throng_clear(rig.context, (throng_color){0}));
        for (uint32_t k = 0; k < 5; k++)
            assert_ok(throng_text_draw(rig.context, &(throng_text){dots,
                                                                   counts[i],
                                                                   font,
                                                                   {(float)k, 64},
                                                                   {0, 1},
                                                                   .wrap_width = 125,
                                                                   .line_spacing = 0.125F}));
        rig_read(&rig);
        const uint32_t last = counts[i] % 25, rows = (counts[i] + 24) / 25;
        assert_int_equal(rig_covered(&rig), 5 * (((rows < 57 ? rows : 57) - 1) * 25 + (last ? last : 25)));
        assert_int_equal(rig.stats.draw_calls, 1);
    }
}

static void labels_stand_at_their_point_and_hide_behind_things(void **state) {
    (void)state;
    // At a distance of 32 a unit is a pixel.
    const throng_camera camera =
        throng_camera_look(&(throng_look){.eye = {32, 0, 0}, .aspect = 2, .fov_degrees = 90});
    assert_ok(
        throng_canvas_set(rig.context, &(throng_canvas){.space = &camera, .filter = THRONG_FILTER_NEAREST}));
    throng_text label = {"A", .font = font, .position = {-32, 20.3F, -40.3F}};
    show_text(&rig, label);
    assert_ink(&rig, 64 + 20 + 1, 32 - 10 + 2, 3, 4);
    show_text(&rig, (throng_text){"A", .font = font, .position = {16, 0, 0}, .in_world = true});
    assert_ink(&rig, 64 + 2, 32 + 4, 6, 8);
    show_text(&rig, (throng_text){"A", .font = font, .position = {40, 0, 0}});
    assert_int_equal(rig_covered(&rig), 0);

    const throng_camera front = rig_pixel_camera(&rig);
    const float wall[16] = {999, [5] = 999, [10] = 1, [15] = 1};
    assert_ok(throng_scene_add_many(rig.scene, rig_model(&rig, rig_square(), NULL),
                                    &(throng_instances){.count = 1, .matrices.data = wall}, NULL));
    for (int on_top = 0; on_top < 2; on_top++) {
        rig_render(&rig, &front);
        assert_ok(throng_canvas_set(rig.context, &(throng_canvas){.space = &front, .on_top = on_top}));
        assert_ok(throng_text_draw(rig.context, &(throng_text){"A", .font = font, .position = {0, 64, -1}}));
        rig_read(&rig);
        assert_pixel(rig_pixel(&rig, 2, 3), 255, on_top ? 0 : 255, on_top ? 0 : 255, 255, 1);
    }
}

static void the_debug_line_ignores_the_canvas_and_leaves_it(void **state) {
    (void)state;
    show_text(&rig, (throng_text){"%s 42 1.5", .position = {3, 4}});
    throng_color *kept = rig_keep(&rig);
    assert_ok(throng_canvas_set(rig.context, &(throng_canvas){.camera.zoom = 3, .clip = {0, 0, 2, 2}}));
    assert_ok(throng_clear(rig.context, (throng_color){0}));
    assert_ok(throng_text_debug(rig.context, 3, 4, "%s %d %.1f%999s", "%s", 42, 1.5, ""));
    rig_read(&rig);
    assert_int_equal(rig_differences(&rig, kept, 0), 0);
    assert_true(rig_covered(&rig) > 400);
    assert_near(throng_canvas_get(rig.context).camera.zoom, 3, 0);
    free(kept);
}

static void a_grid_is_a_font(void **state) {
    (void)state;
    throng_color pixels[4][6];
    for (int i = 0; i < 24; i++)
        pixels[i / 6][i % 6] = i == 22 ? (throng_color){200, 200, 200, 255} : (throng_color){0, 0, 0, 255};
    throng_font_grid grid = {{6, 4, pixels}, 3, 2, .first = 'a'};
    const throng_text counted = {"ad", .font = throng_font_create_grid(rig.context, &grid)};
    grid.characters = "xyzЖ";
    assert_same_text(&rig, counted,
                     ((throng_text){"xЖ", .font = throng_font_create_grid(rig.context, &grid)}));
    assert_ink(&rig, 4, 1, 1, 1);
    assert_pixel(rig_pixel(&rig, 4, 1), 255, 255, 255, 200, 1);
    grid.characters = "12345";
    assert_int_equal(throng_font_create_grid(rig.context, &grid).id, 0);
    assert_error(throng_last_error(rig.context), THRONG_ERROR_ARGUMENT, "its 4 cells");
}

static void a_shading_moves_and_colors_glyphs(void **state) {
    (void)state;
    const throng_shading shading = throng_shading_create(rig.context, &(throng_shading_desc){&text_swap});
    assert_ok(throng_canvas_set(rig.context, &(throng_canvas){.shading = shading}));
    show_text(&rig, plain("A"));
    assert_ink(&rig, 1, 5, 3, 4);
    assert_pixel(rig_pixel(&rig, 2, 6), 0, 0, 255, 255, 1);
}

static void wrong_calls_are_refused(void **state) {
    (void)state;
    const throng_text wrong[] = {{NULL},
                                 {"A", .position = {NAN}},
                                 {"A", .size = -1},
                                 {"A", .wrap_width = INFINITY},
                                 {"A", .align = 3}};
    for (int i = 0; i < 5; i++)
        assert_int_equal(throng_text_draw(rig.context, &wrong[i]), THRONG_ERROR_ARGUMENT);
    assert_int_equal(throng_text_draw(rig.context, &(throng_text){"A", THRONG_MAX_TEXT_BYTES + 1}),
                     THRONG_ERROR_LIMIT);
    const throng_text text = plain("A");
    assert_ok(throng_text_draw(rig.context, &text));
    assert_ok(throng_font_destroy(rig.context, font));
    assert_int_equal(throng_text_draw(rig.context, &text), THRONG_ERROR_STALE_HANDLE);
    assert_int_equal(throng_font_destroy(rig.context, font), THRONG_ERROR_STALE_HANDLE);
    rig_read(&rig);
    assert_ink(&rig, 1, 2, 3, 4);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_rig, close_rig)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(kerning_moves_each_glyph_and_the_width),
        TEST(each_piece_of_bad_utf8_is_one_stand_in),
        TEST(lines_break_where_they_may),
        TEST(typographic_spaces_are_spaces),
        TEST(wrapping_keeps_every_glyph_inside_the_width),
        TEST(the_box_is_aligned_pivoted_turned_and_tinted),
        TEST(scaled_glyphs_keep_their_ink_and_take_none_from_neighbours),
        TEST(long_texts_lose_no_glyph),
        TEST(labels_stand_at_their_point_and_hide_behind_things),
        TEST(the_debug_line_ignores_the_canvas_and_leaves_it),
        TEST(a_grid_is_a_font),
        TEST(a_shading_moves_and_colors_glyphs),
        TEST(wrong_calls_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
