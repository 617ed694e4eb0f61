// One texture that holds a font's glyphs, each with clear pixels around it. Glyphs keep their place as it
// grows.
#ifndef TRG_DRAW_TEXT_ATLAS_H
#define TRG_DRAW_TEXT_ATLAS_H

#include "gpu/gpu.h"

typedef struct trg_shelf {
    uint32_t y, height, filled;
} trg_shelf;

// Zeroed, it is empty.
typedef struct trg_glyph_atlas {
    throng_color *pixels; // premultiplied
    uint32_t width, height;
    trg_shelf *shelves;
    uint32_t shelf_count;
    throng_texture texture;
    bool grown;        // since the texture was made
    uint32_t dirty[4]; // left, top, right and bottom of what the texture lacks; all zeros for nothing
} trg_glyph_atlas;

// Finds room for a glyph, which the caller then writes to `pixels`. THRONG_ERROR_LIMIT when it is full.
throng_result trg_glyph_atlas_add(throng_context *context, trg_glyph_atlas *atlas, throng_rect *rect,
                                  throng_error *error);

// Brings the texture up to date. Reports its own failures.
throng_result trg_glyph_atlas_upload(throng_context *context, trg_glyph_atlas *atlas);

// Keeps the texture alone, for an atlas that gets no more glyphs.
void trg_glyph_atlas_seal(throng_context *context, trg_glyph_atlas *atlas);

// Leaves it empty.
void trg_glyph_atlas_free(throng_context *context, trg_glyph_atlas *atlas);

#endif
