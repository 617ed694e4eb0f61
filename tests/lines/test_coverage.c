// Half-transparent strokes against the reference, so that a pixel drawn twice shows as well as one left out.
#include "reference.h"

static const throng_color HALF = {255, 255, 255, 128};
static const float PI = 3.14159265F;

// Where edges meet within a pixel, coverage is an estimate.
static const double AT_CORNERS = 0.3;

static void compare(sheet *page, const throng_polyline *line, const throng_line_style *style,
                    double tolerance) {
    static float expected[SIDE][SIDE];
    reference_stroke(line, style, expected);
    sheet_read(page);
    double error = 0, edge_pixels = 20;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const double got = page->pixels[y][x].a / 128.0, wanted = expected[y][x];
            if (fabs(got - wanted) > tolerance || got > 1.02)
                fail_msg("%d, %d has %.3f, not %.3f (width %g, cap %d, join %d)", x, y, got, wanted,
                         (double)style->width, style->cap, style->join);
            error += fabs(got - wanted);
            edge_pixels += wanted > 0 && wanted < 1;
        }
    assert_near(error / edge_pixels, 0, 0.03);
}

static void check(sheet *page, const throng_polyline *line, const throng_line_style *style) {
    assert_ok(throng_line_polyline(page->context, line, style));
    compare(page, line, style, AT_CORNERS);
}

static void straight_edges_have_their_exact_area(void **state) {
    sheet *page = sheet_begin(state);
    for (int i = 0; i <= 8; i++) {
        const float x = 100 * cosf(PI * (float)i / 8), y = 100 * sinf(PI * (float)i / 8);
        const float ends[][2] = {{31.25F - x, 32.5F - y}, {31.25F + x, 32.5F + y}};
        const throng_line_style style = {HALF, 1 + 0.5F * (float)i};
        assert_ok(throng_line(page->context, ends[0], ends[1], &style));
        compare(page, &(throng_polyline){2, {ends}}, &style, 0.05);
    }
}

static void caps_match(void **state) {
    sheet *page = sheet_begin(state);
    uint64_t seed = 1;
    for (int i = 0; i < 9; i++) {
        float ends[4];
        for (int k = 0; k < 4; k++)
            ends[k] = test_uniform(&seed, 10, 54);
        const throng_line_style style = {HALF, test_uniform(&seed, 1, 14), .cap = (throng_line_cap)(i % 3)};
        assert_ok(throng_line(page->context, ends, ends + 2, &style));
        compare(page, &(throng_polyline){2, {ends}}, &style, 0.2);
    }
}

static void joins_match_up_to_a_full_reversal(void **state) {
    sheet *page = sheet_begin(state);
    const float degrees[] = {0, 1, -45, 90, 135, -150, 153, 175, -179, 179.99F, 180};
    for (size_t i = 0; i < sizeof degrees / sizeof *degrees; i++)
        for (size_t join = 0; join < 3; join++) {
            const float turn = degrees[i] * PI / 180;
            const float points[][2] = {{7, 32}, {36.5F, 32}, {36.5F + 20 * cosf(turn), 32 + 20 * sinf(turn)}};
            check(page, &(throng_polyline){3, {points}},
                  &(throng_line_style){HALF, 9, .cap = (throng_line_cap)((i + join) % 3),
                                       .join = (throng_line_join)join});
        }
}

static void the_miter_limit_is_the_callers(void **state) {
    sheet *page = sheet_begin(state);
    const float points[][2] = {{4, 26}, {34, 32}, {4, 38}};
    check(page, &(throng_polyline){3, {points}}, &(throng_line_style){HALF, 6, .miter_limit = 5.2F});
    assert_int_equal(page->pixels[32][42].a, 128);
    check(page, &(throng_polyline){3, {points}}, &(throng_line_style){HALF, 6, .miter_limit = 5});
    assert_int_equal(page->pixels[32][42].a, 0);
}

static void closed_outlines_have_no_darker_joints(void **state) {
    sheet *page = sheet_begin(state);
    uint64_t seed = 2;
    for (int round = 0; round < 12; round++) {
        float points[5][2];
        for (int i = 0; i < 5; i++) {
            const float angle = 2 * PI * ((float)i + test_uniform(&seed, 0, 0.3F)) / 5,
                        radius = test_uniform(&seed, 17, 26);
            points[i][0] = roundf(32 + radius * cosf(angle));
            points[i][1] = roundf(32 + radius * sinf(angle));
        }
        check(page, &(throng_polyline){5, {points}, .closed = true},
              &(throng_line_style){HALF, 1 + floorf(0.75F * (float)round),
                                   .join = (throng_line_join)(round % 3)});
    }
    const float square[][2] = {{10, 10}, {50, 10}, {50, 50}, {10, 50}};
    assert_ok(throng_line_rect(page->context, square[0], square[2], &(throng_line_style){HALF, 8}));
    compare(page, &(throng_polyline){4, {square}, .closed = true}, &(throng_line_style){HALF, 8}, 0.01);
}

