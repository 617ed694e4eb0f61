// What the three forms of BMFont share: the arrays, and the pages.
#include "assets/fonts/bmfont.h"

#include <stdio.h>

#include "assets/image.h"
#include "assets/path.h"
#include "draw/text/unicode.h"

static throng_result out_of_memory(const trg_bmfont *font) {
    return TRG_FAIL(font->error, THRONG_ERROR_OUT_OF_MEMORY, "no memory to read the font");
}

void trg_bmfont_set_name(trg_bmfont *font, const char *name) {
    snprintf(font->info.name, sizeof font->info.name, "%s", name);
}

throng_result trg_bmfont_add_page(trg_bmfont *font, uint32_t id, const char *name) {
    if (id >= TRG_BMFONT_MAX_PAGES)
        return TRG_FAIL(font->error, THRONG_ERROR_LIMIT, "page %u is past the limit of %d pages", id,
                        TRG_BMFONT_MAX_PAGES);
    if (!TRG_RESERVE(font->heap, font->page_names, id + 1))
        return out_of_memory(font);
    while (font->info.pages <= id)
        font->page_names[font->info.pages++] = NULL;
    if (font->page_names[id])
        return TRG_FAIL(font->error, THRONG_ERROR_BAD_FILE, "page %u is given twice", id);
    const size_t size = strlen(name) + 1;
    char *copy = font->page_names[id] = trg_allocate(font->heap, size, 1);
    if (!copy)
        return out_of_memory(font);
    for (size_t i = 0; i < size; i++)
        copy[i] = name[i] == '\\' ? '/' : name[i];
    return THRONG_OK;
}

throng_result trg_bmfont_add_glyph(trg_bmfont *font, throng_glyph glyph, uint32_t channel_bits) {
    if (!TRG_RESERVE(font->heap, font->glyphs, font->info.glyphs + 1))
        return out_of_memory(font);
    if (glyph.code == UINT32_MAX) // the glyph for missing characters
        glyph.code = TRG_REPLACEMENT_CHARACTER;
    glyph.channel = channel_bits == 1   ? THRONG_GLYPH_BLUE
                    : channel_bits == 2 ? THRONG_GLYPH_GREEN
                    : channel_bits == 4 ? THRONG_GLYPH_RED
                    : channel_bits == 8 ? THRONG_GLYPH_ALPHA
                                        : THRONG_GLYPH_ALL_CHANNELS;
    font->glyphs[font->info.glyphs++] = glyph;
    return THRONG_OK;
}

throng_result trg_bmfont_add_kerning(trg_bmfont *font, throng_kerning kerning) {
    if (!TRG_RESERVE(font->heap, font->kernings, font->info.kernings + 1))
        return out_of_memory(font);
    font->kernings[font->info.kernings++] = kerning;
    return THRONG_OK;
}

// Replaces the page's name with its path.
static throng_result find_page(trg_bmfont *font, uint32_t id, const char *folder, size_t folder_length) {
    char *name = font->page_names[id];
    if (!name)
        return TRG_FAIL(font->error, THRONG_ERROR_BAD_FILE, "it has a page %u but no page %u",
                        font->info.pages - 1, id);
    if (!folder)
        return TRG_FAIL(font->error, THRONG_ERROR_ARGUMENT,
                        "its page %s is a file, so the options need a folder", name);
    if (trg_is_remote(name) || trg_is_url(name))
        return TRG_FAIL(font->error, THRONG_ERROR_UNSUPPORTED, "page %u, %s, is on a network or a device", id,
                        name);
    if (trg_root_length(name) > 0)
        folder_length = 0;
    const size_t size = folder_length + strlen(name) + 2;
    char *path = trg_allocate(font->heap, size, 1);
    if (!path)
        return out_of_memory(font);
    snprintf(path, size, "%.*s%s%s", (int)folder_length, folder,
             trg_needs_separator(folder, folder_length) ? "/" : "", name);
    trg_free(font->heap, name);
    font->page_names[id] = path;
    return THRONG_OK;
}

typedef throng_result page_step(trg_bmfont *font, const throng_files *files, uint32_t id);

static throng_result measure_page(trg_bmfont *font, const throng_files *files, uint32_t id) {

    throng_font_page *page = &font->pages[id];
    TRG_TRY(trg_image_peek_file(font->heap, files, font->page_names[id], 0, &page->width, &page->height,
                                font->error));
    font->pixel_count += (uint64_t)page->width * page->height;
    if (font->pixel_count > TRG_MAX_IMAGE_PIXELS)
        return TRG_FAIL(font->error, THRONG_ERROR_LIMIT, "its pages pass the limit of %d pixels in all",
                        TRG_MAX_IMAGE_PIXELS);
    return THRONG_OK;
}

static throng_result decode_page(trg_bmfont *font, const throng_files *files, uint32_t id) {
    throng_image image = {0};
    TRG_TRY(trg_image_read(font->heap, files, font->page_names[id], &image, font->error));
    font->page_pixels[id] = image.pixels;
    font->pages[id] = (throng_font_page){image.width, image.height, image.pixels};
    return THRONG_OK;
}

static throng_result for_each_page(trg_bmfont *font, const throng_files *files, page_step *step) {
    for (uint32_t id = 0; id < font->info.pages; id++) {
        const throng_result result = step(font, files, id);
        if (result != THRONG_OK) {
            trg_error_prefix(font->error, "page %u, %s", id, font->page_names[id]);
            return result;
        }
    }
    return THRONG_OK;
}

throng_result trg_bmfont_finish(trg_bmfont *font, const throng_files *files, const char *folder,
                                size_t folder_length) {
    if (!font->has_common || !font->info.pages || !font->info.glyphs)
        return TRG_FAIL(font->error, THRONG_ERROR_BAD_FILE, "it has no `%s` record",
                        !font->has_common   ? "common"
                        : !font->info.pages ? "page"
                                            : "char");
    if (font->info.metrics.size == 0)
        font->info.metrics.size = font->info.metrics.line_height;
    font->pages = trg_allocate_zeroed(font->heap, font->info.pages, sizeof *font->pages);
    font->page_pixels = trg_allocate_zeroed(font->heap, font->info.pages, sizeof *font->page_pixels);
    if (!font->pages || !font->page_pixels)
        return out_of_memory(font);
    for (uint32_t id = 0; id < font->info.pages; id++)
        TRG_TRY(find_page(font, id, folder, folder_length));
    // Every size is checked before the first page is decoded.
    TRG_TRY(for_each_page(font, files, measure_page));
    return for_each_page(font, files, decode_page);
}

throng_font_desc trg_bmfont_desc(const trg_bmfont *font) {
    return (throng_font_desc){
        .metrics = font->info.metrics,
        .pages = font->pages,
        .glyphs = font->glyphs,
        .kernings = font->kernings,
        .page_count = font->info.pages,
        .glyph_count = font->info.glyphs,
        .kerning_count = font->info.kernings,
        .distance_range = font->distance_range,
        .outlined = font->has_outline && font->outline_shares_channel,
    };
}

void trg_bmfont_free(trg_bmfont *font) {
    for (uint32_t id = 0; id < font->info.pages; id++) {
        trg_free(font->heap, font->page_names[id]);
        trg_free(font->heap, font->page_pixels ? font->page_pixels[id] : NULL);
    }
    trg_free(font->heap, font->page_names);
    trg_free(font->heap, font->page_pixels);
    trg_free(font->heap, font->pages);
    trg_free(font->heap, font->glyphs);
    trg_free(font->heap, font->kernings);
}
