#include "draw/text/unicode.h"

#include "base/compiler.h"

uint32_t trg_utf8_next(const uint8_t **at, const uint8_t *end) {
    const uint32_t lead = *(*at)++;
    if (lead < 0x80)
        return lead;
    if (lead < 0xC2 || lead > 0xF4)
        return TRG_REPLACEMENT_CHARACTER;
    uint32_t more = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
    uint32_t code = lead & 0x3FU >> more;
    // The second byte rules out overlong forms, surrogates and values past the last character.
    uint32_t low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    uint32_t high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    for (; more > 0; more--, low = 0x80, high = 0xBF) {
        if (*at == end || **at < low || **at > high)
            return TRG_REPLACEMENT_CHARACTER;
        code = code << 6 | (*(*at)++ & 0x3FU);
    }
    return code;
}

// The ranges ascend.
static bool is_in(uint32_t code, const uint32_t (*ranges)[2], size_t count) {
    for (size_t i = 0; i < count && ranges[i][0] <= code; i++)
        if (code <= ranges[i][1])
            return true;
    return false;
}

static bool is_one_of(uint32_t code, const uint16_t *codes, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (codes[i] == code)
            return true;
    return false;
}

bool trg_is_invisible(uint32_t code) {
    static const uint32_t ranges[][2] = {{0, 0x1F},        {0x7F, 0x9F},     {0xAD, 0xAD},
                                         {0x200B, 0x200F}, {0x202A, 0x202E}, {0x2060, 0x2069},
                                         {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF}};
    return is_in(code, ranges, TRG_COUNT(ranges));
}

bool trg_is_mark(uint32_t code) {
    static const uint32_t ranges[][2] = {
        {0x300, 0x36F}, {0x1160, 0x11FF}, {0x3099, 0x309A}, {0xFE00, 0xFE0F}};
    return is_in(code, ranges, TRG_COUNT(ranges));
}

// Hangul, kana, ideographs and their punctuation, between which lines break without a space.
static bool is_east_asian(uint32_t code) {
    static const uint32_t ranges[][2] = {{0x1100, 0x11FF}, {0x2E80, 0x9FFF}, {0xAC00, 0xD7FF},
                                         {0xF900, 0xFAFF}, {0xFF01, 0xFF9F}, {0x20000, 0x3FFFF}};
    return is_in(code, ranges, TRG_COUNT(ranges));
}

static bool may_start_line(uint32_t code) {
    static const uint16_t closers[] = {
        '!', '"', '%', '\'', ')', ',', '.', ':', ';', '?', ']', '}', 0x2019, 0x201D, 0x2025, 0x2026, 0x2060,
        // Full-width stops and closing brackets
        0x3001, 0x3002, 0x3009, 0x300B, 0x300D, 0x300F, 0x3011, 0x3015, 0x3017, 0x3019, 0x301C, 0x30FB,
        0xFF01, 0xFF09, 0xFF0C, 0xFF0E, 0xFF1A, 0xFF1B, 0xFF1F, 0xFF3D, 0xFF5D, 0xFF61, 0xFF63, 0xFF64,
        // Small kana, and marks that repeat, lengthen or voice
        0x3041, 0x3043, 0x3045, 0x3047, 0x3049, 0x3063, 0x3083, 0x3085, 0x3087, 0x308E, 0x30A1, 0x30A3,
        0x30A5, 0x30A7, 0x30A9, 0x30C3, 0x30E3, 0x30E5, 0x30E7, 0x30EE, 0x30F5, 0x30F6, 0x3005, 0x309D,
        0x309E, 0x30FC, 0x30FD, 0x30FE, 0xFF70, 0xFF9E, 0xFF9F};
    return !is_one_of(code, closers, TRG_COUNT(closers));
}

static bool may_end_line(uint32_t code) {
    static const uint16_t openers[] = {'"',    '\'',   '(',    '[',    '{',    0x2018, 0x201C,
                                       0x2060, 0x3008, 0x300A, 0x300C, 0x300E, 0x3010, 0x3014,
                                       0x3016, 0x3018, 0xFF08, 0xFF3B, 0xFF5B, 0xFF62};
    return !is_one_of(code, openers, TRG_COUNT(openers));
}

bool trg_may_break(uint32_t before, uint32_t after) {
    if (trg_is_space(before))
        return true;
    if (trg_is_no_break_space(before) || trg_is_no_break_space(after))
        return false;
    if (before == '-' || before == 0x2013 || before == 0x2014)
        return after >= 'A' && may_start_line(after); // a sign stays with its number
    return (is_east_asian(before) || is_east_asian(after)) && may_end_line(before) && may_start_line(after);
}
