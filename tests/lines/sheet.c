#include "sheet.h"

int sheet_open(void **state) {
    sheet *page = calloc(1, sizeof *page);
    require(page);
    page->context = test_context();
    page->target = test_target(page->context, SIDE, SIDE);
    *state = page;
    return 0;
}

int sheet_close(void **state) {
    sheet *page = *state;
    test_context_destroy(page->context);
    free(page);
    return 0;
}

static void clear(const sheet *page) {
    assert_ok(throng_target_use(page->context, page->target, NULL));
    assert_ok(throng_clear(page->context, (throng_color){0}));
}

sheet *sheet_begin(void **state) {
    sheet *page = *state;
    assert_ok(throng_canvas_set(page->context, NULL));
    clear(page);
    return page;
}

void sheet_read(sheet *page) {
    throng_color *pixels = test_read(page->context, page->target);
    memcpy(page->pixels, pixels, sizeof page->pixels);
    free(pixels);
    assert_int_equal(test_take_validation_messages(), 0);
    clear(page);
}

double sheet_ink(const sheet *page) {
    double ink = 0;
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            ink += page->pixels[y][x].a / 255.0;
    return ink;
}

void sheet_expect(sheet *page, const sheet *expected, int tolerance) {
    assert_true(sheet_ink(expected) > 1);
    sheet_read(page);
    for (int i = 0; i < SIDE * SIDE; i++) {
        const throng_color wanted = expected->pixels[i / SIDE][i % SIDE],
                           got = page->pixels[i / SIDE][i % SIDE];
        if (abs(got.a - wanted.a) > tolerance)
            fail_msg("alpha at %d, %d is %d, not %d", i % SIDE, i / SIDE, got.a, wanted.a);
        if (wanted.a > 100)
            assert_color(got, wanted.r, wanted.g, wanted.b, wanted.a, tolerance);
    }
}
