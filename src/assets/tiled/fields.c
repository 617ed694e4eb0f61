#include <math.h>
#include <stdlib.h>

#include "assets/tiled/reader.h"

enum {
    SHARED_BLOCK_BYTES = 16384
};

void trg_tiled_fail(trg_tiled_reader *reader, throng_result code, const char *format, ...) {
    if (!trg_tiled_ok(reader))
        return;
    va_list arguments;
    va_start(arguments, format);
    trg_error_set_list(&reader->error, code, format, arguments);
    va_end(arguments);
}

bool trg_tiled_has_room(trg_tiled_reader *reader, double bytes) {
    if (bytes + (double)reader->result_bytes > TRG_TILED_MAX_BYTES)
        trg_tiled_fail(reader, THRONG_ERROR_LIMIT, "the map's data would pass the limit of %d bytes",
                       TRG_TILED_MAX_BYTES);
    return trg_tiled_ok(reader);
}

bool trg_tiled_has_room_for_layer(trg_tiled_reader *reader, size_t index) {
    if (index >= TRG_TILED_MAX_LAYERS)
        trg_tiled_fail(reader, THRONG_ERROR_LIMIT, "there are more layers than the limit of %d",
                       TRG_TILED_MAX_LAYERS);
    return trg_tiled_ok(reader);
}

void *trg_tiled_allocate(trg_tiled_reader *reader, size_t count, size_t size) {
    if (!trg_tiled_has_room(reader, (double)count * (double)size))
        return NULL;
    const size_t bytes = (count * size + 7) / 8 * 8;
    reader->result_bytes += bytes;
    if (!reader->spare || bytes > reader->spare_bytes) {
        const bool alone = bytes > SHARED_BLOCK_BYTES / 4;
        uint8_t *block = trg_allocate(reader->memory->heap, alone ? bytes : SHARED_BLOCK_BYTES, 1);
        if (!trg_tiled_got_memory(reader, block && trg_blocks_adopt(reader->memory, block)))
            return NULL;
        if (alone)
            return block;
        reader->spare = block;
        reader->spare_bytes = SHARED_BLOCK_BYTES;
    }
    reader->spare += bytes;
    reader->spare_bytes -= bytes;
    return reader->spare - bytes;
}

const char *trg_tiled_copy(trg_tiled_reader *reader, const char *text) {
    const size_t size = strlen(text) + 1;
    char *copy = size > 1 ? trg_tiled_allocate(reader, size, 1) : NULL;
    return copy ? memcpy(copy, text, size) : "";
}

static const json_t *field(const trg_tiled_reader *reader, const json_t *owner, const char *key) {
    const json_t *value = trg_tiled_ok(reader) ? json_object_get(owner, key) : NULL;
    return json_is_null(value) ? NULL : value;
}

const json_t *trg_tiled_list(trg_tiled_reader *reader, const json_t *owner, const char *key) {
    const json_t *list = field(reader, owner, key);
    if (list && !json_is_array(list))
        TRG_TILED_BAD(reader, "%s is not an array", key);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (!json_is_object(json_array_get(list, i)))
            TRG_TILED_BAD(reader, "%s[%zu] is not an object", key, i);
    return trg_tiled_ok(reader) ? list : NULL;
}

const char *trg_tiled_peek(trg_tiled_reader *reader, const json_t *owner, const char *key,
                           const char *fallback) {
    const json_t *value = field(reader, owner, key);
    if (value && !json_is_string(value))
        TRG_TILED_BAD(reader, "%s is not a string", key);
    return json_is_string(value) ? json_string_value(value) : fallback;
}

const char *trg_tiled_string(trg_tiled_reader *reader, const json_t *owner, const char *key,
                             const char *fallback) {
    const char *text = trg_tiled_peek(reader, owner, key, NULL);
    return text ? trg_tiled_copy(reader, text) : fallback;
}

// For tiles and objects: Tiled 1.9 writes "class" where other versions write "type".
const char *trg_tiled_class(trg_tiled_reader *reader, const json_t *owner, const char *fallback) {
    const char *name = trg_tiled_string(reader, owner, field(reader, owner, "class") ? "class" : "type", "");
    return *name ? name : fallback;
}

