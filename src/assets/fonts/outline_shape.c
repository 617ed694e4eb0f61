// Cuts a paragraph into runs of one face and one script, and shapes each.
#include "assets/fonts/outline_font.h"
#include "draw/text/unicode.h"

typedef struct text_run {
    uint32_t first, end, face;
    hb_script_t script;
} text_run;

static bool has(const trg_outline_font *font, uint32_t face, uint32_t code) {
    hb_codepoint_t glyph;
    return hb_font_get_nominal_glyph(font->faces[face].shaper, code, &glyph);
}

// When no face has the character, the first draws its sign for a missing one.
static uint32_t face_for(const trg_outline_font *font, uint32_t code) {
    for (uint32_t face = 0; font->face_count > 1 && face < font->face_count; face++)
        if (has(font, face, code))
            return face;
    return 0;
}

static bool is_right_to_left(hb_script_t script) {
    return hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL;
}

static text_run next_run(const trg_outline_font *font, const uint32_t *codes, uint32_t first,
                         uint32_t count) {
    hb_unicode_funcs_t *unicode = hb_buffer_get_unicode_funcs(font->buffer);
    text_run run = {first, first, face_for(font, codes[first]), HB_SCRIPT_COMMON};
    uint32_t after_letters = first;
    for (; run.end < count; run.end++) {
        const uint32_t code = codes[run.end];
        const hb_script_t script = hb_unicode_script(unicode, code);
        const bool attaches = script == HB_SCRIPT_INHERITED || trg_is_invisible(code);
        const bool shared = attaches || script == HB_SCRIPT_COMMON;
        // Digits read from the left, whatever is around them.
        const bool digit =
            hb_unicode_general_category(unicode, code) == HB_UNICODE_GENERAL_CATEGORY_DECIMAL_NUMBER;
        const hb_script_t own = digit && (shared || is_right_to_left(script)) ? HB_SCRIPT_COMMON : script;
        const bool stays = attaches ? trg_is_invisible(code) || has(font, run.face, code)
                                    : code == ' ' && is_right_to_left(run.script);
        if (!stays && face_for(font, code) != run.face)
            break;
        if (digit && is_right_to_left(run.script))
            break;
        if (!shared && own != HB_SCRIPT_COMMON) {
            if (run.end > first && own != run.script &&
                (run.script != HB_SCRIPT_COMMON || is_right_to_left(own)))
                break;
            run.script = own;
        }
        after_letters = attaches || !shared ? run.end + 1 : after_letters;
    }
    // Spaces and stops after right-to-left words go with what follows.
    if (is_right_to_left(run.script) && run.end < count)
        run.end = after_letters;
    return run;
}

throng_result trg_outline_shape(void *user, const uint32_t *codes, uint32_t code_count,
                                const throng_shaped_glyph **glyphs, uint32_t *glyph_count,
                                throng_error *error) {
    trg_outline_font *font = user;
    hb_buffer_t *buffer = font->buffer;
    uint32_t total = 0;
    for (text_run run = {0}; run.end < code_count;) {
        run = next_run(font, codes, run.end, code_count);
        const bool right_to_left = is_right_to_left(run.script);
        hb_buffer_clear_contents(buffer);
        hb_buffer_add_codepoints(buffer, codes, (int)code_count, run.first, (int)(run.end - run.first));
        hb_buffer_set_script(buffer, run.script);
        hb_buffer_set_direction(buffer, right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
        hb_shape(font->faces[run.face].shaper, buffer, NULL, 0);
        if (right_to_left)
            hb_buffer_reverse(buffer);
        unsigned count;
        const hb_glyph_info_t *found = hb_buffer_get_glyph_infos(buffer, &count);
        const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(buffer, NULL);
        if (!hb_buffer_allocation_successful(buffer) ||
            !TRG_RESERVE(font->heap, font->shaped, (size_t)total + count))
            return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "no memory to shape %u characters",
                            code_count);
        for (unsigned i = 0; i < count; i++)
            font->shaped[total++] = (throng_shaped_glyph){
                .id = run.face << TRG_FACE_SHIFT | (found[i].codepoint & ((1U << TRG_FACE_SHIFT) - 1)),
                .cluster = found[i].cluster,
                .advance = (float)places[i].x_advance / TRG_SUBPIXELS,
                .offset = {(float)places[i].x_offset / TRG_SUBPIXELS,
                           -(float)places[i].y_offset / TRG_SUBPIXELS},
                .right_to_left = right_to_left,
            };
    }
    *glyphs = font->shaped;
    *glyph_count = total;
    return THRONG_OK;
}
