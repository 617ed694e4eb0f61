// In place of tiled/zstd.c, in a build without zstd.
#include "assets/tiled/reader.h"

size_t trg_tiled_read_zstd(trg_tiled_reader *reader, trg_bytes packed, uint8_t *out, size_t size) {
    (void)packed;
    (void)out;
    (void)size;
    TRG_TILED_FAIL(reader, THRONG_ERROR_UNSUPPORTED,
                   "the data is compressed with zstd, and Throng was built with THRONG_WITH_ZSTD off");
    return 0;
}
