// A tree of JSON values that points into its text. It takes 24 bytes a value, and none for those in an array
// of numbers, so that even a very large file can be checked against the limits.
#ifndef TRG_ASSETS_JSON_H
#define TRG_ASSETS_JSON_H

#include "assets/blocks.h"
#include "assets/budget.h"

enum {
    TRG_JSON_MAX_DEPTH = 2048
};

typedef enum trg_json_type {
    TRG_JSON_NULL,
    TRG_JSON_BOOLEAN,
    TRG_JSON_NUMBER,
    TRG_JSON_STRING,
    TRG_JSON_ARRAY,
    TRG_JSON_OBJECT,
} trg_json_type;

typedef struct trg_json {
    const char *key; // of a member
    union {
        const char *text;             // where it starts; a string's is unescaped and ends with a zero
        const struct trg_json *items; // an array's or an object's
    };
    uint32_t count; // of items, or of a string's bytes
    uint8_t type;
    bool all_numbers; // such an array has text in place of items
} trg_json;

// These take NULL, or a value of another type, and then give NULL, 0 or false.

static inline bool trg_json_is(const trg_json *value, trg_json_type type) {
    return value && value->type == type;
}

static inline bool trg_json_is_true(const trg_json *value) {
    return trg_json_is(value, TRG_JSON_BOOLEAN) && *value->text == 't';
}

static inline const char *trg_json_text(const trg_json *value) {
    return trg_json_is(value, TRG_JSON_STRING) ? value->text : NULL;
}

static inline uint32_t trg_json_length(const trg_json *array) {
    return trg_json_is(array, TRG_JSON_ARRAY) ? array->count : 0;
}

// NULL in an array of numbers, which takes a cursor.
static inline const trg_json *trg_json_at(const trg_json *array, size_t index) {
    return index < trg_json_length(array) && !array->all_numbers ? &array->items[index] : NULL;
}

// The last of that name. One that is null counts as absent.
const trg_json *trg_json_get(const trg_json *object, const char *key);

// Always finite, and alike in every locale.
double trg_json_number(const trg_json *value);

// Set `array` and zero the rest.
typedef struct trg_json_cursor {
    const trg_json *array;
    uint32_t index;
    trg_json number;
} trg_json_cursor;

// Lasts until the next call. NULL after the last.
const trg_json *trg_json_next(trg_json_cursor *cursor);

// Gathers values into arrays and objects. Set the first three members, which start without an error, and zero
// the rest. The first failure sticks.
typedef struct trg_json_builder {
    trg_blocks *memory; // the tree's
    trg_budget *budget;
    throng_error *error;
    trg_json *waiting; // the items of all that are still open
    size_t count, capacity;
} trg_json_builder;

void *trg_json_allocate(trg_json_builder *builder, size_t count, size_t size); // not zeroed; NULL on failure
void trg_json_push(trg_json_builder *builder, trg_json value);

// Takes the values from `first` on into an array or an object, which is empty after a failure.
trg_json trg_json_collect(trg_json_builder *builder, size_t first, trg_json_type type);

// The one value left waiting. NULL after a failure.
const trg_json *trg_json_finish(trg_json_builder *builder);

// json_parse.c. `text` is changed, and must outlast the tree. It has a zero after its `size` bytes.
const trg_json *trg_json_parse(trg_json_builder *builder, char *text, size_t size);

#endif
