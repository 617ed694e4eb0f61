// In place of fonts/outline*.c, in a build without FreeType and HarfBuzz.
#include "assets/fonts/outline.h"

throng_result trg_outline_open(trg_heap *heap, trg_bytes file, const throng_font_options *options,
                               throng_font_source *source, throng_font_info *info, throng_error *error) {
    (void)heap;
    (void)file;
    (void)options;
    (void)source;
    (void)info;
    return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED,
                    "it is an outline font, and Throng was built with THRONG_WITH_OUTLINES off");
}
