// Opens faces, and renders their glyphs.
#include "assets/fonts/outline_font.h"

#include <math.h>
#include <stdio.h>
#include FT_OUTLINE_H

static void *allocate(FT_Memory memory, long size) {
    return trg_allocate(memory->user, (size_t)size, 1);
}

static void release(FT_Memory memory, void *block) {
    trg_free(memory->user, block);
}

static void *reallocate(FT_Memory memory, long old_size, long size, void *old) {
    void *block = allocate(memory, size);
    if (block) {
        memcpy(block, old, (size_t)TRG_MIN(old_size, size));
        release(memory, old);
    }
    return block;
}

static throng_result out_of_memory(throng_error *error) {
    return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "no memory for the font");
}

static throng_result freetype_failure(FT_Error code, const char *what, uint32_t index, throng_error *error) {
    if (code == FT_Err_Out_Of_Memory)
        return out_of_memory(error);
    return TRG_FAIL(error, THRONG_ERROR_BAD_FILE,
                    "%s %u is missing, truncated or damaged (FreeType's error 0x%02X)", what, index,
                    (unsigned)code);
}

// Takes over `file`.
static throng_result add_face(trg_outline_font *font, uint8_t *file, size_t size, uint32_t index,
                              throng_error *error) {
    trg_outline_face *face = &font->faces[font->face_count++];
    face->file = file;
    FT_Error code = FT_New_Memory_Face(font->library, file, (FT_Long)size, (FT_Long)index, &face->outlines);
    if (code)
        return freetype_failure(code, "face", index, error);
    if (!FT_IS_SFNT(face->outlines) || !FT_IS_SCALABLE(face->outlines))
        return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "it has no TrueType or OpenType outlines");
    const int scale = (int)lroundf(font->size * TRG_SUBPIXELS);
    code = FT_Set_Char_Size(face->outlines, 0, scale, 0, 0);
    if (code)
        return freetype_failure(code, "face", index, error);
    hb_blob_t *blob = hb_blob_create((const char *)file, (unsigned)size, HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *tables = hb_face_create(blob, index);
    const unsigned glyph_count = hb_face_get_glyph_count(tables);
    face->shaper = hb_font_create(tables);
    hb_font_set_scale(face->shaper, scale, scale);
    hb_face_destroy(tables);
    hb_blob_destroy(blob);
    return glyph_count ? THRONG_OK
                       : TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "HarfBuzz cannot read its tables");
}

static throng_result add_fallback(trg_outline_font *font, const throng_files *files, const char *path,
                                  throng_error *error) {
    if (!path)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "a fallback's path is NULL");
    uint8_t *file = NULL;
    size_t size = 0;
    throng_result result = trg_files_read(font->heap, files, path, SIZE_MAX, &file, &size, error);
    if (result == THRONG_OK)
        result = add_face(font, file, size, 0, error);
    if (result != THRONG_OK)
        trg_error_prefix(error, "the fallback %s", path);
    return result;
}

static void describe(const trg_outline_font *font, throng_font_info *info) {
    FT_Face face = font->faces[0].outlines;
    const float scale = font->size / (float)face->units_per_EM;
    const float above = ceilf((float)face->ascender * scale), below = ceilf((float)-face->descender * scale);
    info->metrics =
        (throng_font_metrics){font->size, fmaxf(above + below, roundf((float)face->height * scale)), above};
    info->glyphs = (uint32_t)face->num_glyphs;
    if (face->family_name)
        snprintf(info->name, sizeof info->name, "%s%s%s", face->family_name, face->style_name ? " " : "",
                 face->style_name ? face->style_name : "");
}

static throng_result render(void *user, uint32_t id, float shift, throng_glyph_image *image,
                            throng_error *error) {
    const trg_outline_font *font = user;
    FT_Face face = font->faces[id >> TRG_FACE_SHIFT].outlines;
    const uint32_t index = id & ((1U << TRG_FACE_SHIFT) - 1);
    // Light hinting moves points only up and down, so HarfBuzz's advances stay true.
    FT_Error code = FT_Load_Glyph(face, index, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT);
    if (code)
        return freetype_failure(code, "glyph", index, error);
    FT_GlyphSlot slot = face->glyph;
    if (TRG_MAX(slot->metrics.width, slot->metrics.height) > THRONG_MAX_GLYPH_SIDE * TRG_SUBPIXELS)
        return TRG_FAIL(error, THRONG_ERROR_LIMIT, "glyph %u is past the limit of %d pixels a side", index,
                        THRONG_MAX_GLYPH_SIDE);
    FT_Outline_Translate(&slot->outline, lroundf(shift * TRG_SUBPIXELS), 0);
    code = FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL);
    if (code)
        return freetype_failure(code, "glyph", index, error);
    const FT_Bitmap *bitmap = &slot->bitmap;
    *image = (throng_glyph_image){bitmap->width,         bitmap->rows,      bitmap->buffer,
                                  (size_t)bitmap->pitch, slot->bitmap_left, -slot->bitmap_top};
    return THRONG_OK;
}

static void destroy(void *user) {
    trg_outline_font *font = user;
    FT_Done_Library(font->library); // and its faces
    for (uint32_t i = 0; i < font->face_count; i++) {
        hb_font_destroy(font->faces[i].shaper);
        trg_free(font->heap, font->faces[i].file);
    }
    hb_buffer_destroy(font->buffer);
    trg_free(font->heap, font->shaped);
    trg_free(font->heap, font);
}

throng_result trg_outline_open(trg_heap *heap, trg_bytes file, const throng_font_options *options,
                               throng_font_source *source, throng_font_info *info, throng_error *error) {
    const float size = options->size != 0 ? options->size : 32;
    if (!(size >= 1 && size <= 1024) || options->face > UINT16_MAX)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                        "the size %g is not from 1 to 1024, or the face %u is past %d", size, options->face,
                        UINT16_MAX);
    if (options->fallback_count > (options->fallbacks ? THRONG_MAX_FONT_FALLBACKS : 0))
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "%u fallbacks need an array, and the limit is %d",
                        options->fallback_count, THRONG_MAX_FONT_FALLBACKS);
    trg_outline_font *font = trg_allocate(heap, 1, sizeof *font);
    if (!font)
        return out_of_memory(error);
    *source =
        (throng_font_source){.shape = trg_outline_shape, .render = render, .destroy = destroy, .user = font};
    *font = (trg_outline_font){
        heap, {heap, allocate, release, reallocate}, .size = size, .buffer = hb_buffer_create()};
    if (FT_New_Library(&font->memory, &font->library))
        return out_of_memory(error);
    FT_Add_Default_Modules(font->library);
    uint8_t *copy = trg_allocate(heap, file.size, 1);
    if (!copy)
        return out_of_memory(error);
    memcpy(copy, file.data, file.size);
    TRG_TRY(add_face(font, copy, file.size, options->face, error));
    for (uint32_t i = 0; i < options->fallback_count; i++)
        TRG_TRY(add_fallback(font, options->files, options->fallbacks[i], error));
    describe(font, info);
    source->metrics = info->metrics;
    return THRONG_OK;
}
