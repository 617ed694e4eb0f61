// TrueType and OpenType: FreeType renders glyphs, and HarfBuzz shapes text.
#ifndef TRG_ASSETS_FONTS_OUTLINE_FONT_H
#define TRG_ASSETS_FONTS_OUTLINE_FONT_H

#include <ft2build.h>
#include <hb.h>
#include FT_FREETYPE_H
#include FT_MODULE_H

#include "assets/fonts/outline.h"

enum {
    TRG_FACE_SHIFT = 24, // a glyph's id is its face above this bit, and its index in that
    TRG_SUBPIXELS = 64,  // the unit of both libraries here
};

typedef struct trg_outline_face {
    uint8_t *file;
    FT_Face outlines;
    hb_font_t *shaper;
} trg_outline_face;

// A font and its fallbacks.
typedef struct trg_outline_font {
    trg_heap *heap;
    struct FT_MemoryRec_ memory;
    FT_Library library;
    float size;
    trg_outline_face faces[1 + THRONG_MAX_FONT_FALLBACKS];
    uint32_t face_count;
    hb_buffer_t *buffer;
    throng_shaped_glyph *shaped;
} trg_outline_font;

// For a throng_font_source. `user` is the font.
throng_result trg_outline_shape(void *user, const uint32_t *codes, uint32_t code_count,
                                const throng_shaped_glyph **glyphs, uint32_t *glyph_count,
                                throng_error *error);

#endif
