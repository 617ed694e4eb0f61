// Measures text, and writes its glyphs to the canvas's run.
#include <float.h>
#include <math.h>
#include <string.h>

#include "draw/angle.h"
#include "draw/canvas.h"
#include "draw/color.h"
#include "draw/text/font.h"
#include "draw/text/text_shared.h"

typedef struct text_head {
    float origin[3];
    uint32_t no_size;
    float scale, rotation;
    uint32_t color, form;
} text_head;

enum {
    HEAD_ITEMS = sizeof(text_head) / TRG_TEXT_ITEM_BYTES,
    GLYPHS_FOR_A_HEAD = TRG_GLYPH_HEAD_REACH - HEAD_ITEMS,
};

extern const throng_shader_stage trg_text_vert, trg_text_frag;

static throng_result draw_run(throng_context *context, trg_span items, uint32_t count, trg_texture *texture) {
    static const trg_program program = {
        "text", &trg_text_vert, &trg_text_frag, .constant_count = 2, .storage_count = 1, .texture_count = 1};
    trg_canvas_view view;
    TRG_TRY(trg_canvas_view_now(context, &view));
    trg_draw draw = {.program = &program, .bindings.storage[0] = items};
    const trg_uvec4 constants = {count};
    trg_recording_stats(context)->triangles += 2 * (uint64_t)count;
    TRG_TRY(trg_canvas_quads(context, count, &draw));
    TRG_TRY(
        trg_ring_push(context, TRG_USE_CONSTANT, constants, sizeof constants, &draw.bindings.constants[1]));
    trg_canvas_texture(trg_canvas_of(context), texture, 0, &draw.bindings);
    return trg_canvas_draw(context, &view, TRG_FAMILY_TEXT, &draw, NULL);
}

static const trg_run_kind text_run = {TRG_TEXT_ITEM_BYTES, draw_run};

// A text that is laid out. Lengths are in the font's pixels.
typedef struct typeset {
    trg_font *font;
    trg_text_layout *layout;
    float scale, line_step, box[2];
} typeset;

static bool is_within(float value, float low, float high) {
    return value >= low && value <= high;
}

// Halves go up. Without SSE 4.1, floorf is slow enough to count in a short text.
static float nearest_whole(float value) {
    if (value == 0)
        return 0;
    if (!(fabsf(value) < 1 << 22))
        return value;
    const int32_t whole = (int32_t)(value + 0.5F);
    return (float)(whole - ((float)whole > value + 0.5F));
}

static throng_result check(throng_context *context, const throng_text *text) {
    if (!text || !text->string)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "text needs a string");
    const float *at = text->position;
    if (!isfinite(at[0]) || !isfinite(at[1]) || !isfinite(at[2]) || !isfinite(text->rotation) ||
        !is_within(text->pivot[0], -1e9F, 1e9F) || !is_within(text->pivot[1], -1e9F, 1e9F))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "the text's position %g, %g, %g, pivot %g, %g or rotation %g is not finite", at[0],
                          at[1], at[2], text->pivot[0], text->pivot[1], text->rotation);
    if ((text->size != 0 && !is_within(text->size, 1e-9F, 1e9F)) || !is_within(text->wrap_width, 0, 1e9F) ||
        !is_within(text->line_spacing, 0, 1e9F))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "the text's size %g, wrap width %g or line spacing %g is not from 0 to 1e9",
                          text->size, text->wrap_width, text->line_spacing);
    if ((uint32_t)text->align > THRONG_ALIGN_RIGHT)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "there is no alignment %d", (int)text->align);
    return THRONG_OK;
}

static throng_result set_text(throng_context *context, const throng_text *text, typeset *set) {
    trg_texts *texts = NULL;
    TRG_TRY(trg_texts_of(context, &texts));
    TRG_TRY(check(context, text));
    const size_t length = text->length ? text->length : strlen(text->string);
    if (length > THRONG_MAX_TEXT_BYTES)
        return TRG_REPORT(context, THRONG_ERROR_LIMIT, "the text has %zu bytes; the limit is %d", length,
                          THRONG_MAX_TEXT_BYTES);
    TRG_TRY(trg_font_find(context, texts, text->font, &set->font));
    const throng_font_metrics metrics = set->font->metrics;
    set->layout = &texts->layout;
    set->scale = text->size > 0 ? text->size / metrics.size : 1;
    set->line_step = metrics.line_height * (text->line_spacing > 0 ? text->line_spacing : 1);
    // With the slack, text that is wrapped to its own measured width stays as it is.
    const float wrap_width = text->wrap_width / set->scale, slack = 1 + 4 * FLT_EPSILON;
    TRG_TRY(trg_text_lay_out(context, set->font, text->string, length,
                             wrap_width > 0 ? wrap_width * slack : INFINITY, set->layout));
    const uint32_t lines = set->layout->line_count;
    set->box[0] = wrap_width > 0 ? wrap_width : set->layout->width;
    set->box[1] = lines ? nearest_whole((float)(lines - 1) * set->line_step) + metrics.line_height : 0;
    return THRONG_OK;
}

