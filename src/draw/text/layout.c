#include "draw/text/layout.h"

#include <math.h>
#include <string.h>

#include "draw/text/font.h"
#include "draw/text/unicode.h"

enum {
    TAB_SPACES = 4
};

static throng_result out_of_memory(throng_context *context) {
    return TRG_REPORT(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory to lay text out");
}

static trg_placed place_any(const trg_font *font, uint32_t before, uint32_t code) {
    trg_placed placed = {.code = trg_is_mark(code) ? 0 : code};
    if (code < TRG_ASCII)
        placed.glyph = font->ascii[code].glyph;
    else if (!(placed.glyph = trg_key_map_get(&font->glyph_of, code, TRG_NO_GLYPH)) &&
             !trg_is_invisible(code))
        placed.glyph =
            trg_is_no_break_space(code) || trg_is_space(code) ? font->ascii[' '].glyph : font->stand_in;
    placed.advance = font->glyphs[placed.glyph].advance;
    const uint32_t bits = trg_key_map_get(&font->kerning, trg_pair_key(before, code), 0);
    memcpy(&placed.kerning, &bits, sizeof bits);
    return placed;
}

// Appends a paragraph in a bitmap font, and returns its width. `placed` has room for a glyph for each byte.
static float place_characters(const trg_font *font, const uint8_t *at, const uint8_t *end,
                              trg_text_layout *layout) {
    trg_placed *next = layout->placed + layout->placed_count;
    float(*kerning)[TRG_ASCII] = font->ascii_kerning;
    float width = 0;
    size_t before = 0;
    while (at < end) {
        for (size_t code; at < end && ((code = *at) | before) < TRG_ASCII; before = code, at++, next++) {
            const float amount = kerning ? kerning[before][code] : 0;
            width += amount + font->ascii[code].advance;
            memcpy(next, &font->ascii[code], sizeof *next);
            next->kerning = amount;
        }
        if (at < end) {
            const uint8_t *rest = at;
            const uint32_t code = trg_utf8_next(&rest, end);
            *next = place_any(font, (uint32_t)before, code);
            width += next->kerning + next->advance;
            next++;
            before = code;
            at = rest;
        }
    }
    layout->placed_count = (uint32_t)(next - layout->placed);
    return width;
}

static bool is_sound(const throng_shaped_glyph *glyph, uint32_t code_count) {
    return glyph->cluster < code_count && fabsf(glyph->advance) <= TRG_MAX_FONT_LENGTH &&
           fabsf(glyph->offset[0]) <= TRG_MAX_FONT_LENGTH && fabsf(glyph->offset[1]) <= TRG_MAX_FONT_LENGTH;
}

// Appends a paragraph in a font with a source.
static throng_result shape(throng_context *context, const trg_font *font, const uint8_t *at,
                           const uint8_t *end, trg_text_layout *layout) {
    trg_heap *heap = trg_text_heap(context);
    const size_t bytes = (size_t)(end - at);
    if (!TRG_RESERVE(heap, layout->codes, 2 * bytes + 1))
        return out_of_memory(context);
    // The source sees a space for each tab, and no other controls.
    uint32_t *codes = layout->codes, *shown = codes + bytes, code_count = 0;
    while (at < end) {
        const uint32_t code = trg_utf8_next(&at, end);
        codes[code_count] = code;
        shown[code_count] = code == '\t' ? ' ' : code;
        code_count += shown[code_count] >= ' ' && (code < 0x7F || code > 0x9F);
    }
    if (code_count == 0)
        return THRONG_OK;
    const throng_shaped_glyph *glyphs = NULL;
    uint32_t count = 0;
    throng_error error;
    error.message[0] = '\0';
    error.code = font->source.shape(font->source.user, shown, code_count, &glyphs, &count, &error);
    if (error.code != THRONG_OK)
        return trg_report(context, &error);
    const size_t total = (size_t)layout->placed_count + count;
    if (total > INT32_MAX || !TRG_RESERVE(heap, layout->placed, total) ||
        !TRG_RESERVE(heap, layout->shaped, total))
        return out_of_memory(context);
    for (uint32_t i = 0; i < count; i++) {
        if (!glyphs || !is_sound(&glyphs[i], code_count))
            return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                              "glyph %u from the font's source has a cluster, advance or offset out of range",
                              i);
        const throng_shaped_glyph *glyph = &glyphs[i];
        const bool continues = i > 0 && glyph->cluster == glyph[-1].cluster;
        layout->placed[layout->placed_count] =
            (trg_placed){.advance = glyph->advance, .code = continues ? 0 : codes[glyph->cluster]};
        layout->shaped[layout->placed_count++] =
            (trg_shaped){glyph->id, {glyph->offset[0], glyph->offset[1]}, glyph->right_to_left};
    }
    return THRONG_OK;
}

static bool add_line(throng_context *context, trg_text_layout *layout, trg_text_line line) {
    if (layout->line_count == layout->line_room) {
        if (!TRG_RESERVE(trg_text_heap(context), layout->lines, layout->line_count + 1))
            return false;
        layout->line_room++;
    }
    layout->lines[layout->line_count++] = line;
    layout->width = TRG_MAX(layout->width, line.width);
    return true;
}

