// Reads AngelCode's BMFont files.
#ifndef TRG_ASSETS_FONTS_BMFONT_H
#define TRG_ASSETS_FONTS_BMFONT_H

#include <throng/fonts.h>

#include "assets/files.h"
#include "base/error.h"

enum {
    TRG_BMFONT_GLYPH_AND_OUTLINE = 2, // what a channel holds
    TRG_BMFONT_MAX_BYTES = 32 << 20,
    TRG_BMFONT_MAX_PAGES = 1024,
    TRG_BMFONT_MAX_FIELDS = 32, // of one record; more are passed over
};

// Set `heap` and `error`, and zero the rest.
typedef struct trg_bmfont {
    trg_heap *heap;
    throng_error *error;
    throng_font_info info; // with the counts of the arrays below
    throng_glyph *glyphs;
    throng_kerning *kernings;
    char **page_names; // NULL for an id that the file skips
    throng_font_page *pages;
    uint8_t **page_pixels;
    uint64_t pixel_count;
    bool has_common, has_outline, outline_shares_channel;
    float distance_range;
} trg_bmfont;

typedef struct trg_bmfont_field {
    const char *key, *value;
} trg_bmfont_field;

// A line of the text form, or an element of the XML.
typedef struct trg_bmfont_record {
    const char *tag;
    trg_bmfont_field fields[TRG_BMFONT_MAX_FIELDS];
    uint32_t field_count;
} trg_bmfont_record;

throng_result trg_bmfont_read_text(trg_bmfont *font, trg_bytes file);
throng_result trg_bmfont_read_xml(trg_bmfont *font, trg_bytes file);
throng_result trg_bmfont_read_binary(trg_bmfont *font, trg_bytes file);

// For those three.
throng_result trg_bmfont_add_record(trg_bmfont *font, const trg_bmfont_record *record);
throng_result trg_bmfont_add_page(trg_bmfont *font, uint32_t id, const char *name);
throng_result trg_bmfont_add_glyph(trg_bmfont *font, throng_glyph glyph, uint32_t channel_bits);
throng_result trg_bmfont_add_kerning(trg_bmfont *font, throng_kerning kerning);
void trg_bmfont_set_name(trg_bmfont *font, const char *name);

// Loads the pages. Their names follow the first `folder_length` bytes of `folder`, which may be NULL for
// none.
throng_result trg_bmfont_finish(trg_bmfont *font, const throng_files *files, const char *folder,
                                size_t folder_length);

throng_font_desc trg_bmfont_desc(const trg_bmfont *font);
void trg_bmfont_free(trg_bmfont *font);

#endif
