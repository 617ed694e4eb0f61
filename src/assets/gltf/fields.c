#include <float.h>
#include <math.h>
#include <string.h>

#include "assets/gltf/reader.h"

void trg_reader_fail(trg_reader *reader, throng_result code, const char *format, ...) {
    if (!trg_reader_ok(reader))
        return;
    va_list arguments;
    va_start(arguments, format);
    trg_error_set_list(&reader->error, code, format, arguments);
    va_end(arguments);
}

bool trg_reader_done_with(trg_reader *reader, const char *list, size_t index) {
    if (trg_reader_ok(reader))
        return true;
    trg_error_prefix(&reader->error, "%s[%zu]", list, index);
    return false;
}

void *trg_reader_allocate(trg_reader *reader, trg_blocks *memory, size_t count, size_t size) {
    void *block = trg_reader_ok(reader) ? trg_blocks_allocate(memory, count, size) : NULL;
    if (!block)
        trg_reader_fail(reader, THRONG_ERROR_OUT_OF_MEMORY, "no memory for %zu x %zu bytes", count, size);
    return block;
}

void trg_reader_claim(trg_reader *reader, uint64_t bytes) {
    reader->claimed_bytes += bytes;
    if (reader->claimed_bytes > TRG_GLTF_MAX_DECODED_BYTES)
        trg_reader_fail(
            reader, THRONG_ERROR_LIMIT, "the file decodes to %llu bytes or more; the limit is %llu",
            (unsigned long long)reader->claimed_bytes, (unsigned long long)TRG_GLTF_MAX_DECODED_BYTES);
}

static const char *type_name(json_type type) {
    static const char *const names[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "an array", [JSON_STRING] = "a string",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number",  [JSON_TRUE] = "a boolean",
        [JSON_FALSE] = "a boolean",  [JSON_NULL] = "null",
    };
    return names[type];
}

static bool has_type(trg_reader *reader, const json_t *value, const char *name, json_type type) {
    const json_type found = json_is_false(value) ? JSON_TRUE : json_typeof(value);
    if (found != type)
        TRG_MALFORMED(reader, "%s has %s where %s belongs", name, type_name(found), type_name(type));
    return trg_reader_ok(reader);
}

static const json_t *member(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

const json_t *trg_field(trg_reader *reader, const json_t *object, const char *key, json_type type) {
    const json_t *value = member(object, key);
    return value && has_type(reader, value, key, type) ? value : NULL;
}

const json_t *trg_field_extension(trg_reader *reader, const json_t *object, const char *name) {
    return trg_field(reader, trg_field(reader, object, "extensions", JSON_OBJECT), name, JSON_OBJECT);
}

void trg_field_require(trg_reader *reader, const json_t *object, const char *key) {
    if (!member(object, key))
        TRG_MALFORMED(reader, "%s is missing", key);
}

const char *trg_field_text(trg_reader *reader, const json_t *object, const char *key, const char *absent) {
    const json_t *value = trg_field(reader, object, key, JSON_STRING);
    if (value && strlen(json_string_value(value)) != json_string_length(value))
        TRG_MALFORMED(reader, "%s holds a null character", key);
    return value ? json_string_value(value) : absent;
}

bool trg_field_flag(trg_reader *reader, const json_t *object, const char *key) {
    const json_t *value = trg_field(reader, object, key, JSON_TRUE);
    return json_is_true(value);
}

static double number(trg_reader *reader, const json_t *value, const char *name, double absent) {
    if (!value || !has_type(reader, value, name, JSON_REAL))
        return absent;
    if (fabs(json_real_value(value)) <= FLT_MAX)
        return json_real_value(value);
    TRG_MALFORMED(reader, "%s holds %g, which is too large for a float", name, json_real_value(value));
    return absent;
}

double trg_field_number(trg_reader *reader, const json_t *object, const char *key, double absent) {
    return number(reader, member(object, key), key, absent);
}

static uint32_t whole(trg_reader *reader, const json_t *value, const char *name, uint32_t absent) {
    if (!value)
        return absent;
    const double found = number(reader, value, name, 0);
    if (found < 0 || found != floor(found))
        TRG_MALFORMED(reader, "%s holds %.15g, which is not a whole number from 0 up", name, found);
    else if (found >= UINT32_MAX)
        trg_reader_fail(reader, THRONG_ERROR_LIMIT, "%s holds %.15g; the limit is %u", name, found,
                        UINT32_MAX - 1);
    return trg_reader_ok(reader) ? (uint32_t)found : absent;
}

uint32_t trg_field_whole(trg_reader *reader, const json_t *object, const char *key, uint32_t absent) {
    return whole(reader, member(object, key), key, absent);
}

bool trg_field_numbers(trg_reader *reader, const json_t *object, const char *key, double *values,
                       size_t count) {
    const json_t *array = trg_field(reader, object, key, JSON_ARRAY);
    if (!array)
        return false;
    if (json_array_size(array) != count)
        TRG_MALFORMED(reader, "%s has %zu numbers, not %zu", key, json_array_size(array), count);
    for (size_t i = 0; i < count; i++)
        values[i] = number(reader, json_array_get(array, i), key, values[i]);
    return true;
}

static uint32_t index_below(trg_reader *reader, const json_t *value, const char *name, uint32_t limit) {
    const uint32_t index = whole(reader, value, name, TRG_GLTF_NONE);
    if (index != TRG_GLTF_NONE && index >= limit)
        TRG_MALFORMED(reader, "%s names number %u, but there are only %u", name, index, limit);
    return index < limit ? index : TRG_GLTF_NONE;
}

uint32_t trg_field_index(trg_reader *reader, const json_t *object, const char *key, uint32_t limit) {
    return index_below(reader, member(object, key), key, limit);
}

uint32_t *trg_field_indices(trg_reader *reader, const json_t *object, const char *key, uint32_t limit,
                            uint32_t *count) {
    const json_t *array = trg_field(reader, object, key, JSON_ARRAY);
    const size_t size = json_array_size(array);
    uint32_t *indices =
        size ? trg_reader_allocate(reader, &reader->gltf->memory, size, sizeof *indices) : NULL;
    for (size_t i = 0; indices && i < size; i++)
        indices[i] = index_below(reader, json_array_get(array, i), key, limit);
    *count = indices && trg_reader_ok(reader) ? (uint32_t)size : 0;
    return indices;
}

void *trg_field_list(trg_reader *reader, const json_t *object, const char *key, size_t size,
                     trg_item_reader *read, const void *owner, uint32_t *count) {
    const json_t *array = trg_field(reader, object, key, JSON_ARRAY);
    char *items = trg_reader_allocate(reader, &reader->gltf->memory, json_array_size(array) + 1, size);
    *count = items ? (uint32_t)json_array_size(array) : 0;
    for (size_t i = 0; items && i < *count; i++) {
        const json_t *json = json_array_get(array, i);
        if (has_type(reader, json, "the list", JSON_OBJECT) && read)
            read(reader, json, items + i * size, owner);
        if (!trg_reader_done_with(reader, key, i))
            *count = 0;
    }
    return items;
}

const json_t *trg_reader_item(const trg_reader *reader, const char *list, uint32_t index) {
    return json_array_get(json_object_get(reader->root, list), index);
}