// From `pen` to the next tab stop.
static float tab_advance(float space, float pen) {
    const float stop = TAB_SPACES * space;
    return stop > 0 ? (floorf(pen / stop + 1e-3F) + 1) * stop - pen : 0;
}

static bool may_break_before(const trg_placed *placed, uint32_t first, uint32_t index) {
    const uint32_t code = placed[index].code;
    if (!code || trg_is_space(code))
        return false;
    while (--index > first && !placed[index].code)
        ;
    return trg_may_break(placed[index].code, code);
}

// Where the next line starts, when the glyph at `over` does not fit: as late as may be, and no sooner than
// `least`.
static uint32_t find_break(const trg_placed *placed, uint32_t first, uint32_t least, uint32_t over) {
    while (over > least && !placed[over].code)
        over--;
    for (uint32_t i = over; i >= least; i--)
        if (may_break_before(placed, first, i))
            return i;
    return over;
}

// The longest line from `first` that fits, and where the next one starts. It has at least one cluster.
static trg_text_line fill_line(trg_placed *placed, uint32_t first, uint32_t end, float wrap_width,
                               uint32_t *next) {
    uint32_t least = first;
    while (least < end && trg_is_space(placed[least].code))
        least++;
    for (least++; least < end && !placed[least].code;)
        least++;
    if (first < end)
        placed[first].kerning = 0;
    trg_text_line line = {first, first};
    for (; line.end < end; line.end++) {
        trg_placed *glyph = &placed[line.end];
        if (glyph->code == '\t')
            glyph->advance = tab_advance(glyph->advance, line.width);
        const float width = line.width + (glyph->kerning + glyph->advance);
        if (width > wrap_width && line.end >= least && !trg_is_space(glyph->code))
            break;
        line.width = width;
    }
    *next = line.end < end ? find_break(placed, first, least, line.end) : end;
    if (line.end < end || line.width > wrap_width)
        for (; line.end > first && (line.end > *next || trg_is_space(placed[line.end - 1].code)); line.end--)
            line.width -= placed[line.end - 1].kerning + placed[line.end - 1].advance;
    return line;
}

static void reverse_right_to_left_runs(trg_text_layout *layout, trg_text_line line) {
    for (uint32_t first = line.first, end; first < line.end; first = end + 1) {
        for (end = first; end < line.end && layout->shaped[end].right_to_left;)
            end++;
        for (uint32_t i = first, k = end; i + 1 < k; i++, k--) {
            const trg_placed placed = layout->placed[i];
            const trg_shaped shaped = layout->shaped[i];
            layout->placed[i] = layout->placed[k - 1];
            layout->shaped[i] = layout->shaped[k - 1];
            layout->placed[k - 1] = placed;
            layout->shaped[k - 1] = shaped;
        }
    }
}

static throng_result add_paragraph(throng_context *context, const trg_font *font, const uint8_t *at,
                                   const uint8_t *end, float wrap_width, trg_text_layout *layout) {
    uint32_t first = layout->placed_count;
    if (font->source.shape) {
        TRG_TRY(shape(context, font, at, end, layout));
    } else {
        const float width = place_characters(font, at, end, layout);
        if (width <= wrap_width && !memchr(at, '\t', (size_t)(end - at)))
            return add_line(context, layout, (trg_text_line){first, layout->placed_count, width})
                       ? THRONG_OK
                       : out_of_memory(context);
    }
    do {
        const trg_text_line line = fill_line(layout->placed, first, layout->placed_count, wrap_width, &first);
        if (font->source.shape)
            reverse_right_to_left_runs(layout, line);
        if (!add_line(context, layout, line))
            return out_of_memory(context);
    } while (first < layout->placed_count);
    return THRONG_OK;
}

throng_result trg_text_lay_out(throng_context *context, const trg_font *font, const char *string,
                               size_t length, float wrap_width, trg_text_layout *layout) {
    layout->placed_count = layout->line_count = 0;
    layout->width = 0;
    if (length == 0)
        return THRONG_OK;
    if (length > layout->placed_room) {
        if (!TRG_RESERVE(trg_text_heap(context), layout->placed, length))
            return out_of_memory(context);
        layout->placed_room = (uint32_t)length;
    }
    const uint8_t *at = (const uint8_t *)string, *end = at + length;
    for (;;) {
        const uint8_t *newline = memchr(at, '\n', (size_t)(end - at)), *last = newline ? newline : end;
        TRG_TRY(add_paragraph(context, font, at, last - (last > at && last[-1] == '\r'), wrap_width, layout));
        if (!newline)
            return THRONG_OK;
        at = newline + 1;
    }
}

void trg_text_layout_free(trg_text_layout *layout, trg_heap *heap) {
    trg_free(heap, layout->placed);
    trg_free(heap, layout->shaped);
    trg_free(heap, layout->lines);
    trg_free(heap, layout->codes);
}
