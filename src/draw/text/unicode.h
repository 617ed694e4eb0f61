// UTF-8, and where lines may break.
#ifndef TRG_DRAW_TEXT_UNICODE_H
#define TRG_DRAW_TEXT_UNICODE_H

#include <throng/base.h>

enum {
    TRG_REPLACEMENT_CHARACTER = 0xFFFD,
    TRG_LAST_CHARACTER = 0x10FFFF,
};

// Reads the character at `*at`, which is before `end`, and steps past it. A bad byte, or the sound start of a
// sequence that is cut short, gives one replacement character.
uint32_t trg_utf8_next(const uint8_t **at, const uint8_t *end);

static inline bool trg_is_no_break_space(uint32_t code) {
    return code == 0xA0 || code == 0x2007 || code == 0x202F;
}

// Spaces at which lines break, and which are then left out.
static inline bool trg_is_space(uint32_t code) {
    if (code < 0x2000)
        return code == ' ' || code == '\t';
    return (code <= 0x200B && !trg_is_no_break_space(code)) || code == 0x205F || code == 0x3000;
}

// Controls and format characters, which need no stand-in.
bool trg_is_invisible(uint32_t code);

// Marks that sit on the character before them.
bool trg_is_mark(uint32_t code);

// `after` is not a space.
bool trg_may_break(uint32_t before, uint32_t after);

#endif
