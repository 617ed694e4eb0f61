// Fonts, and the state that text keeps in a context.
#ifndef TRG_DRAW_TEXT_FONT_H
#define TRG_DRAW_TEXT_FONT_H

#include <throng/text.h>

#include "base/handles.h"
#include "draw/text/atlas.h"
#include "draw/text/layout.h"
#include "draw/text/map.h"

enum {
    TRG_ASCII = 128,
    TRG_NO_GLYPH = 0, // every font's first glyph has no picture and no advance
};

#define TRG_MAX_FONT_LENGTH 65536.0F // pixels, for metrics, offsets, advances and kerning

typedef struct trg_glyph {
    float offset[2];
    uint32_t source, size; // as text_shared.h packs them
    float advance;
    uint32_t item_bytes; // that it takes in a run: none without a picture
} trg_glyph;

typedef struct trg_font {
    throng_font_metrics metrics;
    trg_glyph_atlas atlas;
    trg_glyph *glyphs;
    uint32_t glyph_count;
    trg_key_map glyph_of;      // by character; with a source, by id and shift
    throng_font_source source; // zeros in a bitmap font, which has the rest

    trg_placed ascii[TRG_ASCII]; // without kerning
    uint32_t stand_in;
    float (*ascii_kerning)[TRG_ASCII]; // NULL without kerning
    trg_key_map kerning;               // the bits of a float, by trg_pair_key, for the other pairs
    float distance_range;
} trg_font;

typedef struct trg_texts {
    trg_handles fonts;
    throng_font built_in; // made on first use
    trg_text_layout layout;
    char *printed; // by throng_text_debug
} trg_texts;

static inline uint64_t trg_pair_key(uint32_t first, uint32_t second) {
    return (uint64_t)first << 32 | second;
}

static inline trg_heap *trg_text_heap(throng_context *context) {
    return trg_context_heap(context, THRONG_MEMORY_OTHER);
}

// Those without an `error` report their own failures.

throng_result trg_texts_of(throng_context *context, trg_texts **texts);
throng_result trg_font_find(throng_context *context, trg_texts *texts, throng_font handle, trg_font **font);

// Checks the metrics, and gives a font that has only TRG_NO_GLYPH. Follow it with trg_font_finish.
throng_result trg_font_begin(throng_context *context, throng_font_metrics metrics, trg_font **font,
                             throng_error *error);

// Gives the font a handle. When `error` holds a failure, reports that and frees the font, which may be NULL.
throng_font trg_font_finish(throng_context *context, trg_font *font, const throng_error *error);

// Appends a glyph with a picture of `rect`'s size, which the caller writes to the atlas at `rect`.
throng_result trg_font_add_glyph(throng_context *context, trg_font *font, uint64_t key, trg_glyph glyph,
                                 throng_rect *rect, throng_error *error);

// As throng_font_create. With a `path`, faults are blamed on that file.
throng_font trg_font_create_named(throng_context *context, const throng_font_desc *desc, const char *path);

throng_font trg_font_create_built_in(throng_context *context);

// For a font with a source: renders the glyphs that are new, and replaces each id in the layout by its glyph.
throng_result trg_font_fetch_glyphs(throng_context *context, trg_font *font, trg_text_layout *layout);

#endif
