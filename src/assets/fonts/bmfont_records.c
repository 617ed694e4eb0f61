// The meaning of the records of BMFont's text and XML forms. Counts are passed over: generators get them
// wrong.
#include <math.h>

#include "assets/fonts/bmfont.h"

// The first fault stays in `result`, and later values are then 0.
typedef struct field_reader {
    const trg_bmfont_record *record;
    throng_error *error;
    throng_result result;
} field_reader;

static const char *find(const field_reader *reader, const char *key) {
    for (uint32_t i = 0; i < reader->record->field_count; i++)
        if (strcmp(reader->record->fields[i].key, key) == 0)
            return reader->record->fields[i].value;
    return NULL;
}

static const char *text_of(field_reader *reader, const char *key) {
    const char *text = find(reader, key);
    if (!text && reader->result == THRONG_OK)
        reader->result =
            TRG_FAIL(reader->error, THRONG_ERROR_BAD_FILE, "`%s` has no %s", reader->record->tag, key);
    return reader->result == THRONG_OK ? text : NULL;
}

// NaN unless it is a plain decimal. strtod would follow the locale.
static double decimal(const char *text) {
    const double sign = *text == '-' ? -1 : 1;
    text += *text == '-' || *text == '+';
    double digits = 0, divisor = 1;
    bool any = false, fraction = false;
    for (; *text; text++) {
        if (*text == '.' && !fraction) {
            fraction = true;
            continue;
        }
        if (*text < '0' || *text > '9')
            return NAN;
        digits = digits * 10 + (*text - '0');
        divisor *= fraction ? 10 : 1;
        any = true;
    }
    return any ? sign * digits / divisor : NAN;
}

static double in_range(field_reader *reader, const char *key, double low, bool whole) {
    const char *text = text_of(reader, key);
    if (!text)
        return 0;
    const double value = decimal(text);
    if (value >= low && value <= UINT32_MAX && (!whole || value == floor(value)))
        return value;
    reader->result = TRG_FAIL(reader->error, THRONG_ERROR_BAD_FILE,
                              "%s of `%s` is '%.40s', not a %snumber from %.0f to %u", key,
                              reader->record->tag, text, whole ? "whole " : "", low, UINT32_MAX);
    return 0;
}

static float length_of(field_reader *reader, const char *key) {
    return (float)in_range(reader, key, INT32_MIN, false);
}

static uint32_t whole_of(field_reader *reader, const char *key) {
    return (uint32_t)in_range(reader, key, 0, true);
}

// -1 names the glyph for missing characters.
static uint32_t code_of(field_reader *reader, const char *key) {
    return (uint32_t)(int64_t)in_range(reader, key, -1, true);
}

static float length_or_zero(field_reader *reader, const char *key) {
    const char *text = find(reader, key);
    return text && *text ? length_of(reader, key) : 0;
}

static uint32_t whole_or_zero(field_reader *reader, const char *key) {
    const char *text = find(reader, key);
    return text && *text ? whole_of(reader, key) : 0;
}

static throng_result add_char(trg_bmfont *font, field_reader *reader) {
    throng_glyph glyph = {.code = code_of(reader, "id")};
    glyph.source.x = whole_of(reader, "x");
    glyph.source.y = whole_of(reader, "y");
    glyph.source.width = whole_of(reader, "width");
    glyph.source.height = whole_of(reader, "height");
    glyph.offset[0] = length_of(reader, "xoffset");
    glyph.offset[1] = length_of(reader, "yoffset");
    glyph.advance = length_of(reader, "xadvance");
    glyph.page = whole_or_zero(reader, "page");
    const uint32_t channel_bits = whole_or_zero(reader, "chnl");
    TRG_TRY(reader->result);
    return trg_bmfont_add_glyph(font, glyph, channel_bits);
}

throng_result trg_bmfont_add_record(trg_bmfont *font, const trg_bmfont_record *record) {
    field_reader reader = {record, font->error};
    throng_font_metrics *metrics = &font->info.metrics;
    if (strcmp(record->tag, "char") == 0)
        return add_char(font, &reader);
    if (strcmp(record->tag, "kerning") == 0) {
        const uint32_t first = code_of(&reader, "first"), second = code_of(&reader, "second");
        const float amount = length_of(&reader, "amount");
        TRG_TRY(reader.result);
        return trg_bmfont_add_kerning(font, (throng_kerning){first, second, amount});
    }
    if (strcmp(record->tag, "page") == 0) {
        const uint32_t id = whole_or_zero(&reader, "id");
        const char *name = text_of(&reader, "file");
        return name ? trg_bmfont_add_page(font, id, name) : reader.result;
    }
    if (strcmp(record->tag, "info") == 0) {
        const char *name = find(&reader, "face");
        trg_bmfont_set_name(font, name ? name : "");
        metrics->size = fabsf(length_or_zero(&reader, "size")); // negative when it is the characters' height
        font->has_outline = length_or_zero(&reader, "outline") > 0;
    } else if (strcmp(record->tag, "common") == 0) {
        font->has_common = true;
        metrics->line_height = length_of(&reader, "lineHeight");
        metrics->baseline = length_or_zero(&reader, "base");
        font->outline_shares_channel = whole_or_zero(&reader, "alphaChnl") == TRG_BMFONT_GLYPH_AND_OUTLINE;
    } else if (strcmp(record->tag, "distanceField") == 0) {
        font->distance_range = length_of(&reader, "distanceRange");
    }
    return reader.result;
}
