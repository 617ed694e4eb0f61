#include "draw/lines/pen.h"

extern const throng_shader_stage trg_lines_vert, trg_lines_frag, trg_segments_vert, trg_segments_frag,
    trg_flat_segments_vert, trg_flat_segments_frag;

static const trg_program program = {
    .name = "lines",
    .vertex = &trg_lines_vert,
    .fragment = &trg_lines_frag,
    .constant_count = 2,
    .storage_count = 1,
    .texture_count = 1,
};

static const trg_program segments_program = {
    .name = "segments",
    .vertex = &trg_segments_vert,
    .fragment = &trg_segments_frag,
    .constant_count = 2,
    .storage_count = 1,
};

static const trg_program flat_segments_program = {
    .name = "flat segments",
    .vertex = &trg_flat_segments_vert,
    .fragment = &trg_flat_segments_frag,
    .constant_count = 2,
    .storage_count = 1,
};

static const trg_program *lightest_program(const trg_canvas *canvas, trg_line_fill fill) {
    if (fill != TRG_FILL_PLAIN_SEGMENTS || canvas->shading)
        return &program;
    return canvas->settings.space ? &segments_program : &flat_segments_program;
}

static throng_result draw_items(throng_context *context, trg_span items, uint32_t count, trg_texture *texture,
                                trg_line_fill fill) {
    trg_canvas_view view;
    TRG_TRY(trg_canvas_view_now(context, &view));
    const trg_canvas *canvas = trg_canvas_of(context);
    trg_draw draw = {.program = lightest_program(canvas, fill), .bindings.storage[0] = items};
    const uint32_t texel = trg_canvas_texture(canvas, texture, 0, &draw.bindings);
    draw.bindings.samplers[0].wrap_u = fill == TRG_FILL_REPEATING ? THRONG_WRAP_REPEAT : THRONG_WRAP_CLAMP;
    const trg_line_constants constants = {
        {count, fill == TRG_FILL_STRETCHED || fill == TRG_FILL_REPEATING, texel, view.target.samples}};
    TRG_TRY(
        trg_ring_push(context, TRG_USE_CONSTANT, &constants, sizeof constants, &draw.bindings.constants[1]));
    trg_canvas_count_quads(context, count);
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

static throng_result draw_plain_segments(throng_context *context, trg_span items, uint32_t count,
                                         trg_texture *texture) {
    return draw_items(context, items, count, texture, TRG_FILL_PLAIN_SEGMENTS);
}

const trg_run_kind trg_line_kinds[] = {
    {sizeof(trg_line_item), draw_plain},
    {sizeof(trg_line_item), draw_stretched},
    {sizeof(trg_line_item), draw_repeating},
    {sizeof(trg_line_item), draw_plain_segments},
};
