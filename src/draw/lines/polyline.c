// A polyline is an item for each point. A segment reads four in a row, so a piece of a line that is written
// by itself has, at each end, points that only tell of their neighbours.
#include "base/stream.h"
#include "draw/lines/pen.h"

enum {
    PIECE_ITEMS = 512,
    OVERLAP = 3,
};

// Miters of sharper turns than this allows cannot be told apart in floats.
static const float MOST_MITER = 1000;

typedef struct tracer {
    trg_pen pen;
    const throng_polyline *line;
    float miter_limit;
    double u, u_per_unit;
    size_t count;
    trg_line_item items[PIECE_ITEMS];
} tracer;

static const float *point_at(const throng_polyline *line, size_t index) {
    return trg_element(line->points, index, (line->has_z ? 3 : 2) * sizeof(float));
}

static float width_at(const throng_polyline *line, size_t index) {
    return *(const float *)trg_element(line->widths, index, sizeof(float));
}

static double distance(const throng_polyline *line, size_t from, size_t to) {
    const float *a = point_at(line, from), *b = point_at(line, to);
    const double x = (double)b[0] - a[0], y = (double)b[1] - a[1], z = line->has_z ? (double)b[2] - a[2] : 0;
    return sqrt(x * x + y * y + z * z);
}

// Points a rounding error apart count as one, since the direction between them means nothing.
static inline bool coincide(const throng_polyline *line, size_t first, size_t second) {
    const float *a = point_at(line, first), *b = point_at(line, second);
    const float a_z = line->has_z ? a[2] : 0, b_z = line->has_z ? b[2] : 0;
    return fabsf(a[0] - b[0]) + fabsf(a[1] - b[1]) + fabsf(a_z - b_z) <=
           fabsf(a[0]) * FLT_EPSILON + fabsf(a[1]) * FLT_EPSILON + fabsf(a_z) * FLT_EPSILON;
}

// The next point that is somewhere else, or `end`.
static inline size_t next_point(const throng_polyline *line, size_t index, size_t end) {
    size_t next = index + 1;
    while (next < end && coincide(line, index, next))
        next++;
    return next;
}

static throng_result check_line(throng_context *context, const throng_polyline *line) {
    if (!line || (line->count && !line->points.data))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "a polyline needs `points`");
    if ((line->points.stride | line->widths.stride) % sizeof(float))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "a stride of the polyline is not a multiple of 4");
    for (size_t i = 0; i < line->count; i++) {
        if (!trg_line_is_point(point_at(line, i), line->has_z))
            return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "point %zu of a polyline is not finite", i);
        if (line->widths.data && !trg_line_is_size(width_at(line, i)))
            return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                              "width %zu of a polyline is %g, not finite and 0 or more", i,
                              (double)width_at(line, i));
    }
    return THRONG_OK;
}

// Writes the items gathered, of which the last `idle` draw nothing.
static throng_result write_piece(tracer *trace, size_t idle) {
    TRG_TRY(trg_pen_reserve(&trace->pen, trace->count));
    trg_line_item *out = (trg_line_item *)trace->pen.run->next;
    trg_stream_copy(out, trace->items, (trace->count - idle) * sizeof *out);
    for (size_t i = trace->count - idle; i < trace->count; i++) {
        trg_line_item item = trace->items[i];
        item.width_and_style &= ~TRG_LINE_DRAWS;
        out[i] = item;
    }
    trace->pen.run->next += trace->count * sizeof *out;
    return THRONG_OK;
}

