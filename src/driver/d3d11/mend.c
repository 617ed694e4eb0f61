// Corrects two declarations in which vkd3d departs from the specification, and which Wine does not read:
// constants that are indexed by a register must say so, and a pixel's position has no perspective.
#include <math.h>
#include <string.h>

#include "driver/d3d11/bytecode.h"

enum {
    CHECKSUM_AT = 4,
    SUMMED_FROM = 20,
    BLOCK_BYTES = 64,

    DECLARE_PIXEL_INPUT = 100, // of a system value
    POSITION = 1,
    MODE_SHIFT = 11, // in a declaration's first token
    CONSTANTS_OPERAND = 8,
};

// A round of MD5 (RFC 1321).
static void add_block(uint32_t *sum, const uint32_t *sines, const unsigned char *bytes) {
    static const uint32_t turns[4][4] = {{7, 12, 17, 22}, {5, 9, 14, 20}, {4, 11, 16, 23}, {6, 10, 15, 21}};
    uint32_t words[BLOCK_BYTES / 4], a = sum[0], b = sum[1], c = sum[2], d = sum[3];
    memcpy(words, bytes, sizeof words);
    for (uint32_t i = 0; i < 64; i++) {
        const uint32_t mixes[] = {(b & c) | (~b & d), (d & b) | (~d & c), b ^ c ^ d, c ^ (b | ~d)};
        const uint32_t picks[] = {i, 5 * i + 1, 3 * i + 5, 7 * i}, turn = turns[i / 16][i % 4];
        const uint32_t mixed = a + mixes[i / 16] + sines[i] + words[picks[i / 16] % 16];
        a = d, d = c, c = b;
        b += mixed << turn | mixed >> (32 - turn);
    }
    sum[0] += a, sum[1] += b, sum[2] += c, sum[3] += d;
}

// MD5 but for its last block, which starts with the length and ends with another form of it.
void trg_dx_checksum(const void *dxbc, size_t size, uint32_t sum[4]) {
    uint32_t sines[64];
    for (int i = 0; i < 64; i++)
        sines[i] = (uint32_t)ldexp(fabs(sin(i + 1)), 32);
    sum[0] = 0x67452301, sum[1] = 0xEFCDAB89, sum[2] = 0x98BADCFE, sum[3] = 0x10325476;
    const unsigned char *next = (const unsigned char *)dxbc + SUMMED_FROM;
    size_t left = size - SUMMED_FROM;
    const uint32_t bits = (uint32_t)left * 8, ending = bits >> 2 | 1;
    for (; left >= BLOCK_BYTES; left -= BLOCK_BYTES, next += BLOCK_BYTES)
        add_block(sum, sines, next);
    const bool fits = left < BLOCK_BYTES - 8;
    unsigned char blocks[2 * BLOCK_BYTES] = {0}, *last = blocks + BLOCK_BYTES;
    unsigned char *rest = fits ? last + 4 : blocks;
    memcpy(rest, next, left);
    rest[left] = 0x80;
    memcpy(last, &bits, 4);
    memcpy(last + BLOCK_BYTES - 4, &ending, 4);
    if (!fits)
        add_block(sum, sines, blocks);
    add_block(sum, sines, last);
}

// A bit for each register. A literal that looks like such an operand counts too, which does no harm.
static uint32_t find_indexed_constants(trg_dxbc_chunk code) {
    uint32_t found = 0;
    for (size_t at = 8; at < code.size; at += 4) {
        const uint32_t token = trg_dxbc_word_at(code, at);
        const bool relative = (token >> 25 & 7) >= 2; // its second index
        if ((token >> 12 & 0xFF) == CONSTANTS_OPERAND && (token >> 20 & 3) == 2 && relative)
            found |= 1U << (trg_dxbc_word_at(code, at + (token >> 31 ? 8 : 4)) & 31);
    }
    return found;
}

static uint32_t mend_token(trg_dxbc_chunk code, size_t at, uint32_t indexed) {
    const uint32_t token = trg_dxbc_word_at(code, at), opcode = token & TRG_DX_OPCODE_MASK;
    if (opcode == TRG_DX_DECLARE_CONSTANTS)
        return token | (indexed >> (trg_dxbc_word_at(code, at + 8) & 31) & 1) << MODE_SHIFT;
    if (opcode != DECLARE_PIXEL_INPUT || trg_dxbc_word_at(code, at + 12) != POSITION)
        return token;
    // The twin without perspective of each mode: at the centre, the centroid or the sample.
    static const uint32_t twins[] = {0, 1, 4, 5, 4, 5, 7, 7};
    return (token & ~(7U << MODE_SHIFT)) | twins[token >> MODE_SHIFT & 7] << MODE_SHIFT;
}

void trg_dx_mend(const throng_shader_stage *stage, unsigned char *mended) {
    const size_t size = stage->dxbc_bytes;
    memcpy(mended, stage->dxbc, size);
    uint32_t sum[4];
    trg_dx_checksum(mended, size, sum);
    // Damaged code must not get a checksum that hides it from Direct3D.
    if (memcmp(mended + CHECKSUM_AT, sum, sizeof sum) != 0)
        return;
    bool damaged = false;
    const trg_dxbc_chunk code = trg_dxbc_find_code((trg_dxbc_chunk){mended, size, &damaged});
    const uint32_t indexed = find_indexed_constants(code);
    for (size_t at = 8; at < code.size; at += 4 * trg_dx_instruction_words(code, at)) {
        const uint32_t token = mend_token(code, at, indexed);
        memcpy(mended + (code.bytes - mended) + at, &token, sizeof token);
    }
    trg_dx_checksum(mended, size, sum);
    memcpy(mended + CHECKSUM_AT, sum, sizeof sum);
}
