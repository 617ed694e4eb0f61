// A run of text holds items of four words. Glyphs follow two items that place their text, and have no width:
//
//   origin x        origin y   origin z        0
//   scale           rotation   colour          the form
//   x, in the font  y          u | v << 16     width | height << 11 | the origin's index, modulo 1024, << 22
#ifndef TRG_DRAW_TEXT_TEXT_SHARED_H
#define TRG_DRAW_TEXT_TEXT_SHARED_H

#define TRG_TEXT_ITEM_BYTES 16U
#define TRG_GLYPH_SIDE_MASK 2047U
#define TRG_GLYPH_HEIGHT_SHIFT 11U
#define TRG_GLYPH_HEAD_SHIFT 22U
#define TRG_GLYPH_HEAD_REACH 1024U

// The form: this flag, and above it a distance field's range.
#define TRG_TEXT_IN_WORLD 2048U
#define TRG_TEXT_RANGE_SHIFT 12U
#define TRG_TEXT_RANGE_STEPS 256.0F // for each pixel

// Above this many of the atlas's pixels across one of the screen, a pixel takes several samples.
#define TRG_TEXT_SHRUNKEN 1.05F

#endif
