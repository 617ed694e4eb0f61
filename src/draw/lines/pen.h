// A checked style, and the runs that lines are written to.
#ifndef TRG_DRAW_LINES_PEN_H
#define TRG_DRAW_LINES_PEN_H

#include <float.h>
#include <math.h>
#include <string.h>
#include <throng/lines.h>

#include "draw/canvas.h"
#include "draw/lines/lines_shared.h"

// A whole segment, or a point of a polyline.
typedef struct trg_line_item {
    float position[3];
    throng_color color;
    union {
        float to[3];
        struct {
            float u, miter_limit;
        } point;
    };
    uint32_t width_and_style;
} trg_line_item;

typedef enum trg_line_fill {
    TRG_FILL_PLAIN,
    TRG_FILL_STRETCHED,
    TRG_FILL_REPEATING,
} trg_line_fill;

typedef struct trg_pen {
    throng_context *context;
    trg_run *run;
    const throng_line_style *style;
    float width;   // with its default
    uint32_t bits; // for trg_line_width
    trg_line_fill fill;
} trg_pen;

throng_result trg_pen_take(throng_context *context, const throng_line_style *style, trg_pen *pen);

// Leaves the pen's run open with room for `count` items, at most TRG_LINE_MOST_ITEMS.
throng_result trg_pen_reserve(const trg_pen *pen, size_t count);

enum {
    TRG_LINE_MOST_ITEMS = 1 << 20
};

static inline uint32_t trg_line_width(float width, uint32_t style_bits) {
    uint32_t bits;
    memcpy(&bits, &width, sizeof bits);
    return (bits & ~TRG_LINE_STYLE_BITS) | style_bits;
}

static inline bool trg_line_is_size(float value) {
    return value >= 0 && value <= FLT_MAX;
}

static inline bool trg_line_is_point(const float *point, bool has_z) {
    return point && isfinite(point[0]) && isfinite(point[1]) && (!has_z || isfinite(point[2]));
}

#endif
