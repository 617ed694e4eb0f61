// Separate segments, one at a time or in bulk.
#include "base/stream.h"
#include "draw/lines/pen.h"

static inline trg_line_item make_segment(const float *from, const float *to, bool has_z, throng_color color,
                                         uint32_t width_and_style) {
    return (trg_line_item){
        .position = {from[0], from[1], has_z ? from[2] : 0},
        .color = color,
        .to = {to[0], to[1], has_z ? to[2] : 0},
        .width_and_style = width_and_style,
    };
}

static inline throng_result draw_one(throng_context *context, const float *from, const float *to, bool has_z,
                                     const throng_line_style *style) {
    trg_pen pen;
    TRG_TRY(trg_pen_take(context, style, &pen));
    if (!trg_line_is_point(from, has_z) || !trg_line_is_point(to, has_z))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "an end of a line is missing or not finite");
    TRG_TRY(trg_pen_reserve(&pen, 1));
    *(trg_line_item *)pen.run->next =
        make_segment(from, to, has_z, pen.color, trg_line_width(pen.width, pen.bits));
    pen.run->next += sizeof(trg_line_item);
    return THRONG_OK;
}

throng_result throng_line(throng_context *context, const float from[2], const float to[2],
                          const throng_line_style *style) {
    return draw_one(context, from, to, false, style);
}

throng_result throng_line_3d(throng_context *context, const float from[3], const float to[3],
                             const throng_line_style *style) {
    return draw_one(context, from, to, true, style);
}

typedef struct cursor {
    const char *at;
    size_t stride;
} cursor;

static cursor cursor_at(throng_array array, size_t index, size_t size) {
    return (cursor){trg_element(array, index, size), array.stride ? array.stride : size};
}

// An absent array repeats `fallback`.
static cursor cursor_or(throng_array array, size_t index, size_t size, const void *fallback) {
    return array.data ? cursor_at(array, index, size) : (cursor){fallback, 0};
}

static void write_segments(const trg_pen *pen, const throng_segments *segments, size_t first, size_t count) {
    enum {
        STAGED = 16,
        AHEAD = 2048
    };
    const bool has_z = segments->has_z;
    const uint32_t bits = pen->bits;
    const size_t point_bytes = (has_z ? 3 : 2) * sizeof(float);
    const cursor from = cursor_at(segments->from, first, point_bytes),
                 to = cursor_at(segments->to, first, point_bytes),
                 color = cursor_or(segments->colors, first, sizeof(throng_color), &pen->color),
                 width = cursor_or(segments->widths, first, sizeof(float), &pen->width);
    trg_line_item *out = (trg_line_item *)pen->run->next;
    // Staged, so that the wide loads of the copy do not wait on the narrow stores just before them.
    trg_line_item staged[STAGED];
    for (size_t done = 0; done < count; done += STAGED) {
        const size_t some = TRG_MIN(count - done, STAGED);
        for (size_t i = done; i < done + some; i++) {
            TRG_PREFETCH_PAST(from.at + i * from.stride, AHEAD);
            staged[i - done] = make_segment(
                (const float *)(from.at + i * from.stride), (const float *)(to.at + i * to.stride), has_z,
                *(const throng_color *)(color.at + i * color.stride),
                trg_line_width(*(const float *)(width.at + i * width.stride), bits));
        }
        trg_stream_aligned(out + done, staged, some * sizeof *staged);
    }
    trg_stream_end();
    pen->run->next += count * sizeof *out;
}

throng_result throng_line_segments(throng_context *context, const throng_segments *segments,
                                   const throng_line_style *style) {
    trg_pen pen;
    TRG_TRY(trg_pen_take(context, style, &pen));
    if (!segments || (segments->count && (!segments->from.data || !segments->to.data)))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "line segments need both `from` and `to`");
    if ((segments->from.stride | segments->to.stride | segments->widths.stride) % sizeof(float))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "a stride of the line segments is not a multiple of 4");
    for (size_t first = 0; first < segments->count; first += TRG_LINE_MOST_ITEMS) {
        const size_t count = TRG_MIN(segments->count - first, TRG_LINE_MOST_ITEMS);
        TRG_TRY(trg_pen_reserve(&pen, count));
        write_segments(&pen, segments, first, count);
    }
    return THRONG_OK;
}
