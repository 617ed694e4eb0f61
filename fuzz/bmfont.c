// BMFont in its three forms, with its pages.
#include <math.h>
#include <throng/fonts.h>

#include "input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    trg_bytes input = {data, size};
    const throng_files files = fuzz_files(&input);
    throng_error error = {0};
    throng_font_info info;
    if (throng_font_inspect_from(&files, "fonts/first", &info, &error) == THRONG_OK)
        FUZZ_REQUIRE(info.glyphs > 0 && info.pages > 0 && memchr(info.name, 0, sizeof info.name) &&
                     isfinite(info.metrics.size + info.metrics.line_height + info.metrics.baseline));
    else
        FUZZ_REQUIRE(error.message[0]);
    return 0;
}