throng_text_extent throng_text_measure(throng_context *context, const throng_text *text) {
    typeset set = {0};
    if (set_text(context, text, &set) != THRONG_OK)
        return (throng_text_extent){0};
    return (throng_text_extent){set.layout->width * set.scale, set.box[1] * set.scale,
                                set.layout->line_count};
}

// Writes the items that place the text, and leaves room for `glyphs` after them.
static throng_result write_head(throng_context *context, trg_run *run, const throng_text *text,
                                const typeset *set, uint32_t glyphs) {
    const throng_texture atlas = set->font->atlas.texture;
    const size_t items = HEAD_ITEMS + glyphs;
    if (!trg_run_has_room(run, &text_run, atlas.id, items * TRG_TEXT_ITEM_BYTES))
        TRG_TRY(trg_run_open_plain(context, &text_run, atlas, items));
    const uint32_t range = (uint32_t)(set->font->distance_range * TRG_TEXT_RANGE_STEPS);
    *(text_head *)run->next =
        (text_head){{text->position[0], text->position[1], text->position[2]},
                    0,
                    set->scale,
                    trg_within_half_turn(text->rotation),
                    trg_color_word(trg_color_or_white(text->color)),
                    range << TRG_TEXT_RANGE_SHIFT | (text->in_world ? TRG_TEXT_IN_WORLD : 0)};
    run->next += sizeof(text_head);
    return THRONG_OK;
}

typedef struct cursor {
    float x, y;
    uint32_t head; // its index, shifted into place
} cursor;

// A glyph with no picture is written too, and then overwritten: a branch would cost more.
static inline char *write_glyph(char *next, const trg_glyph *glyph, float x, float y, uint32_t head) {
    const uint32_t added[2] = {0, head};
    uint64_t picture, head_bits;
    memcpy(&picture, (const char *)glyph + offsetof(trg_glyph, source), sizeof picture);
    memcpy(&head_bits, added, sizeof head_bits);
    picture |= head_bits;
    const float corner[2] = {x + glyph->offset[0], y + glyph->offset[1]};
    const uint32_t bytes = glyph->item_bytes;
    memcpy(next, corner, sizeof corner);
    memcpy(next + sizeof corner, &picture, sizeof picture);
    return next + bytes;
}

static void write_glyphs(trg_run *run, const typeset *set, uint32_t first, uint32_t end, cursor *pen) {
    char *item = run->next;
    const trg_glyph *glyphs = set->font->glyphs;
    const trg_placed *placed = set->layout->placed;
    cursor at = *pen;
    if (set->font->source.shape)
        for (uint32_t i = first; i < end; i++) {
            const trg_shaped *shaped = &set->layout->shaped[i];
            item = write_glyph(item, &glyphs[placed[i].glyph], at.x + shaped->x,
                               at.y + nearest_whole(shaped->offset[1]), at.head);
        }
    else
        for (uint32_t i = first; i < end; i++) {
            const float x = at.x + placed[i].kerning;
            at.x += placed[i].kerning + placed[i].advance;
            item = write_glyph(item, &glyphs[placed[i].glyph], x, at.y, at.head);
        }
    *pen = at;
    run->next = item;
}

throng_result throng_text_draw(throng_context *context, const throng_text *text) {
    typeset set = {0};
    TRG_TRY(set_text(context, text, &set));
    const trg_text_layout *layout = set.layout;
    if (set.font->source.shape)
        TRG_TRY(trg_font_fetch_glyphs(context, set.font, set.layout));
    trg_canvas *canvas = trg_canvas_of(context);
    trg_run *run = &canvas->run;
    const float align = 0.5F * (float)text->align;
    cursor pen = {0};
    uint32_t room = 0;
    for (uint32_t i = 0; i < layout->line_count; i++) {
        const trg_text_line line = layout->lines[i];
        // Lines start on the font's own pixels, which keeps them sharp.
        pen.x = nearest_whole((set.box[0] - line.width) * align - set.box[0] * text->pivot[0]);
        pen.y = nearest_whole((float)i * set.line_step - set.box[1] * text->pivot[1]);
        for (uint32_t first = line.first; first < line.end;) {
            if (room == 0) {
                room = TRG_MIN(layout->placed_count - first, GLYPHS_FOR_A_HEAD);
                TRG_TRY(write_head(context, run, text, &set, room));
                const size_t head =
                    (size_t)(run->next - canvas->run_start) / TRG_TEXT_ITEM_BYTES - HEAD_ITEMS;
                pen.head = (uint32_t)(head % TRG_GLYPH_HEAD_REACH) << TRG_GLYPH_HEAD_SHIFT;
            }
            const uint32_t count = TRG_MIN(room, line.end - first);
            write_glyphs(run, &set, first, first + count, &pen);
            first += count;
            room -= count;
        }
    }
    return THRONG_OK;
}
