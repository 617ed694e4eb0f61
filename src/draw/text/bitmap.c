// Fonts from pages of pixels.
#include <math.h>
#include <string.h>

#include "draw/text/font.h"
#include "draw/text/unicode.h"

typedef enum page_content {
    PAGE_COLORS,
    PAGE_BRIGHTNESS, // of white glyphs
    PAGE_ALPHA,      // of white glyphs
} page_content;

static page_content content_of(const throng_font_page *page) {
    const throng_color *pixels = page->pixels;
    bool opaque = true, alpha_is_grey = true, white = true;
    for (size_t i = 0; i < (size_t)page->width * page->height; i++) {
        const throng_color pixel = pixels[i];
        if (pixel.r != pixel.g || pixel.r != pixel.b)
            return PAGE_COLORS;
        opaque &= pixel.a == 255;
        alpha_is_grey &= pixel.a == pixel.r;
        white &= pixel.r == 255 || pixel.a == 0;
    }
    return opaque || alpha_is_grey ? PAGE_BRIGHTNESS : white ? PAGE_ALPHA : PAGE_COLORS;
}

static uint8_t times(uint8_t value, uint8_t alpha) {
    return (uint8_t)((value * alpha + 127) / 255);
}

static throng_color atlas_pixel(const throng_font_desc *desc, throng_color pixel,
                                throng_glyph_channel channel) {
    if (channel == THRONG_GLYPH_ALL_CHANNELS)
        return desc->distance_range > 0 ? pixel
                                        : (throng_color){times(pixel.r, pixel.a), times(pixel.g, pixel.a),
                                                         times(pixel.b, pixel.a), pixel.a};
    const uint8_t value = (const uint8_t[]){pixel.r, pixel.g, pixel.b, pixel.a}[channel - THRONG_GLYPH_RED];
    if (!desc->outlined)
        return (throng_color){value, value, value, value};
    const uint8_t white = (uint8_t)TRG_MAX(2 * value - 255, 0);
    return (throng_color){white, white, white, (uint8_t)TRG_MIN(2 * value, 255)};
}

static bool is_length(float pixels) {
    return fabsf(pixels) <= TRG_MAX_FONT_LENGTH;
}

static throng_result check_glyph(const throng_font_desc *desc, const throng_glyph *glyph,
                                 throng_error *error) {
    if (glyph->code > TRG_LAST_CHARACTER || (uint32_t)glyph->channel > THRONG_GLYPH_ALPHA)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "character %u is past Unicode, or has no channel %d",
                        glyph->code, (int)glyph->channel);
    if (!is_length(glyph->offset[0]) || !is_length(glyph->offset[1]) || !is_length(glyph->advance))
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                        "character %u has the offset %g, %g and the advance %g; the limit is %g", glyph->code,
                        glyph->offset[0], glyph->offset[1], glyph->advance, TRG_MAX_FONT_LENGTH);
    const throng_rect rect = glyph->source;
    if (!rect.width || !rect.height)
        return THRONG_OK;
    if (glyph->page >= desc->page_count)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "character %u is on page %u, and the font has %u pages",
                        glyph->code, glyph->page, desc->page_count);
    const throng_font_page *page = &desc->pages[glyph->page];
    if ((uint64_t)rect.x + rect.width > page->width || (uint64_t)rect.y + rect.height > page->height)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                        "character %u, of %u x %u pixels at %u, %u, leaves page %u, which is %u x %u",
                        glyph->code, rect.width, rect.height, rect.x, rect.y, glyph->page, page->width,
                        page->height);
    return THRONG_OK;
}

static throng_result add_glyph(throng_context *context, trg_font *font, const throng_font_desc *desc,
                               const throng_glyph *glyph, const page_content *contents, throng_error *error) {
    TRG_TRY(check_glyph(desc, glyph, error));
    throng_rect rect = glyph->source;
    TRG_TRY(trg_font_add_glyph(context, font, glyph->code,
                               (trg_glyph){{glyph->offset[0], glyph->offset[1]}, .advance = glyph->advance},
                               &rect, error));
    if (!rect.width || !rect.height)
        return THRONG_OK;
    throng_glyph_channel channel = glyph->channel;
    if (contents[glyph->page] == PAGE_BRIGHTNESS)
        channel = THRONG_GLYPH_RED;
    else if (contents[glyph->page] == PAGE_ALPHA && channel == THRONG_GLYPH_ALL_CHANNELS)
        channel = THRONG_GLYPH_ALPHA;
    const throng_font_page *page = &desc->pages[glyph->page];
    uint32_t ink = 0;
    for (size_t y = 0; y < rect.height; y++) {
        const throng_color *from =
            (const throng_color *)page->pixels + (glyph->source.y + y) * page->width + glyph->source.x;
        throng_color *to = font->atlas.pixels + (rect.y + y) * font->atlas.width + rect.x;
        for (uint32_t x = 0; x < rect.width; x++) {
            to[x] = atlas_pixel(desc, from[x], channel);
            ink |= to[x].a;
        }
    }
    if (!ink)
        font->glyphs[font->glyph_count - 1].item_bytes = 0;
    return THRONG_OK;
}

