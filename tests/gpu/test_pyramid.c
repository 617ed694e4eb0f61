// The depth pyramid against depths that the CPU paints.
#include "gpu/pyramid.h"
#include "programs.h"

enum {
    QUESTIONS = 300
};

typedef pixel_box box;

typedef struct picture {
    throng_context *context;
    int32_t width, height;
    float *depths; // the farthest of each pixel
    uint32_t seed;
} picture;

static int32_t below(picture *of, int32_t limit) {
    of->seed = of->seed * 1664525U + 1013904223U;
    return (int32_t)(of->seed >> 8) % limit;
}

static picture open_picture(throng_context *context, throng_rect viewport, uint32_t samples) {
    const throng_target target = throng_target_create(
        context, &(throng_target_desc){viewport.width + 2 * viewport.x, viewport.height + 3 * viewport.y,
                                       .samples = samples});
    assert_ok(throng_target_use(context, target, &viewport));
    float *depths = calloc((size_t)viewport.width * viewport.height, sizeof *depths);
    require(depths);
    return (picture){context, (int32_t)viewport.width, (int32_t)viewport.height, depths, 1};
}

// Covers the box but for a part of its first and last columns.
static void paint_inset(picture *on, box area, float left, float right, float depth) {
    const float across = 2 / (float)on->width, down = 2 / (float)on->height;
    const quad drawn = {{((float)area.left + left) * across - 1, 1 - (float)(area.bottom + 1) * down,
                         ((float)area.right + 1 - right) * across - 1, 1 - (float)area.top * down},
                        .depth = depth};
    assert_ok(draw_quads(on->context, &drawn, 1, (trg_draw_state){.depth_write = true}));
    for (int32_t y = area.top; y <= area.bottom; y++)
        for (int32_t x = area.left; x <= area.right; x++)
            on->depths[y * on->width + x] = depth;
}

static void paint(picture *on, box area, float depth) {
    paint_inset(on, area, 0, 0, depth);
}

static box any_box(picture *in) {
    const int32_t x = below(in, in->width), y = below(in, in->height), most = 2 << below(in, 11);
    const int32_t right = x + below(in, most), bottom = y + below(in, most);
    return (box){x, y, TRG_MIN(right, in->width - 1), TRG_MIN(bottom, in->height - 1)};
}

static float farthest_around(const picture *in, box area, int32_t margin) {
    float farthest = 1;
    for (int32_t y = TRG_MAX(area.top - margin, 0); y <= TRG_MIN(area.bottom + margin, in->height - 1); y++)
        for (int32_t x = TRG_MAX(area.left - margin, 0); x <= TRG_MIN(area.right + margin, in->width - 1);
             x++)
            farthest = TRG_MIN(farthest, in->depths[y * in->width + x]);
    return farthest;
}

// No answer is too near, and none reaches further than two thirds of the box's size past it.
static void check(const picture *in, const box *boxes, uint32_t count) {
    const trg_span span = new_words(in->context, count);
    ask_farthest(in->context, boxes, count, span);
    uint32_t *answers = read_words(in->context, span);
    for (uint32_t i = 0; i < count; i++) {
        const box area = boxes[i];
        float answer = 0;
        memcpy(&answer, &answers[i], sizeof answer);
        const int32_t size = TRG_MAX(area.right - area.left, area.bottom - area.top) + 1;
        const float most = farthest_around(in, area, 0), least = farthest_around(in, area, size * 2 / 3 + 1);
        if (answer > most + 1e-6F || answer < least - 1e-6F)
            fail_msg("%d,%d to %d,%d of %dx%d gave %g, not %g to %g", area.left, area.top, area.right,
                     area.bottom, in->width, in->height, (double)answer, (double)least, (double)most);
    }
    free(answers);
}

static void answers_are_safe_and_tight_in_any_viewport(void **state) {
    (void)state;
    throng_context *context = test_context();
    const throng_rect viewports[] = {{0, 0, 1, 1},     {0, 0, 64, 64}, {5, 3, 131, 67},
                                     {0, 0, 2100, 19}, {1, 2, 3, 700}, {0, 0, 321, 259}};
    for (uint32_t i = 0; i < 2 * TRG_COUNT(viewports); i++) {
        picture in = open_picture(context, viewports[i / 2], i % 2 ? 4 : 1);
        box boxes[QUESTIONS] = {{0, 0, in.width - 1, in.height - 1}};
        check(&in, boxes, 1);
        paint(&in, boxes[0], 0.5F);
        check(&in, boxes, 1);
        for (int k = 0; k < 30; k++)
            paint(&in, any_box(&in), (float)(1 + below(&in, 255)) / 256);
        for (int k = 1; k < QUESTIONS; k++)
            boxes[k] = any_box(&in);
        check(&in, boxes, QUESTIONS);
        free(in.depths);
    }
    test_context_destroy(context);
}

static void the_last_row_and_column_of_an_odd_size_count(void **state) {
    (void)state;
    throng_context *context = test_context();
    picture in = open_picture(context, (throng_rect){0, 0, 1023, 577}, 1);
    paint(&in, (box){0, 0, 1021, 575}, 0.75F);
    box boxes[40];
    for (int32_t i = 0; i < 20; i++) {
        const int32_t size = (1 << i / 2) - i % 2;
        boxes[i] = (box){1022 - size, 0, 1022, size};
        boxes[20 + i] = (box){0, 576 - size, size, 576};
    }
    check(&in, boxes, TRG_COUNT(boxes));
    free(in.depths);
    test_context_destroy(context);
}

// Each quarter of a pixel's width holds one of its four samples.
static void every_sample_counts(void **state) {
    (void)state;
    throng_context *context = test_context();
    picture in = open_picture(context, (throng_rect){0, 0, 32, 8}, 4);
    paint(&in, (box){0, 0, 31, 7}, 0.75F);
    box boxes[4];
    for (int32_t i = 0; i < 4; i++) {
        boxes[i] = (box){8 * i, 4, 8 * i, 4};
        paint_inset(&in, boxes[i], (float)i / 4, (float)(3 - i) / 4, 0.25F);
    }
    check(&in, boxes, 4);
    free(in.depths);
    test_context_destroy(context);
}

static void there_is_no_pyramid_without_a_target(void **state) {
    (void)state;
    throng_context *context = test_context();
    trg_span pyramid;
    assert_false(trg_depth_is_readable(context));
    assert_int_equal(trg_depth_pyramid(context, &pyramid), THRONG_ERROR_UNSUPPORTED);
    test_context_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_are_safe_and_tight_in_any_viewport),
        cmocka_unit_test(the_last_row_and_column_of_an_odd_size_count),
        cmocka_unit_test(every_sample_counts),
        cmocka_unit_test(there_is_no_pyramid_without_a_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