double trg_tiled_number(trg_tiled_reader *reader, const json_t *owner, const char *key, double fallback) {
    const json_t *value = field(reader, owner, key);
    if (!value)
        return fallback;
    if (json_is_number(value))
        return json_number_value(value);
    if (!json_is_string(value)) {
        TRG_TILED_BAD(reader, "%s is not a number", key);
        return fallback;
    }
    const char *text = json_string_value(value);
    char *end = NULL;
    const double number = strtod(text, &end);
    if (end != text && end[strspn(end, " ")] == 0 && isfinite(number))
        return number;
    TRG_TILED_BAD(reader, "%s is \"%s\", which is not a number", key, text);
    return fallback;
}

float trg_tiled_float(trg_tiled_reader *reader, const json_t *owner, const char *key, float fallback) {
    const double number = trg_tiled_number(reader, owner, key, fallback);
    if (fabs(number) <= 1e9)
        return (float)number;
    trg_tiled_fail(reader, THRONG_ERROR_LIMIT, "%s is %g; the limit is 1e9 either way", key, number);
    return fallback;
}

int64_t trg_tiled_whole(trg_tiled_reader *reader, const json_t *owner, const char *key, int64_t fallback,
                        int64_t lowest, int64_t highest) {
    const double number = trg_tiled_number(reader, owner, key, NAN);
    if (isnan(number)) {
        if (fallback < lowest)
            TRG_TILED_BAD(reader, "%s is missing", key);
        return TRG_MAX(fallback, lowest);
    }
    if (number >= (double)lowest && number <= (double)highest && number == floor(number))
        return (int64_t)number;
    trg_tiled_fail(reader, number > (double)highest ? THRONG_ERROR_LIMIT : THRONG_ERROR_BAD_FILE,
                   "%s is %.15g, not a whole number from %lld to %lld", key, number, (long long)lowest,
                   (long long)highest);
    return lowest;
}

uint32_t trg_tiled_count(trg_tiled_reader *reader, const json_t *owner, const char *key, uint32_t highest) {
    return (uint32_t)trg_tiled_whole(reader, owner, key, 0, 0, highest);
}

bool trg_tiled_flag(trg_tiled_reader *reader, const json_t *owner, const char *key, bool fallback) {
    const json_t *value = field(reader, owner, key);
    if (json_is_boolean(value))
        return json_is_true(value);
    if (json_is_string(value))
        return trg_tiled_choice(reader, owner, key, (const char *const[]){"0", "1", "false", "true", NULL}) %
               2;
    return trg_tiled_whole(reader, owner, key, fallback, 0, 1);
}

throng_color trg_tiled_color(trg_tiled_reader *reader, const json_t *owner, const char *key,
                             throng_color fallback) {
    const char *text = trg_tiled_peek(reader, owner, key, "");
    const char *digits = text + (*text == '#');
    const size_t length = strspn(digits, "0123456789abcdefABCDEF");
    // Tiled writes a transparent colour without its #, and ignores any other colour that lacks one.
    if (!*text || (digits == text && !digits[length] && strcmp(key, "transparentcolor") != 0))
        return fallback;
    if (digits[length] || (length != 6 && length != 8)) {
        TRG_TILED_BAD(reader, "%s is \"%s\", not #RRGGBB or #AARRGGBB", key, text);
        return fallback;
    }
    const unsigned long value = strtoul(digits, NULL, 16);
    return (throng_color){(uint8_t)(value >> 16), (uint8_t)(value >> 8), (uint8_t)value,
                          length == 8 ? (uint8_t)(value >> 24) : 255};
}

uint32_t trg_tiled_choice(trg_tiled_reader *reader, const json_t *owner, const char *key,
                          const char *const *words) {
    const char *text = trg_tiled_peek(reader, owner, key, "");
    for (uint32_t i = 0; words[i]; i++)
        if (strcmp(text, words[i]) == 0)
            return i;
    if (*text)
        trg_tiled_fail(reader, THRONG_ERROR_UNSUPPORTED, "the %s \"%s\" is not supported", key, text);
    return 0;
}
