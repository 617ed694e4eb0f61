#include <float.h>
#include <math.h>
#include <string.h>

#include "assets/gltf/reader.h"

enum {
    INDEX_COST = 4 // beyond its bytes
};

bool trg_reader_done_with(trg_reader *reader, const char *list, size_t index) {
    if (trg_reader_ok(reader))
        return true;
    trg_error_prefix(&reader->error, "%s[%zu]", list, index);
    return false;
}

bool trg_reader_spend(trg_reader *reader, uint64_t bytes) {
    return trg_reader_ok(reader) && trg_budget_spend(&reader->budget, bytes, &reader->error) == THRONG_OK;
}

static void *require_memory(trg_reader *reader, void *block, size_t count, size_t size) {
    if (!block)
        TRG_READER_FAIL(reader, THRONG_ERROR_OUT_OF_MEMORY, "no memory for %zu x %zu bytes", count, size);
    return block;
}

void *trg_reader_allocate(trg_reader *reader, trg_blocks *memory, size_t count, size_t size) {
    const bool allowed = trg_reader_spend(reader, (uint64_t)count * size);
    return require_memory(reader, allowed ? trg_blocks_allocate(memory, count, size) : NULL, count, size);
}

void *trg_reader_cut(trg_reader *reader, size_t count, size_t size) {
    const bool allowed =
        trg_reader_spend(reader, (uint64_t)count * size + sizeof(double)); // with its padding
    void *block = allowed ? trg_blocks_cut(&reader->gltf->memory, count, size) : NULL;
    return require_memory(reader, block, count, size) ? memset(block, 0, count * size) : NULL;
}

void trg_reader_claim(trg_reader *reader, uint64_t bytes) {
    reader->claimed_bytes += bytes;
    if (reader->claimed_bytes > TRG_GLTF_MAX_DECODED_BYTES)
        TRG_READER_FAIL(
            reader, THRONG_ERROR_LIMIT, "the file decodes to %llu bytes or more; the limit is %llu",
            (unsigned long long)reader->claimed_bytes, (unsigned long long)TRG_GLTF_MAX_DECODED_BYTES);
}

static const char *type_name(trg_json_type type) {
    static const char *const names[] = {
        [TRG_JSON_NULL] = "null",       [TRG_JSON_BOOLEAN] = "a boolean", [TRG_JSON_NUMBER] = "a number",
        [TRG_JSON_STRING] = "a string", [TRG_JSON_ARRAY] = "an array",    [TRG_JSON_OBJECT] = "an object",
    };
    return names[type];
}

static bool has_type(trg_reader *reader, const trg_json *value, const char *name, trg_json_type type) {
    if (value->type != type)
        TRG_MALFORMED(reader, "%s has %s where %s belongs", name, type_name((trg_json_type)value->type),
                      type_name(type));
    return trg_reader_ok(reader);
}

const trg_json *trg_field(trg_reader *reader, const trg_json *object, const char *key, trg_json_type type) {
    const trg_json *value = trg_json_get(object, key);
    return value && has_type(reader, value, key, type) ? value : NULL;
}

const trg_json *trg_field_extension(trg_reader *reader, const trg_json *object, const char *name) {
    return trg_field(reader, trg_field(reader, object, "extensions", TRG_JSON_OBJECT), name, TRG_JSON_OBJECT);
}

void trg_field_require(trg_reader *reader, const trg_json *object, const char *key) {
    if (!trg_json_get(object, key))
        TRG_MALFORMED(reader, "%s is missing", key);
}

const char *trg_field_text(trg_reader *reader, const trg_json *object, const char *key, const char *absent) {
    const trg_json *value = trg_field(reader, object, key, TRG_JSON_STRING);
    if (value && strlen(trg_json_text(value)) != value->count)
        TRG_MALFORMED(reader, "%s holds a null character", key);
    return value ? trg_json_text(value) : absent;
}

bool trg_field_flag(trg_reader *reader, const trg_json *object, const char *key) {
    const trg_json *value = trg_field(reader, object, key, TRG_JSON_BOOLEAN);
    return trg_json_is_true(value);
}

