// A checked style, and the runs that lines are written to.
#ifndef TRG_DRAW_LINES_PEN_H
#define TRG_DRAW_LINES_PEN_H

#include <float.h>
#include <math.h>
#include <string.h>
#include <throng/lines.h>

#include "draw/canvas.h"
#include "draw/color.h"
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
    TRG_FILL_PLAIN_SEGMENTS, // no polylines, so a lighter program serves
} trg_line_fill;

typedef struct trg_pen {
    throng_context *context;
    trg_run *run;
    const throng_line_style *style;
    throng_color color; // with its default
    float width;        // likewise
    uint32_t bits;      // for trg_line_width
    trg_line_fill fill;
} trg_pen;

// By trg_line_fill.
extern const trg_run_kind trg_line_kinds[];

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

static inline throng_result trg_pen_check_style(throng_context *context, const throng_line_style *style) {
    if (!trg_line_is_size(style->width))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "a line's width is %g, not finite and 0 or more",
                          (double)style->width);
    if ((unsigned)style->cap > THRONG_CAP_ROUND || (unsigned)style->join > THRONG_JOIN_ROUND)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "a line's cap is %d and its join %d; each must be 0 to 2", (int)style->cap,
                          (int)style->join);
    if (style->miter_limit != 0 && !(style->miter_limit >= 1))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "a line's miter_limit is %g, not 1 or more",
                          (double)style->miter_limit);
    if (!trg_line_is_size(style->texture_length) || !isfinite(style->texture_offset))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "a line's texture_length is %g and its texture_offset %g; both must be finite, and "
                          "the length 0 or more",
                          (double)style->texture_length, (double)style->texture_offset);
    return THRONG_OK;
}

static inline throng_result trg_pen_take(throng_context *context, const throng_line_style *style,
                                         trg_pen *pen) {
    static const throng_line_style plain = {0};
    trg_canvas *canvas = trg_canvas_of(context);
    if (!canvas)
        return trg_no_canvas(context);
    style = style ? style : &plain;
    TRG_TRY(trg_pen_check_style(context, style));
    *pen = (trg_pen){
        .context = context,
        .run = &canvas->run,
        .style = style,
        .fill = style->texture.id ? TRG_FILL_STRETCHED : TRG_FILL_PLAIN_SEGMENTS,
        .color = trg_color_or_white(style->color),
        .width = style->width > 0 ? style->width : 1,
        .bits = (uint32_t)style->cap | (uint32_t)style->join << TRG_LINE_JOIN_SHIFT |
                (style->world_width ? TRG_LINE_WORLD_WIDTH : 0),
    };
    return THRONG_OK;
}

// Leaves the pen's run open with room for `count` items, at most TRG_LINE_MOST_ITEMS. Plain segments and
// plain polylines share a run, which then has the polylines' kind.
static inline throng_result trg_pen_reserve(const trg_pen *pen, size_t count) {
    const trg_run_kind *plain = &trg_line_kinds[TRG_FILL_PLAIN];
    trg_run *run = pen->run;
    const bool joins_plain = pen->fill == TRG_FILL_PLAIN_SEGMENTS && run->kind == plain;
    const bool widens = pen->fill == TRG_FILL_PLAIN && run->kind == &trg_line_kinds[TRG_FILL_PLAIN_SEGMENTS];
    const trg_run_kind *kind = joins_plain || widens ? run->kind : &trg_line_kinds[pen->fill];
    if (!trg_run_has_room(run, kind, pen->style->texture.id, count * sizeof(trg_line_item)))
        return trg_run_open_plain(pen->context, &trg_line_kinds[pen->fill], pen->style->texture, count);
    if (widens)
        run->kind = plain;
    return THRONG_OK;
}

#endif
