// Turns a string into lines of glyphs. Lengths are in the font's pixels.
#ifndef TRG_DRAW_TEXT_LAYOUT_H
#define TRG_DRAW_TEXT_LAYOUT_H

#include <throng/text.h>

#include "base/heap.h"

struct trg_font;

typedef struct trg_placed {
    float kerning; // before it
    float advance;
    uint32_t glyph;
    uint32_t code; // its first character; 0 for the later glyphs of a cluster
} trg_placed;

// What a font's source adds to that.
typedef struct trg_shaped {
    uint32_t id;
    float offset[2];
    bool right_to_left;
    float x; // in its line, set by trg_font_fetch_glyphs
} trg_shaped;

typedef struct trg_text_line {
    uint32_t first, end; // in `placed`
    float width;
} trg_text_line;

// Zeroed, it is empty. Its arrays are reused from one text to the next.
typedef struct trg_text_layout {
    trg_placed *placed;
    trg_shaped *shaped; // beside `placed`, for a font with a source
    trg_text_line *lines;
    uint32_t *codes; // of one paragraph
    uint32_t placed_count, line_count;
    uint32_t placed_room, line_room; // known to be reserved, which saves asking for each short text
    float width;                     // of the longest line
} trg_text_layout;

// `wrap_width` is infinite for no wrapping.
throng_result trg_text_lay_out(throng_context *context, const struct trg_font *font, const char *string,
                               size_t length, float wrap_width, trg_text_layout *layout);

void trg_text_layout_free(trg_text_layout *layout, trg_heap *heap);

#endif