static double number(trg_reader *reader, const trg_json *value, const char *name, double absent) {
    if (!value || !has_type(reader, value, name, TRG_JSON_NUMBER))
        return absent;
    const double found = trg_json_number(value);
    if (fabs(found) <= FLT_MAX)
        return found;
    TRG_MALFORMED(reader, "%s holds %g, which is too large for a float", name, found);
    return absent;
}

double trg_field_number(trg_reader *reader, const trg_json *object, const char *key, double absent) {
    return number(reader, trg_json_get(object, key), key, absent);
}

static uint32_t whole(trg_reader *reader, const trg_json *value, const char *name, uint32_t absent) {
    if (!value)
        return absent;
    const double found = number(reader, value, name, 0);
    if (found < 0 || found != floor(found))
        TRG_MALFORMED(reader, "%s holds %.15g, which is not a whole number from 0 up", name, found);
    else if (found >= UINT32_MAX)
        TRG_READER_FAIL(reader, THRONG_ERROR_LIMIT, "%s holds %.15g; the limit is %u", name, found,
                        UINT32_MAX - 1);
    return trg_reader_ok(reader) ? (uint32_t)found : absent;
}

uint32_t trg_field_whole(trg_reader *reader, const trg_json *object, const char *key, uint32_t absent) {
    return whole(reader, trg_json_get(object, key), key, absent);
}

bool trg_field_numbers(trg_reader *reader, const trg_json *object, const char *key, double *values,
                       size_t count) {
    const trg_json *array = trg_field(reader, object, key, TRG_JSON_ARRAY);
    if (!array)
        return false;
    if (trg_json_length(array) != count)
        TRG_MALFORMED(reader, "%s has %u numbers, not %zu", key, array->count, count);
    trg_json_cursor cursor = {array};
    for (size_t i = 0; i < count; i++)
        values[i] = number(reader, trg_json_next(&cursor), key, values[i]);
    return true;
}

static uint32_t index_below(trg_reader *reader, const trg_json *value, const char *name, uint32_t limit) {
    const uint32_t index = whole(reader, value, name, TRG_GLTF_NONE);
    if (index != TRG_GLTF_NONE && index >= limit)
        TRG_MALFORMED(reader, "%s names number %u, but there are only %u", name, index, limit);
    return index < limit ? index : TRG_GLTF_NONE;
}

uint32_t trg_field_index(trg_reader *reader, const trg_json *object, const char *key, uint32_t limit) {
    return index_below(reader, trg_json_get(object, key), key, limit);
}

uint32_t *trg_field_indices(trg_reader *reader, const trg_json *object, const char *key, uint32_t limit,
                            uint32_t *count) {
    const trg_json *array = trg_field(reader, object, key, TRG_JSON_ARRAY);
    const size_t size = trg_json_length(array);
    uint32_t *indices = size && trg_reader_spend(reader, (uint64_t)size * INDEX_COST)
                            ? trg_reader_cut(reader, size, sizeof *indices)
                            : NULL;
    trg_json_cursor cursor = {array};
    for (size_t i = 0; indices && i < size && trg_reader_ok(reader); i++)
        indices[i] = index_below(reader, trg_json_next(&cursor), key, limit);
    *count = indices && trg_reader_ok(reader) ? (uint32_t)size : 0;
    return indices;
}

void *trg_field_list(trg_reader *reader, const trg_json *object, const char *key, size_t size,
                     trg_item_reader *read, const void *owner, uint32_t *count) {
    const trg_json *array = trg_field(reader, object, key, TRG_JSON_ARRAY);
    char *items = trg_reader_cut(reader, (size_t)trg_json_length(array) + (object == reader->root), size);
    trg_json_cursor cursor = {array};
    *count = items ? (uint32_t)trg_json_length(array) : 0;
    for (size_t i = 0; items && i < *count; i++) {
        const trg_json *json = trg_json_next(&cursor);
        if (has_type(reader, json, "the list", TRG_JSON_OBJECT) && read)
            read(reader, json, items + i * size, owner);
        if (!trg_reader_done_with(reader, key, i))
            *count = 0;
    }
    return items;
}

const trg_json *trg_reader_item(const trg_reader *reader, const char *list, uint32_t index) {
    return trg_json_at(trg_json_get(reader->root, list), index);
}
