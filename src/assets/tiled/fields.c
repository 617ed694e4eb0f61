#include <math.h>
#include <stdlib.h>

#include "assets/tiled/reader.h"

bool trg_tiled_spend(trg_tiled_reader *reader, uint64_t bytes) {
    return trg_tiled_ok(reader) && trg_budget_spend(&reader->budget, bytes, &reader->error) == THRONG_OK;
}

void *trg_tiled_allocate(trg_tiled_reader *reader, size_t count, size_t size) {
    if (!trg_tiled_spend(reader, (uint64_t)count * size))
        return NULL;
    void *block = trg_blocks_cut(reader->memory, count, size);
    trg_tiled_got_memory(reader, block != NULL);
    return block;
}

const char *trg_tiled_copy(trg_tiled_reader *reader, const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = size > 1 ? trg_tiled_allocate(reader, size, 1) : NULL;
    return copy ? memcpy(copy, text, size) : "";
}

static const trg_json *field(const trg_tiled_reader *reader, const trg_json *owner, const char *key) {
    return trg_tiled_ok(reader) ? trg_json_get(owner, key) : NULL;
}

const trg_json *trg_tiled_list(trg_tiled_reader *reader, const trg_json *owner, const char *key) {
    const trg_json *list = field(reader, owner, key);
    if (list && !trg_json_is(list, TRG_JSON_ARRAY))
        TRG_TILED_MALFORMED(reader, "%s is not an array", key);
    for (size_t i = 0; i < trg_json_length(list) && trg_tiled_ok(reader); i++)
        if (!trg_json_is(trg_json_at(list, i), TRG_JSON_OBJECT))
            TRG_TILED_MALFORMED(reader, "%s[%zu] is not an object", key, i);
    return trg_tiled_ok(reader) ? list : NULL;
}

const char *trg_tiled_peek(trg_tiled_reader *reader, const trg_json *owner, const char *key,
                           const char *fallback) {
    const trg_json *value = field(reader, owner, key);
    if (value && !trg_json_is(value, TRG_JSON_STRING))
        TRG_TILED_MALFORMED(reader, "%s is not a string", key);
    else if (value && strlen(value->text) != value->count)
        TRG_TILED_MALFORMED(reader, "%s holds a null character", key);
    return value && trg_tiled_ok(reader) ? value->text : fallback;
}

const char *trg_tiled_string(trg_tiled_reader *reader, const trg_json *owner, const char *key,
                             const char *fallback) {
    const char *text = trg_tiled_peek(reader, owner, key, NULL);
    return text ? trg_tiled_copy(reader, text) : fallback;
}

// For tiles and objects: Tiled 1.9 writes "class" where other versions write "type".
const char *trg_tiled_class(trg_tiled_reader *reader, const trg_json *owner, const char *fallback) {
    const char *name = trg_tiled_string(reader, owner, field(reader, owner, "class") ? "class" : "type", "");
    return *name ? name : fallback;
}

double trg_tiled_number(trg_tiled_reader *reader, const trg_json *owner, const char *key, double fallback) {
    const trg_json *value = field(reader, owner, key);
    if (!value)
        return fallback;
    if (trg_json_is(value, TRG_JSON_NUMBER))
        return trg_json_number(value);
    if (!trg_json_is(value, TRG_JSON_STRING)) {
        TRG_TILED_MALFORMED(reader, "%s is not a number", key);
        return fallback;
    }
    const char *text = trg_json_text(value);
    char *end = NULL;
    const double number = strtod(text, &end);
    if (end != text && end[strspn(end, " ")] == 0 && isfinite(number))
        return number;
    TRG_TILED_MALFORMED(reader, "%s is \"%s\", which is not a number", key, text);
    return fallback;
}

float trg_tiled_float(trg_tiled_reader *reader, const trg_json *owner, const char *key, float fallback) {
    const double number = trg_tiled_number(reader, owner, key, fallback);
    if (fabs(number) <= 1e9)
        return (float)number;
    TRG_TILED_FAIL(reader, THRONG_ERROR_LIMIT, "%s is %g; the limit is 1e9 either way", key, number);
    return fallback;
}

int64_t trg_tiled_whole(trg_tiled_reader *reader, const trg_json *owner, const char *key, int64_t fallback,
                        int64_t lowest, int64_t highest) {
    const double number = trg_tiled_number(reader, owner, key, NAN);
    if (isnan(number)) {
        if (fallback < lowest)
            TRG_TILED_MALFORMED(reader, "%s is missing", key);
        return TRG_MAX(fallback, lowest);
    }
    if (number >= (double)lowest && number <= (double)highest && number == floor(number))
        return (int64_t)number;
    TRG_TILED_FAIL(reader, number > (double)highest ? THRONG_ERROR_LIMIT : THRONG_ERROR_BAD_FILE,
                   "%s is %.15g, not a whole number from %lld to %lld", key, number, (long long)lowest,
                   (long long)highest);
    return lowest;
}

uint32_t trg_tiled_count(trg_tiled_reader *reader, const trg_json *owner, const char *key, uint32_t highest) {
    return (uint32_t)trg_tiled_whole(reader, owner, key, 0, 0, highest);
}

bool trg_tiled_flag(trg_tiled_reader *reader, const trg_json *owner, const char *key, bool fallback) {
    const trg_json *value = field(reader, owner, key);
    if (trg_json_is(value, TRG_JSON_BOOLEAN))
        return trg_json_is_true(value);
    if (trg_json_is(value, TRG_JSON_STRING))
        return trg_tiled_choice(reader, owner, key, (const char *const[]){"0", "1", "false", "true", NULL}) %
               2;
    return trg_tiled_whole(reader, owner, key, fallback, 0, 1);
}

throng_color trg_tiled_color(trg_tiled_reader *reader, const trg_json *owner, const char *key,
                             throng_color fallback) {
    const char *text = trg_tiled_peek(reader, owner, key, "");
    const char *digits = text + (*text == '#');
    const size_t length = strspn(digits, "0123456789abcdefABCDEF");
    // Tiled writes a transparent colour without its #, and ignores any other colour that lacks one.
    if (!*text || (digits == text && !digits[length] && strcmp(key, "transparentcolor") != 0))
        return fallback;
    if (digits[length] || (length != 6 && length != 8)) {
        TRG_TILED_MALFORMED(reader, "%s is \"%s\", not #RRGGBB or #AARRGGBB", key, text);
        return fallback;
    }
    const unsigned long value = strtoul(digits, NULL, 16);
    return (throng_color){(uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value,
                          length == 8 ? (uint8_t)(value >> 24) : 255};
}

uint32_t trg_tiled_choice(trg_tiled_reader *reader, const trg_json *owner, const char *key,
                          const char *const *words) {
    const char *text = trg_tiled_peek(reader, owner, key, "");
    for (uint32_t i = 0; words[i]; i++)
        if (strcmp(text, words[i]) == 0)
            return i;
    if (*text)
        TRG_TILED_FAIL(reader, THRONG_ERROR_UNSUPPORTED, "the %s \"%s\" is not supported", key, text);
    return 0;
}