static inline throng_result add_point(tracer *trace, size_t index, uint32_t role) {
    if (trace->count == PIECE_ITEMS) {
        TRG_TRY(write_piece(trace, OVERLAP - 1));
        memcpy(trace->items, trace->items + PIECE_ITEMS - OVERLAP, OVERLAP * sizeof *trace->items);
        trace->items[0].width_and_style &= ~TRG_LINE_DRAWS;
        trace->count = OVERLAP;
    }
    const throng_polyline *line = trace->line;
    const float *point = point_at(line, index);
    trace->items[trace->count++] = (trg_line_item){
        .position = {point[0], point[1], line->has_z ? point[2] : 0},
        .color = line->colors.data
                     ? *(const throng_color *)trg_element(line->colors, index, sizeof(throng_color))
                     : trace->pen.color,
        .point = {(float)trace->u, trace->miter_limit},
        .width_and_style = trg_line_width(line->widths.data ? width_at(line, index) : trace->pen.width,
                                          trace->pen.bits | TRG_LINE_POINT | role),
    };
    return THRONG_OK;
}

static void plan_texture(tracer *trace) {
    const throng_polyline *line = trace->line;
    const throng_line_style *style = trace->pen.style;
    double length = style->texture_length;
    if (!style->texture.id)
        trace->pen.fill = TRG_FILL_PLAIN;
    else if (length > 0)
        trace->pen.fill = TRG_FILL_REPEATING;
    trace->u = length > 0 ? fmodf(style->texture_offset, 1) : 0;
    if (length == 0 && (style->texture.id || trg_canvas_of(trace->pen.context)->shading))
        for (size_t i = line->closed ? 0 : 1; i < line->count; i++)
            length += distance(line, i ? i - 1 : line->count - 1, i);
    trace->u_per_unit = length > 0 ? 1 / length : 0;
}

// Adds each point before `end` that a segment leaves for another, and gives the one that is left.
static throng_result add_segments(tracer *trace, size_t end, uint32_t first_role, size_t *last) {
    size_t at = 0;
    for (size_t next = next_point(trace->line, 0, end); next < end; next = next_point(trace->line, at, end)) {
        TRG_TRY(add_point(trace, at, TRG_LINE_DRAWS | (at ? 0 : first_role)));
        if (trace->u_per_unit > 0)
            trace->u += distance(trace->line, at, next) * trace->u_per_unit;
        at = next;
    }
    *last = at;
    return THRONG_OK;
}

static throng_result trace_open(tracer *trace) {
    size_t last;
    TRG_TRY(add_segments(trace, trace->line->count, TRG_LINE_END, &last));
    if (last == 0)
        TRG_TRY(add_point(trace, 0, TRG_LINE_DRAWS | TRG_LINE_END));
    return add_point(trace, last, TRG_LINE_END);
}

static throng_result trace_closed(tracer *trace) {
    const throng_polyline *line = trace->line;
    size_t end = line->count, last = 0;
    while (end > 1 && coincide(line, 0, end - 1))
        end--;
    if (end == 1)
        return trace_open(trace);
    for (size_t at = 0; at < end; at = next_point(line, at, end))
        last = at;
    TRG_TRY(add_point(trace, last, 0));
    TRG_TRY(add_segments(trace, end, 0, &last));
    TRG_TRY(add_point(trace, last, TRG_LINE_DRAWS));
    trace->u += distance(line, last, 0) * trace->u_per_unit;
    TRG_TRY(add_point(trace, 0, 0));
    return add_point(trace, next_point(line, 0, end), 0);
}

throng_result throng_line_polyline(throng_context *context, const throng_polyline *polyline,
                                   const throng_line_style *style) {
    tracer trace;
    TRG_TRY(trg_pen_take(context, style, &trace.pen));
    TRG_TRY(check_line(context, polyline));
    if (polyline->count == 0)
        return THRONG_OK;
    const float limit = trace.pen.style->miter_limit;
    trace.line = polyline;
    trace.miter_limit = limit > 0 ? TRG_MIN(limit, MOST_MITER) : 4;
    trace.count = 0;
    plan_texture(&trace);
    TRG_TRY(polyline->closed ? trace_closed(&trace) : trace_open(&trace));
    return write_piece(&trace, 0);
}
