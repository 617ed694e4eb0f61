// Fonts whose glyphs arrive late: a source of plain squares, then TrueType files.
#include <unistd.h>

#include "blocks.h"

static const char latin[] = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
static const char asian[] = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc";

typedef struct squares {
    uint32_t side, renders, destroyed;
    throng_shaped_glyph glyphs[8];
    uint8_t *coverage;
} squares;

static throng_result shape(void *user, const uint32_t *codes, uint32_t count,
                           const throng_shaped_glyph **glyphs, uint32_t *glyph_count, throng_error *error) {
    (void)error;
    squares *source = user;
    for (uint32_t i = 0; i < count; i++)
        source->glyphs[i] = (throng_shaped_glyph){codes[i], i, 1};
    *glyphs = source->glyphs;
    *glyph_count = count;
    return THRONG_OK;
}

// A square is as bright as its character, and its last column is at the pen.
static throng_result render(void *user, uint32_t id, float shift, throng_glyph_image *image,
                            throng_error *error) {
    (void)shift;
    squares *source = user;
    if (id == '!') {
        *error = (throng_error){THRONG_ERROR_IO, "no such square"};
        return error->code;
    }
    source->renders++;
    memset(source->coverage, (int)id, (size_t)source->side * source->side);
    *image = (throng_glyph_image){source->side, source->side, source->coverage, source->side,
                                  1 - (int32_t)source->side};
    return THRONG_OK;
}

static void destroy(void *user) {
    ((squares *)user)->destroyed++;
}

// One frame, in which the atlas is updated, grows and, with large squares, fills.
static void draw_squares(uint32_t side, uint32_t count, uint32_t renders) {
    test_rig rig = rig_open(2 * count, 1);
    squares source = {side, .coverage = malloc((size_t)side * side)};
    const throng_font font = throng_font_create_from_source(
        rig.context, &(throng_font_source){{.line_height = 8}, shape, render, destroy, &source});
    assert_int_equal(throng_text_draw(rig.context, &(throng_text){"!", .font = font}), THRONG_ERROR_IO);
    assert_error(throng_last_error(rig.context), THRONG_ERROR_IO, "no such square");
    for (uint32_t i = 0; i < count + 1; i++) {
        const char letter = (char)('0' + i % count);
        assert_ok(throng_canvas_set(rig.context, &(throng_canvas){.clip = {i, 0, 1, 1}}));
        assert_ok(throng_text_draw(rig.context, &(throng_text){&letter, 1, font, {(float)i}}));
    }
    rig_read(&rig);
    for (uint32_t i = 0; i < count + 1; i++)
        assert_near(rig.pixels[i].a, '0' + i % count, 1);
    assert_int_equal(source.renders, renders);
    rig_close(&rig);
    assert_int_equal(source.destroyed, 1);
    free(source.coverage);
}

static void the_atlas_grows_and_keeps_its_glyphs(void **state) {
    (void)state;
    draw_squares(40, 70, 70);
}

static void a_full_atlas_starts_again(void **state) {
    (void)state;
    // Nine fit. The tenth is rendered again for the empty atlas, and so then is the first.
    draw_squares(THRONG_MAX_GLYPH_SIDE, 10, 12);
}

static test_rig open_with_fonts(void) {
    if (access(latin, R_OK) != 0 || access(asian, R_OK) != 0) {
        print_message("skipped: fonts-dejavu-core and fonts-wqy-microhei are not both installed\n");
        skip();
    }
    return rig_open(200, 100);
}

static float width_of(const test_rig *rig, throng_font font, const char *string) {
    return throng_text_measure(rig->context, &(throng_text){string, .font = font}).width;
}

static void glyphs_follow_the_fonts_tables(void **state) {
    (void)state;
    test_rig rig = open_with_fonts();
    // In this font's 2048 units, A and V advance by 1401 and kern by -131; H is from 201 to 1339, and 1493
    // high.
    const throng_font font = throng_font_load(rig.context, latin, &(throng_font_options){.size = 64});
    require(font.id);
    assert_near(width_of(&rig, font, "AA") - width_of(&rig, font, "A"), 1401 / 32.0, 2);
    assert_near(width_of(&rig, font, "AV"), (2 * 1401 - 131) / 32.0, 0.05);
    show_text(&rig, (throng_text){"H", .font = font});
    const throng_rect ink = ink_of(&rig);
    assert_near(ink.x, 201 / 32.0, 1);
    assert_near(ink.x + ink.width, 1339 / 32.0, 1);
    assert_near(ink.height, 1493 / 32.0, 1);
    assert_near(ink.y + ink.height, throng_font_get_metrics(rig.context, font).baseline, 0);
    assert_same_text(&rig, ((throng_text){"e\u0301\xFF", .font = font}),
                     ((throng_text){"é\uFFFD", .font = font}));
    // The first of two Hebrew letters is on the right, and on the first line when they are parted.
    show_text(&rig, (throng_text){"א ", .font = font, .position = {100}});
    assert_near(ink_of(&rig).x, 100 + width_of(&rig, font, " "), 8);
    assert_same_text(&rig, ((throng_text){"אב גד", .font = font, .wrap_width = 100}),
                     ((throng_text){"אב\nגד", .font = font}));
    assert_int_equal(throng_font_load(rig.context, latin, &(throng_font_options){.face = 3}).id, 0);
    assert_error(throng_last_error(rig.context), THRONG_ERROR_BAD_FILE, "face 3");
    rig_close(&rig);
}

static bool is_latin(void *user, const char *path) {
    (void)user;
    return strcmp(path, latin) == 0;
}

static void japanese_and_korean_come_from_a_fallback(void **state) {
    (void)state;
    test_rig rig = open_with_fonts();
    const char *fallbacks[] = {asian, "gone.ttf"};
    const throng_font alone = throng_font_load(rig.context, asian, NULL);
    const throng_font both = throng_font_load(
        rig.context, latin, &(throng_font_options){.fallbacks = fallbacks, .fallback_count = 1});
    require(alone.id && both.id);
    const float drop = throng_font_get_metrics(rig.context, both).baseline -
                       throng_font_get_metrics(rig.context, alone).baseline;
    assert_same_text(&rig, ((throng_text){"日本のカ한국", .font = alone, .position = {0, drop}}),
                     ((throng_text){"日本のカ한국", .font = both}));
    assert_near(width_of(&rig, both, "A日本"), 1401 / 64.0 + 2 * 32, 0.05);
    assert_same_text(&rig, ((throng_text){"A 日本。한국", .font = both, .wrap_width = 110}),
                     ((throng_text){"A 日\n本。한\n국", .font = both}));
    assert_int_equal(rig.stats.draw_calls, 1);
    assert_int_equal(throng_font_load(rig.context, latin,
                                      &(throng_font_options){.fallbacks = fallbacks, .fallback_count = 2})
                         .id,
                     0);
    assert_error(throng_last_error(rig.context), THRONG_ERROR_IO, "the fallback gone.ttf");
    const throng_font_options confined = {
        .fallbacks = fallbacks, .fallback_count = 1, .files = &(throng_files){is_latin}};
    assert_int_equal(throng_font_load(rig.context, latin, &confined).id, 0);
    assert_error(throng_last_error(rig.context), THRONG_ERROR_IO, "the fallback");
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_atlas_grows_and_keeps_its_glyphs),
        cmocka_unit_test(a_full_atlas_starts_again),
        cmocka_unit_test(glyphs_follow_the_fonts_tables),
        cmocka_unit_test(japanese_and_korean_come_from_a_fallback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