static throng_result add_glyphs(throng_context *context, trg_font *font, const throng_font_desc *desc,
                                throng_error *error) {
    page_content *contents = trg_allocate(trg_text_heap(context), desc->page_count, sizeof *contents);
    if (!contents)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "no memory for %u pages", desc->page_count);
    for (uint32_t i = 0; i < desc->page_count; i++)
        contents[i] = content_of(&desc->pages[i]);
    throng_result result = THRONG_OK;
    for (uint32_t i = 0; i < desc->glyph_count && result == THRONG_OK; i++)
        result = add_glyph(context, font, desc, &desc->glyphs[i], contents, error);
    trg_free(trg_text_heap(context), contents);
    return result;
}

static uint32_t glyph_for(const trg_font *font, uint32_t code) {
    return trg_key_map_get(&font->glyph_of, code, TRG_NO_GLYPH);
}

static throng_result add_kerning(trg_heap *heap, trg_font *font, throng_kerning pair, throng_error *error) {
    if (!is_length(pair.amount))
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                        "the kerning of characters %u and %u is %g; the limit is %g", pair.first, pair.second,
                        pair.amount, TRG_MAX_FONT_LENGTH);
    if (!glyph_for(font, pair.first) || !glyph_for(font, pair.second))
        return THRONG_OK;
    if (!font->ascii_kerning)
        font->ascii_kerning = trg_allocate_zeroed(heap, TRG_ASCII, sizeof *font->ascii_kerning);
    const bool ascii = (pair.first | pair.second) < TRG_ASCII;
    uint32_t bits;
    memcpy(&bits, &pair.amount, sizeof bits);
    if (!font->ascii_kerning ||
        (!ascii && !trg_key_map_set(&font->kerning, heap, trg_pair_key(pair.first, pair.second), bits)))
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "no memory for kerning");
    if (ascii)
        font->ascii_kerning[pair.first][pair.second] = pair.amount;
    return THRONG_OK;
}

static throng_result add_box(throng_context *context, trg_font *font, throng_error *error) {
    const uint32_t height = (uint32_t)fminf(fmaxf(font->metrics.line_height * 0.6F, 3), 256);
    throng_rect rect = {.width = height * 2 / 3 + 1, .height = height};
    const trg_glyph box = {{1, fmaxf(roundf(font->metrics.baseline) - (float)height, 0)},
                           .advance = (float)rect.width + 2};
    TRG_TRY(trg_font_add_glyph(context, font, TRG_REPLACEMENT_CHARACTER, box, &rect, error));
    for (size_t y = 0; y < rect.height; y++)
        for (size_t x = 0; x < rect.width; x++)
            if (x == 0 || y == 0 || x == rect.width - 1 || y == rect.height - 1)
                font->atlas.pixels[(rect.y + y) * font->atlas.width + rect.x + x] =
                    (throng_color){255, 255, 255, 255};
    return THRONG_OK;
}

static throng_result add_stand_ins(throng_context *context, trg_font *font, throng_error *error) {
    if (!glyph_for(font, ' '))
        TRG_TRY(trg_font_add_glyph(context, font, ' ',
                                   (trg_glyph){.advance = ceilf(font->metrics.line_height / 4)},
                                   &(throng_rect){0}, error));
    if (!glyph_for(font, TRG_REPLACEMENT_CHARACTER) && !glyph_for(font, '?'))
        TRG_TRY(add_box(context, font, error));
    font->stand_in = trg_key_map_get(&font->glyph_of, TRG_REPLACEMENT_CHARACTER, glyph_for(font, '?'));
    for (uint32_t code = 0; code < TRG_ASCII; code++) {
        const uint32_t glyph = code == '\t' ? glyph_for(font, ' ')
                               : code == '\r'
                                   ? TRG_NO_GLYPH
                                   : trg_key_map_get(&font->glyph_of, code,
                                                     trg_is_invisible(code) ? TRG_NO_GLYPH : font->stand_in);
        font->ascii[code] = (trg_placed){0, font->glyphs[glyph].advance, glyph, code};
    }
    return THRONG_OK;
}

static throng_result build(throng_context *context, const throng_font_desc *desc, trg_font **font,
                           throng_error *error) {
    if (!desc || !desc->glyphs || !desc->glyph_count || (desc->page_count && !desc->pages) ||
        (desc->kerning_count && !desc->kernings))
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                        "a font needs glyphs, and an array for each of its counts");
    for (uint32_t i = 0; i < desc->page_count; i++)
        if (!desc->pages[i].pixels)
            return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "page %u of the font has no pixels", i);
    if (!(desc->distance_range >= 0 && desc->distance_range <= 255))
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the distance range is %g, not from 0 to 255",
                        desc->distance_range);
    TRG_TRY(trg_font_begin(context, desc->metrics, font, error));
    (*font)->distance_range = desc->distance_range;
    TRG_TRY(add_glyphs(context, *font, desc, error));
    for (uint32_t i = 0; i < desc->kerning_count; i++)
        TRG_TRY(add_kerning(trg_text_heap(context), *font, desc->kernings[i], error));
    return add_stand_ins(context, *font, error);
}

throng_font trg_font_create_named(throng_context *context, const throng_font_desc *desc, const char *path) {
    trg_font *font = NULL;
    throng_error error = {0};
    if (build(context, desc, &font, &error) != THRONG_OK && path) {
        error.code = error.code == THRONG_ERROR_ARGUMENT ? THRONG_ERROR_BAD_FILE : error.code;
        trg_error_prefix(&error, "%s", path);
    }
    return trg_font_finish(context, font, &error);
}

throng_font throng_font_create(throng_context *context, const throng_font_desc *desc) {
    return context ? trg_font_create_named(context, desc, NULL) : (throng_font){0};
}
