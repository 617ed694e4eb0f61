#include "assets/json.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_UNSORTED = 64, // members of an object
    SORTING_COST = 256, // for each member of a larger one
    FIRST_CAPACITY = 64,
    MOST_DIGITS = 40, // that can matter to a double
    EXACT_DIGITS = 15,
    LARGEST_EXPONENT = 100000000,
};

static const trg_json *search(const trg_json *object, const char *key) {
    size_t end = object->count;
    if (object->count <= MOST_UNSORTED) {
        while (end > 0 &&
               (*object->items[end - 1].key != *key || strcmp(object->items[end - 1].key, key) != 0))
            end--;
        return end > 0 ? &object->items[end - 1] : NULL;
    }
    for (size_t low = 0; low < end;) {
        const size_t middle = low + (end - low) / 2;
        if (strcmp(object->items[middle].key, key) <= 0)
            low = middle + 1;
        else
            end = middle;
    }
    return end > 0 && strcmp(object->items[end - 1].key, key) == 0 ? &object->items[end - 1] : NULL;
}

const trg_json *trg_json_get(const trg_json *object, const char *key) {
    const trg_json *member = trg_json_is(object, TRG_JSON_OBJECT) ? search(object, key) : NULL;
    return trg_json_is(member, TRG_JSON_NULL) ? NULL : member;
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static long long read_exponent(const char *at) {
    const bool negative = *at == '-';
    long long exponent = 0;
    for (at += !is_digit(*at); is_digit(*at) && exponent < LARGEST_EXPONENT; at++)
        exponent = exponent * 10 + (*at - '0');
    return negative ? -exponent : exponent;
}

static double magnitude(const char *at) {
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                    1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    char digits[MOST_DIGITS + 24];
    size_t count = 0;
    uint64_t whole = 0;
    long long exponent = 0;
    for (bool fraction = false; is_digit(*at) || *at == '.'; at++) {
        if (*at == '.') {
            fraction = true;
        } else if (count == MOST_DIGITS) {
            exponent += !fraction;
        } else {
            whole = whole * 10 + (uint64_t)(*at - '0');
            digits[count] = *at;
            count += count > 0 || *at != '0';
            exponent -= fraction;
        }
    }
    exponent += *at == 'e' || *at == 'E' ? read_exponent(at + 1) : 0;
    if (count == 0)
        return 0;
    // Both factors are exact, so the result is rounded once.
    if (count <= EXACT_DIGITS && llabs(exponent) < (long long)TRG_COUNT(powers))
        return exponent < 0 ? (double)whole / powers[-exponent] : (double)whole * powers[exponent];
    // Without a decimal point, the locale has no say.
    snprintf(digits + count, sizeof digits - count, "e%lld", exponent);
    const double value = strtod(digits, NULL);
    return TRG_MIN(value, DBL_MAX);
}

double trg_json_number(const trg_json *value) {
    if (!trg_json_is(value, TRG_JSON_NUMBER))
        return 0;
    return *value->text == '-' ? -magnitude(value->text + 1) : magnitude(value->text);
}

const trg_json *trg_json_next(trg_json_cursor *cursor) {
    if (cursor->index >= trg_json_length(cursor->array))
        return NULL;
    if (!cursor->array->all_numbers)
        return &cursor->array->items[cursor->index++];
    const char *at = cursor->index > 0 ? cursor->number.text : cursor->array->text;
    while (cursor->index > 0 && *at != ',')
        at++;
    while (*at != '-' && !is_digit(*at))
        at++;
    cursor->index++;
    cursor->number = (trg_json){.text = at, .type = TRG_JSON_NUMBER};
    return &cursor->number;
}

static bool can_spend(trg_json_builder *builder, uint64_t bytes) {
    return builder->error->code == THRONG_OK &&
           trg_budget_spend(builder->budget, bytes, builder->error) == THRONG_OK;
}

static void *require(trg_json_builder *builder, void *block) {
    if (!block)
        trg_error_set(builder->error, THRONG_ERROR_OUT_OF_MEMORY, "no memory to parse the text");
    return block;
}

void *trg_json_allocate(trg_json_builder *builder, size_t count, size_t size) {
    return can_spend(builder, (uint64_t)count * size)
               ? require(builder, trg_blocks_cut(builder->memory, count, size))
               : NULL;
}

// It doubles, so twice the capacity covers all the blocks that it has had.
static bool grow(trg_json_builder *builder) {
    const size_t capacity = TRG_MAX(2 * builder->capacity, FIRST_CAPACITY);
    if (!can_spend(builder, 2 * (uint64_t)(capacity - builder->capacity) * sizeof(trg_json)))
        return false;
    builder->capacity = capacity;
    const bool reserved = TRG_RESERVE(builder->memory->heap, builder->waiting, capacity);
    return require(builder, reserved ? builder->waiting : NULL) != NULL;
}

void trg_json_push(trg_json_builder *builder, trg_json value) {
    if (builder->error->code == THRONG_OK && (builder->count < builder->capacity || grow(builder)))
        builder->waiting[builder->count++] = value;
}

// Equal ones stay in the text's order.
static int by_key(const void *a, const void *b) {
    const char *x = ((const trg_json *)a)->key, *y = ((const trg_json *)b)->key;
    const int order = strcmp(x, y);
    return order ? order : ((uintptr_t)x > (uintptr_t)y) - ((uintptr_t)x < (uintptr_t)y);
}

trg_json trg_json_collect(trg_json_builder *builder, size_t first, trg_json_type type) {
    const size_t count = builder->count - first;
    const bool sorted = type == TRG_JSON_OBJECT && count > MOST_UNSORTED;
    builder->count = first;
    trg_json *items = count > 0 && can_spend(builder, sorted ? (uint64_t)count * SORTING_COST : 0)
                          ? trg_json_allocate(builder, count, sizeof *items)
                          : NULL;
    if (!items)
        return (trg_json){.type = (uint8_t)type};
    memcpy(items, builder->waiting + first, count * sizeof *items);
    if (sorted)
        qsort(items, count, sizeof *items, by_key);
    return (trg_json){.items = items, .count = (uint32_t)count, .type = (uint8_t)type};
}

const trg_json *trg_json_finish(trg_json_builder *builder) {
    const trg_json holder = trg_json_collect(builder, 0, TRG_JSON_ARRAY);
    trg_free(builder->memory->heap, builder->waiting);
    builder->budget->spent -= 2 * (uint64_t)builder->capacity * sizeof(trg_json);
    return trg_json_at(&holder, 0);
}