// More points than are written in one piece, and far closer together than the line is wide.
static void dense_curves_are_even(void **state) {
    sheet *page = sheet_begin(state);
    enum {
        COUNT = 1200
    };
    static float points[COUNT][2];
    for (int i = 0; i < COUNT; i++) {
        points[i][0] = (float)(32 + 20 * cos(2.0 * PI * i / COUNT));
        points[i][1] = (float)(32 + 20 * sin(2.0 * PI * i / COUNT));
    }
    const throng_polyline ring = {COUNT, {points}, .closed = true};
    const throng_line_style style = {HALF, 12};
    assert_ok(throng_line_polyline(page->context, &ring, &style));
    compare(page, &ring, &style, 0.06);
    assert_ok(throng_line_circle(page->context, (float[]){32, 32}, 20, &style));
    compare(page, &ring, &style, 0.1);
}

// Segments shorter than the width overlap more than their neighbours, so only holes and spikes are looked
// for.
static void scribbles_have_no_holes(void **state) {
    sheet *page = sheet_begin(state);
    static float expected[SIDE][SIDE];
    uint64_t seed = 4;
    for (int round = 0; round < 12; round++) {
        float points[20][2] = {{32, 32}};
        const float stride = 1 + (float)round;
        for (int i = 1; i < 20; i++)
            for (int axis = 0; axis < 2; axis++)
                points[i][axis] = points[i - 1][axis] + test_uniform(&seed, -stride, stride);
        const throng_polyline line = {20, {points}};
        const throng_line_style style = {
            {255, 255, 255, 255}, 9, .cap = THRONG_CAP_ROUND, .join = THRONG_JOIN_ROUND};
        assert_ok(throng_line_polyline(page->context, &line, &style));
        sheet_read(page);
        reference_stroke(&line, &style, expected);
        for (int i = 0; i < SIDE * SIDE; i++) {
            const int x = i % SIDE, y = i / SIDE;
            const double wanted = expected[y][x], got = page->pixels[y][x].a / 255.0;
            if (got < wanted - AT_CORNERS || (wanted == 0 && got > AT_CORNERS))
                fail_msg("round %d: %d, %d has %.3f, not %.3f", round, x, y, got, wanted);
        }
    }
}

static void thin_lines_fade_without_gaps(void **state) {
    sheet *page = sheet_begin(state);
    for (int i = 0; i < 6; i++) {
        const float width = i % 2 ? 0.1F : 0.4F, slope = 0.2F * (float)i;
        assert_ok(throng_line(page->context, (float[]){0, 1.3F}, (float[]){100, 1.3F + 100 * slope},
                              &(throng_line_style){{255, 255, 255, 255}, width}));
        sheet_read(page);
        for (int x = 2; x < 58; x++) {
            double ink = 0;
            for (int y = 0; y < SIDE; y++)
                ink += page->pixels[y][x].a / 255.0;
            assert_near(ink, width * hypotf(1, slope), 0.01);
        }
    }
}

static void several_samples_change_nothing(void **state) {
    sheet *page = sheet_begin(state);
    const throng_target single = page->target;
    page->target = throng_target_create(page->context, &(throng_target_desc){SIDE, SIDE, 4});
    sheet_begin(state);
    const float points[][2] = {{8, 10}, {50, 20}, {20, 35}, {52, 54}};
    for (int join = 0; join < 3; join++)
        check(page, &(throng_polyline){4, {points}},
              &(throng_line_style){HALF, 7, .join = (throng_line_join)join});
    page->target = single;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(straight_edges_have_their_exact_area),
        cmocka_unit_test(caps_match),
        cmocka_unit_test(joins_match_up_to_a_full_reversal),
        cmocka_unit_test(the_miter_limit_is_the_callers),
        cmocka_unit_test(closed_outlines_have_no_darker_joints),
        cmocka_unit_test(dense_curves_are_even),
        cmocka_unit_test(scribbles_have_no_holes),
        cmocka_unit_test(thin_lines_fade_without_gaps),
        // The last closes the context, since a group's teardown cannot fail the program.
        cmocka_unit_test_teardown(several_samples_change_nothing, sheet_close),
    };
    return cmocka_run_group_tests(tests, sheet_open, NULL);
}
