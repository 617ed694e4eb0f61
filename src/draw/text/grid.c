// Fonts from an image of equal cells.
#include <string.h>

#include "draw/text/font.h"
#include "draw/text/unicode.h"

static throng_result create(throng_context *context, const throng_font_grid *grid, throng_font *font) {
    if (!grid || !grid->cell_width || !grid->cell_height)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "a grid font needs the size of its cells");
    const uint32_t width = grid->cell_width, height = grid->cell_height, columns = grid->image.width / width;
    const uint32_t cells =
        (uint32_t)TRG_MIN((uint64_t)columns * (grid->image.height / height), TRG_LAST_CHARACTER);
    if (!cells)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "an image of %u x %u pixels holds no cell of %u x %u", grid->image.width,
                          grid->image.height, width, height);
    throng_glyph *glyphs = trg_allocate(trg_text_heap(context), cells, sizeof *glyphs);
    if (!glyphs)
        return TRG_REPORT(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for %u glyphs", cells);
    const uint8_t *at = (const uint8_t *)grid->characters, *end = at ? at + strlen(grid->characters) : NULL;
    uint32_t count = 0;
    for (; count < cells && (!at || at < end); count++)
        glyphs[count] =
            (throng_glyph){.code = at ? trg_utf8_next(&at, end) : grid->first + count,
                           .source = {count % columns * width, count / columns * height, width, height},
                           .advance = (float)width};
    if (at != end)
        trg_report_new(context, THRONG_ERROR_ARGUMENT, "the grid has more characters than its %u cells",
                       cells);
    else
        *font = throng_font_create(
            context, &(throng_font_desc){.metrics = {.line_height = (float)height, .baseline = (float)height},
                                         .pages = &grid->image,
                                         .page_count = 1,
                                         .glyphs = glyphs,
                                         .glyph_count = count});
    trg_free(trg_text_heap(context), glyphs);
    return font->id ? THRONG_OK : throng_last_error(context)->code;
}

throng_font throng_font_create_grid(throng_context *context, const throng_font_grid *grid) {
    throng_font font = {0};
    if (context)
        create(context, grid, &font);
    return font;
}
