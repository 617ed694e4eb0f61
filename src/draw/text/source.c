// Fonts whose glyphs are rendered when they are first drawn.
#include <math.h>

#include "draw/text/font.h"

enum {
    SHIFTS = 4,           // pictures of a small glyph, each a fraction of a pixel further right
    LARGEST_SHIFTED = 48, // the size above which whole pixels space glyphs evenly enough
};

throng_font throng_font_create_from_source(throng_context *context, const throng_font_source *source) {
    if (!context)
        return (throng_font){0};
    trg_font *font = NULL;
    throng_error error = {0};
    if (source && source->shape && source->render)
        trg_font_begin(context, source->metrics, &font, &error);
    else
        trg_error_set(&error, THRONG_ERROR_ARGUMENT,
                      "a font's source needs functions to shape and to render");
    const throng_font handle = trg_font_finish(context, font, &error);
    if (handle.id && font)
        font->source = *source;
    return handle;
}

static throng_result render(throng_context *context, trg_font *font, uint64_t key, throng_error *error) {
    throng_glyph_image image = {0};
    TRG_TRY(font->source.render(font->source.user, (uint32_t)(key / SHIFTS), (float)(key % SHIFTS) / SHIFTS,
                                &image, error));
    if (image.width && image.height && (!image.coverage || image.row_bytes < image.width))
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                        "the font's source gave a glyph no pixels, or rows that are too short");
    throng_rect rect = {.width = image.width, .height = image.height};
    const trg_glyph glyph = {{(float)image.left, (float)image.top + roundf(font->metrics.baseline)}};
    TRG_TRY(trg_font_add_glyph(context, font, key, glyph, &rect, error));
    for (size_t y = 0; y < rect.height; y++)
        for (size_t x = 0; x < rect.width; x++) {
            const uint8_t value = image.coverage[y * image.row_bytes + x];
            font->atlas.pixels[(rect.y + y) * font->atlas.width + rect.x + x] =
                (throng_color){value, value, value, value};
        }
    return THRONG_OK;
}

// Puts each glyph on a whole pixel, with the picture that makes up for the rest.
static throng_result fetch(throng_context *context, trg_font *font, trg_text_layout *layout,
                           throng_error *error) {
    const float steps = font->metrics.size > LARGEST_SHIFTED ? 1 : SHIFTS;
    for (uint32_t i = 0; i < layout->line_count; i++) {
        float pen = 0;
        for (uint32_t k = layout->lines[i].first; k < layout->lines[i].end; k++) {
            trg_placed *placed = &layout->placed[k];
            const trg_shaped *shaped = &layout->shaped[k];
            const float x = roundf((pen + shaped->offset[0]) * steps) / steps, whole = floorf(x);
            const uint64_t key = (uint64_t)shaped->id * SHIFTS + (uint32_t)((x - whole) * SHIFTS);
            placed->glyph = trg_key_map_get(&font->glyph_of, key, font->glyph_count);
            if (placed->glyph == font->glyph_count)
                TRG_TRY(render(context, font, key, error));
            layout->shaped[k].x = whole;
            pen += placed->advance;
        }
    }
    return THRONG_OK;
}

throng_result trg_font_fetch_glyphs(throng_context *context, trg_font *font, trg_text_layout *layout) {
    throng_error error;
    error.message[0] = '\0';
    const bool had_glyphs = font->glyph_count > 1;
    error.code = fetch(context, font, layout, &error);
    if (error.code == THRONG_ERROR_LIMIT && had_glyphs) {
        // The atlas is full: start again with what this text needs.
        trg_glyph_atlas_free(context, &font->atlas);
        trg_key_map_free(&font->glyph_of, trg_text_heap(context));
        font->glyph_count = 1;
        error.code = fetch(context, font, layout, &error);
    }
    return error.code == THRONG_OK ? trg_glyph_atlas_upload(context, &font->atlas)
                                   : trg_report(context, &error);
}
