// BMFont's binary form, version 3: blocks of a type, a size and little-endian fields.
#include <math.h>

#include "assets/fonts/bmfont.h"

enum {
    BLOCK_INFO = 1,
    BLOCK_COMMON,
    BLOCK_PAGES,
    BLOCK_CHARS,
    BLOCK_KERNINGS,
};

enum {
    SIGNATURE_BYTES = 4,
    HEAD_BYTES = 5,
    INFO_BYTES = 14, // before the name
    COMMON_BYTES = 15,
    CHAR_BYTES = 20,
    KERNING_BYTES = 10,
};

static uint32_t unsigned_16(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

static float signed_16(const uint8_t *bytes) {
    return (float)((int32_t)(unsigned_16(bytes) ^ 0x8000) - 0x8000);
}

static bool is_whole(uint8_t type, trg_bytes block) {
    switch (type) {
    case BLOCK_INFO:
        return block.size > INFO_BYTES && block.data[block.size - 1] == 0;
    case BLOCK_COMMON:
        return block.size >= COMMON_BYTES;
    case BLOCK_PAGES:
        return block.size > 0 && block.data[block.size - 1] == 0;
    case BLOCK_CHARS:
        return block.size % CHAR_BYTES == 0;
    case BLOCK_KERNINGS:
        return block.size % KERNING_BYTES == 0;
    default:
        return true;
    }
}

static throng_result read_block(trg_bmfont *font, uint8_t type, trg_bytes block) {
    const uint8_t *at = block.data, *end = at + block.size;
    if (type == BLOCK_INFO) {
        font->info.metrics.size = fabsf(signed_16(at));
        font->has_outline = at[13] > 0;
        trg_bmfont_set_name(font, (const char *)at + INFO_BYTES);
    } else if (type == BLOCK_COMMON) {
        font->has_common = true;
        font->info.metrics.line_height = (float)unsigned_16(at);
        font->info.metrics.baseline = (float)unsigned_16(at + 2);
        font->outline_shares_channel = at[11] == TRG_BMFONT_GLYPH_AND_OUTLINE;
    }
    for (; type == BLOCK_PAGES && at < end; at += strlen((const char *)at) + 1)
        TRG_TRY(trg_bmfont_add_page(font, font->info.pages, (const char *)at));
    for (; type == BLOCK_CHARS && at < end; at += CHAR_BYTES) {
        const throng_glyph glyph = {
            .code = trg_little_endian(at),
            .source = {unsigned_16(at + 4), unsigned_16(at + 6), unsigned_16(at + 8), unsigned_16(at + 10)},
            .offset = {signed_16(at + 12), signed_16(at + 14)},
            .advance = signed_16(at + 16),
            .page = at[18],
        };
        TRG_TRY(trg_bmfont_add_glyph(font, glyph, at[19]));
    }
    for (; type == BLOCK_KERNINGS && at < end; at += KERNING_BYTES)
        TRG_TRY(trg_bmfont_add_kerning(
            font, (throng_kerning){trg_little_endian(at), trg_little_endian(at + 4), signed_16(at + 8)}));
    return THRONG_OK;
}

throng_result trg_bmfont_read_binary(trg_bmfont *font, trg_bytes file) {
    if (!trg_starts_with(file, "BMF\3"))
        return TRG_FAIL(font->error, THRONG_ERROR_UNSUPPORTED,
                        "it is version %d of binary BMFont; only 3 is read",
                        file.size >= SIGNATURE_BYTES ? file.data[3] : 0);
    for (size_t at = SIGNATURE_BYTES; at < file.size;) {
        const size_t left = file.size - at;
        if (left < HEAD_BYTES || trg_little_endian(file.data + at + 1) > left - HEAD_BYTES)
            return TRG_FAIL(font->error, THRONG_ERROR_BAD_FILE, "it is truncated in the block at byte %zu",
                            at);
        const trg_bytes block = {file.data + at + HEAD_BYTES, trg_little_endian(file.data + at + 1)};
        if (!is_whole(file.data[at], block))
            return TRG_FAIL(font->error, THRONG_ERROR_BAD_FILE, "the block of type %d at byte %zu is damaged",
                            file.data[at], at);
        TRG_TRY(read_block(font, file.data[at], block));
        at += HEAD_BYTES + block.size;
    }
    return THRONG_OK;
}
