// A small clear target to draw lines on.
#ifndef TEST_LINES_SHEET_H
#define TEST_LINES_SHEET_H

#include <throng/lines.h>

#include "support/gpu.h"

enum {
    SIDE = 64
};

typedef struct sheet {
    throng_context *context;
    throng_target target;
    throng_color pixels[SIDE][SIDE];
} sheet;

// One context serves a whole group of tests, as their state.
int sheet_open(void **state);
int sheet_close(void **state);

// Restores the default canvas, and clears.
sheet *sheet_begin(void **state);

// Reads what was drawn into `pixels`, and clears.
void sheet_read(sheet *page);

// The sum of the pixels' alpha, from 0 to 1 each.
double sheet_ink(const sheet *page);

// Reads what was drawn, which must be `expected` to within `tolerance` in each channel.
void sheet_expect(sheet *page, const sheet *expected, int tolerance);

#endif
