#include "draw/lines/pen.h"

extern const throng_shader_stage trg_lines_vert, trg_lines_frag;

static const trg_program program = {
    .name = "lines",
    .vertex = &trg_lines_vert,
    .fragment = &trg_lines_frag,
    .constant_count = 2,
    .storage_count = 1,
    .texture_count = 1,
};

static throng_result draw_items(throng_context *context, trg_span items, uint32_t count, trg_texture *texture,
                                trg_line_fill fill) {
    trg_canvas_view view;
    TRG_TRY(trg_canvas_view_now(context, &view));
    trg_draw draw = {.program = &program, .bindings.storage[0] = items};
    const uint32_t texel = trg_canvas_texture(trg_canvas_of(context), texture, 0, &draw.bindings);
    draw.bindings.samplers[0].wrap_u = fill == TRG_FILL_REPEATING ? THRONG_WRAP_REPEAT : THRONG_WRAP_CLAMP;
    const trg_line_constants constants = {{count, fill != TRG_FILL_PLAIN, texel, view.target.samples}};
    TRG_TRY(
        trg_ring_push(context, TRG_USE_CONSTANT, &constants, sizeof constants, &draw.bindings.constants[1]));
    TRG_TRY(trg_canvas_quads(context, count, &draw));
    return trg_canvas_draw(context, &view, TRG_FAMILY_LINES, &draw, NULL);
}

static throng_result draw_plain(throng_context *context, trg_span items, uint32_t count,
                                trg_texture *texture) {
    return draw_items(context, items, count, texture, TRG_FILL_PLAIN);
}

static throng_result draw_stretched(throng_context *context, trg_span items, uint32_t count,
                                    trg_texture *texture) {
    return draw_items(context, items, count, texture, TRG_FILL_STRETCHED);
}

static throng_result draw_repeating(throng_context *context, trg_span items, uint32_t count,
                                    trg_texture *texture) {
    return draw_items(context, items, count, texture, TRG_FILL_REPEATING);
}

// By trg_line_fill.
static const trg_run_kind kinds[] = {{sizeof(trg_line_item), draw_plain},
                                     {sizeof(trg_line_item), draw_stretched},
                                     {sizeof(trg_line_item), draw_repeating}};

static throng_result check_style(throng_context *context, const throng_line_style *style) {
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

throng_result trg_pen_take(throng_context *context, const throng_line_style *style, trg_pen *pen) {
    static const throng_line_style plain = {.color = {255, 255, 255, 255}};
    trg_canvas *canvas = trg_canvas_of(context);
    if (!canvas)
        return context ? THRONG_ERROR_OUT_OF_MEMORY : THRONG_ERROR_ARGUMENT;
    style = style ? style : &plain;
    TRG_TRY(check_style(context, style));
    *pen = (trg_pen){
        .context = context,
        .run = &canvas->run,
        .style = style,
        .fill = style->texture.id ? TRG_FILL_STRETCHED : TRG_FILL_PLAIN,
        .width = style->width > 0 ? style->width : 1,
        .bits = (uint32_t)style->cap | (uint32_t)style->join << TRG_LINE_JOIN_SHIFT |
                (style->world_width ? TRG_LINE_WORLD_WIDTH : 0),
    };
    return THRONG_OK;
}

throng_result trg_pen_reserve(const trg_pen *pen, size_t count) {
    const throng_texture handle = pen->style->texture;
    const trg_run_kind *kind = &kinds[pen->fill];
    if (trg_run_has_room(pen->run, kind, handle.id) &&
        (size_t)(pen->run->end - pen->run->next) >= count * sizeof(trg_line_item))
        return THRONG_OK;
    trg_texture *texture;
    TRG_TRY(trg_texture_acquire(pen->context, handle, &texture));
    const throng_result result = trg_run_open(pen->context, kind, handle.id, texture, count);
    trg_texture_release(pen->context, texture);
    return result;
}
