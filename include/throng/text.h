// Text on the canvas, and fonts made in code. <throng/fonts.h> loads them from files. See docs/text.md.
#ifndef THRONG_TEXT_H
#define THRONG_TEXT_H

#include <throng/canvas.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    THRONG_MAX_GLYPH_SIDE = 2047,    // pixels
    THRONG_MAX_TEXT_BYTES = 1 << 24, // in one call
};

// The null font is the built-in one, which has ASCII in white with a black outline.
typedef struct throng_font {
    uint64_t id;
} throng_font;

typedef enum throng_align {
    THRONG_ALIGN_LEFT = 0,
    THRONG_ALIGN_CENTER,
    THRONG_ALIGN_RIGHT,
} throng_align;

// The text's box is as wide as `wrap_width`, or else as its longest line. Lengths are in the world's units.
// Under a canvas with `space` the text is a label that faces the camera, and they are in pixels.
typedef struct throng_text {
    const char *string; // UTF-8; bad bytes count as U+FFFD
    size_t length;      // bytes; 0 when it ends in a zero
    throng_font font;
    float position[3];  // z counts only in space
    float pivot[2];     // the point of the box at `position`: 0, 0 is its top left and 1, 1 its bottom right
    float rotation;     // radians, clockwise about the pivot
    float size;         // default: the font's own
    float wrap_width;   // 0 for no wrapping
    float line_spacing; // times the font's line height; default 1
    throng_align align;
    throng_color color; // multiplies the font's; all zeros mean white
    bool in_world;      // in space: lengths are in the world's units, so the label shrinks with distance
} throng_text;

throng_result throng_text_draw(throng_context *context, const throng_text *text);

typedef struct throng_text_extent {
    float width,
        height;     // how far the pen goes in the longest line; from the first line's top to the last's foot
    uint32_t lines; // 0 for an empty string
} throng_text_extent;

// Needs no target. All zeros on failure.
throng_text_extent throng_text_measure(throng_context *context, const throng_text *text);

// As printf, in the built-in font, at pixels of the viewport whatever the canvas is.
#if defined(__MINGW32__) && !defined(__clang__)
__attribute__((format(gnu_printf, 4, 5)))
#elif defined(__GNUC__)
__attribute__((format(printf, 4, 5)))
#endif
throng_result
throng_text_debug(throng_context *context, float x, float y, const char *format, ...);

// In pixels.
typedef struct throng_font_metrics {
    float size;        // what throng_text.size is compared with; default: the line height
    float line_height; // above 0
    float baseline;    // down from the top of a line
} throng_font_metrics;

// All zeros for a stale handle.
throng_font_metrics throng_font_get_metrics(throng_context *context, throng_font font);

// The handle goes stale at once. Text already drawn is not affected.
throng_result throng_font_destroy(throng_context *context, throng_font font);

// Bitmap fonts

// A grey page that is opaque, or whose alpha equals its grey, holds white glyphs: brightness is their
// coverage.
typedef struct throng_font_page {
    uint32_t width, height;
    const void *pixels; // RGBA, 8 bits each, straight alpha, top row first, tightly packed
} throng_font_page;

typedef enum throng_glyph_channel {
    THRONG_GLYPH_ALL_CHANNELS = 0,
    THRONG_GLYPH_RED, // this channel alone is the coverage of a white glyph
    THRONG_GLYPH_GREEN,
    THRONG_GLYPH_BLUE,
    THRONG_GLYPH_ALPHA,
} throng_glyph_channel;

typedef struct throng_glyph {
    uint32_t code; // Unicode; when it is given twice, the later counts
    uint32_t page;
    throng_rect source; // may be empty
    float offset[2];    // pixels from the pen, at the top of the line, to the top left corner
    float advance;
    throng_glyph_channel channel;
} throng_glyph;

typedef struct throng_kerning {
    uint32_t first, second; // Unicode; a pair that names an absent glyph is ignored
    float amount;           // pixels added between them
} throng_kerning;

// Everything is copied. The pages are packed into one texture.
typedef struct throng_font_desc {
    throng_font_metrics metrics;
    const throng_font_page *pages;
    const throng_glyph *glyphs;
    const throng_kerning *kernings;
    uint32_t page_count, glyph_count, kerning_count;
    // Above 0, to 255: the pages are a signed distance field, whose values span this many pixels. It is the
    // median of red, green and blue, or alpha where those are all white.
    float distance_range;
    bool outlined; // in glyphs of one channel, values to 127 cover a black outline and higher ones whiten it
} throng_font_desc;

throng_font throng_font_create(throng_context *context, const throng_font_desc *desc);

// An image of equal cells, in rows from the top left.
typedef struct throng_font_grid {
    throng_font_page image;
    uint32_t cell_width, cell_height;
    const char *characters; // UTF-8, one for each cell; NULL counts up from `first`
    uint32_t first;         // such as ' '
} throng_font_grid;

throng_font throng_font_create_grid(throng_context *context, const throng_font_grid *grid);

// Fonts whose glyphs arrive when they are first drawn

typedef struct throng_shaped_glyph {
    uint32_t id;      // the source's own
    uint32_t cluster; // index of the first character that it stands for; no line breaks inside a cluster
    float advance;    // pixels
    float offset[2];  // pixels from the pen; y runs down
    bool right_to_left;
} throng_shaped_glyph;

typedef struct throng_glyph_image {
    uint32_t width, height;
    const uint8_t *coverage; // a byte for each pixel, top row first
    size_t row_bytes;
    int32_t left, top; // pixels from the pen, on the baseline, to the top left corner; y runs down
} throng_glyph_image;

// What the functions give out must last until the next call of the same one. They must not call Throng on
// this context, and fill `error` when they fail.
typedef struct throng_font_source {
    throng_font_metrics metrics;
    // Turns a paragraph's Unicode characters into glyphs, in reading order.
    throng_result (*shape)(void *user, const uint32_t *codes, uint32_t code_count,
                           const throng_shaped_glyph **glyphs, uint32_t *glyph_count, throng_error *error);
    // Draws a glyph moved right by `shift` pixels, from 0 to below 1.
    throng_result (*render)(void *user, uint32_t id, float shift, throng_glyph_image *image,
                            throng_error *error);
    void (*destroy)(void *user); // optional; runs when the font is destroyed, and not when creating it fails
    void *user;
} throng_font_source;

throng_font throng_font_create_from_source(throng_context *context, const throng_font_source *source);

#ifdef __cplusplus
}
#endif
#endif
