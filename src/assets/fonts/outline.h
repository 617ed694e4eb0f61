// TrueType and OpenType fonts, as a source of glyphs.
#ifndef TRG_ASSETS_FONTS_OUTLINE_H
#define TRG_ASSETS_FONTS_OUTLINE_H

#include <throng/fonts.h>

#include "assets/files.h"
#include "base/error.h"

// Copies `file`. `source` starts zeroed; if it has a `user` afterwards, destroy that, even after a failure.
throng_result trg_outline_open(trg_heap *heap, trg_bytes file, const throng_font_options *options,
                               throng_font_source *source, throng_font_info *info, throng_error *error);

#endif
