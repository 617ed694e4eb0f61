// The lives of fonts.
#include "draw/text/font.h"

#include <math.h>

#include "draw/canvas.h"
#include "draw/text/text_shared.h"

static void free_font(throng_context *context, trg_font *font) {
    trg_heap *heap = trg_text_heap(context);
    if (font->source.destroy)
        font->source.destroy(font->source.user);
    trg_glyph_atlas_free(context, &font->atlas);
    trg_key_map_free(&font->glyph_of, heap);
    trg_key_map_free(&font->kerning, heap);
    trg_free(heap, font->ascii_kerning);
    trg_free(heap, font->glyphs);
    trg_free(heap, font);
}

static void destroy_texts(throng_context *context, void *state) {
    trg_texts *texts = state;
    trg_heap *heap = trg_text_heap(context);
    for (uint32_t i = 0; i < texts->fonts.slot_count; i++)
        if (texts->fonts.slots[i].object)
            free_font(context, texts->fonts.slots[i].object);
    trg_handles_free(&texts->fonts, heap);
    trg_text_layout_free(&texts->layout, heap);
    trg_free(heap, texts->printed);
    trg_free(heap, texts);
}

throng_result trg_texts_of(throng_context *context, trg_texts **texts) {
    trg_canvas *canvas = trg_canvas_of(context);
    if (!canvas)
        return trg_no_canvas(context);
    trg_attachment *attachment = &canvas->families[TRG_FAMILY_TEXT];
    if (!attachment->state) {
        void *state = trg_allocate_zeroed(trg_text_heap(context), 1, sizeof **texts);
        if (!state)
            return TRG_REPORT(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for text");
        *attachment = (trg_attachment){state, destroy_texts};
    }
    *texts = attachment->state;
    return THRONG_OK;
}

static throng_result report_stale(throng_context *context) {
    return TRG_REPORT(context, THRONG_ERROR_STALE_HANDLE,
                      "the font is null, was destroyed, or belongs to another context");
}

throng_result trg_font_find(throng_context *context, trg_texts *texts, throng_font handle, trg_font **font) {
    if (!handle.id && !texts->built_in.id) {
        texts->built_in = trg_font_create_built_in(context);
        if (!texts->built_in.id)
            return throng_last_error(context)->code;
    }
    *font = trg_handles_get(&texts->fonts, handle.id ? handle.id : texts->built_in.id);
    return *font ? THRONG_OK : report_stale(context);
}

static bool is_size(float pixels) {
    return pixels >= 1 / TRG_MAX_FONT_LENGTH && pixels <= TRG_MAX_FONT_LENGTH;
}

throng_result trg_font_begin(throng_context *context, throng_font_metrics metrics, trg_font **font,
                             throng_error *error) {
    if (metrics.size == 0)
        metrics.size = metrics.line_height;
    if (!is_size(metrics.size) || !is_size(metrics.line_height) ||
        !(fabsf(metrics.baseline) <= TRG_MAX_FONT_LENGTH))
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                        "the font's size is %g, its line height %g and its baseline %g; the first two must "
                        "be above 0, and all at most %g",
                        metrics.size, metrics.line_height, metrics.baseline, TRG_MAX_FONT_LENGTH);
    trg_heap *heap = trg_text_heap(context);
    *font = trg_allocate_zeroed(heap, 1, sizeof **font);
    if (!*font || !TRG_RESERVE(heap, (*font)->glyphs, 1))
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "no memory for a font");
    (*font)->metrics = metrics;
    (*font)->glyphs[TRG_NO_GLYPH] = (trg_glyph){0};
    (*font)->glyph_count = 1;
    return THRONG_OK;
}

static throng_result publish(throng_context *context, trg_font *font, throng_font *handle) {
    trg_texts *texts = NULL;
    TRG_TRY(trg_texts_of(context, &texts));
    TRG_TRY(trg_glyph_atlas_upload(context, &font->atlas));
    trg_glyph_atlas_seal(context, &font->atlas);
    handle->id = trg_handles_add(&texts->fonts, trg_text_heap(context), font);
    return handle->id ? THRONG_OK : TRG_REPORT(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for a font");
}

throng_font trg_font_finish(throng_context *context, trg_font *font, const throng_error *error) {
    throng_font handle = {0};
    const throng_result result =
        error->code != THRONG_OK ? trg_report(context, error) : publish(context, font, &handle);
    if (result != THRONG_OK && font)
        free_font(context, font);
    return handle;
}

throng_result trg_font_add_glyph(throng_context *context, trg_font *font, uint64_t key, trg_glyph glyph,
                                 throng_rect *rect, throng_error *error) {
    if (TRG_MAX(rect->width, rect->height) > THRONG_MAX_GLYPH_SIDE)
        return TRG_FAIL(error, THRONG_ERROR_LIMIT, "a glyph is %u x %u pixels; the limit is %d a side",
                        rect->width, rect->height, THRONG_MAX_GLYPH_SIDE);
    if (rect->width && rect->height) {
        TRG_TRY(trg_glyph_atlas_add(context, &font->atlas, rect, error));
        glyph.item_bytes = TRG_TEXT_ITEM_BYTES;
        glyph.source = rect->x | rect->y << 16;
        glyph.size = rect->width | rect->height << TRG_GLYPH_HEIGHT_SHIFT;
    }
    trg_heap *heap = trg_text_heap(context);
    if (!TRG_RESERVE(heap, font->glyphs, font->glyph_count + 1) ||
        !trg_key_map_set(&font->glyph_of, heap, key, font->glyph_count))
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "no memory for %u glyphs", font->glyph_count);
    font->glyphs[font->glyph_count++] = glyph;
    return THRONG_OK;
}

throng_font_metrics throng_font_get_metrics(throng_context *context, throng_font font) {
    trg_texts *texts = NULL;
    trg_font *found = NULL;
    if (trg_texts_of(context, &texts) != THRONG_OK ||
        trg_font_find(context, texts, font, &found) != THRONG_OK || !found)
        return (throng_font_metrics){0};
    return found->metrics;
}

throng_result throng_font_destroy(throng_context *context, throng_font font) {
    trg_texts *texts = NULL;
    TRG_TRY(trg_texts_of(context, &texts));
    trg_font *found = trg_handles_remove(&texts->fonts, font.id);
    if (!found)
        return report_stale(context);
    free_font(context, found);
    return THRONG_OK;
}
