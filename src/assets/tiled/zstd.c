// Tile data that is compressed with zstd.
#include <zstd.h>
#include <zstd_errors.h>

#include "assets/tiled/reader.h"

size_t trg_tiled_read_zstd(trg_tiled_reader *reader, trg_bytes packed, uint8_t *out, size_t size) {
    const size_t result = ZSTD_decompress(out, size, packed.data, packed.size);
    if (ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall)
        return size + 1;
    if (ZSTD_isError(result) &&
        trg_tiled_got_memory(reader, ZSTD_getErrorCode(result) != ZSTD_error_memory_allocation))
        TRG_TILED_MALFORMED(reader, "the compressed data is damaged: %s", ZSTD_getErrorName(result));
    return result;
}
