// The GPU sort, against qsort.
#include "gpu/sort.h"
#include "programs.h"

typedef struct pair {
    uint32_t key, place;
} pair;

static int compare_pairs(const void *left, const void *right) {
    const pair *a = left, *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->place > b->place) - (a->place < b->place);
}

static uint32_t value_at(uint32_t place) {
    return ~place * 7;
}

// Fills the whole sorter with random keys, of which only the bits in `varied` are not set. Gives what sorting
// the first `count` must leave.
static pair *fill(throng_context *context, const trg_sorter *sorter, uint32_t varied, uint32_t count) {
    pair *pairs = calloc(sorter->capacity, sizeof *pairs);
    assert_non_null(pairs);
    uint64_t random = count;
    void *memory = NULL;
    assert_ok(trg_record_upload(context, trg_buffer_span(sorter->keys), &memory));
    for (uint32_t i = 0; i < sorter->capacity; i++) {
        random = random * 6364136223846793005U + 1442695040888963407U;
        pairs[i] = (pair){(uint32_t)(random >> 32) | ~varied, i};
        ((uint32_t *)memory)[i] = pairs[i].key;
    }
    assert_ok(trg_record_upload(context, trg_buffer_span(sorter->values), &memory));
    for (uint32_t i = 0; i < sorter->capacity; i++)
        ((uint32_t *)memory)[i] = value_at(i);
    qsort(pairs, count, sizeof *pairs, compare_pairs);
    return pairs;
}

static void check_and_free(throng_context *context, const trg_sorter *sorter, pair *expected) {
    uint32_t *keys = read_words(context, trg_buffer_span(sorter->keys));
    uint32_t *values = read_words(context, trg_buffer_span(sorter->values));
    for (uint32_t i = 0; i < sorter->capacity; i++) {
        assert_int_equal(keys[i], expected[i].key);
        assert_int_equal(values[i], value_at(expected[i].place));
    }
    free(keys);
    free(values);
    free(expected);
}

static void sorts_stably_at_every_size(void **state) {
    (void)state;
    throng_context *context = test_context();
    trg_sorter sorter = {0};
    const uint32_t counts[] = {1, 2, 17, 255, 2047, 2048, 2049, 4096, 8193, 35001};
    const uint32_t varied[] = {UINT32_MAX, 0x81010180, 0};
    for (size_t i = 0; i < TRG_COUNT(counts); i++) {
        assert_ok(trg_sorter_reserve(context, &sorter, THRONG_MEMORY_OTHER, counts[i]));
        for (size_t j = 0; j < TRG_COUNT(varied); j++) {
            pair *expected = fill(context, &sorter, varied[j], counts[i]);
            assert_ok(trg_record_sort(context, &sorter, counts[i]));
            check_and_free(context, &sorter, expected);
        }
    }
    trg_sorter_release(context, &sorter);
    test_context_destroy(context);
}

static void a_count_on_the_gpu_is_followed_up_to_the_most(void **state) {
    (void)state;
    throng_context *context = test_context();
    trg_sorter sorter = {0};
    assert_ok(trg_sorter_reserve(context, &sorter, THRONG_MEMORY_OTHER, 12000));
    const trg_span counter = new_words(context, 4);
    const struct {
        uint32_t counted, most;
    } cases[] = {{0, 100},   {60, 100},     {5000, 100},   {0, 11000},
                 {1, 11000}, {2048, 11000}, {9000, 11000}, {UINT32_MAX, 11000}};
    for (size_t i = 0; i < TRG_COUNT(cases); i++) {
        void *memory = NULL;
        assert_ok(trg_record_upload(context, (trg_span){counter.buffer, counter.offset + 12, 4}, &memory));
        *(uint32_t *)memory = cases[i].counted;
        pair *expected = fill(context, &sorter, 0xf00f0303, TRG_MIN(cases[i].counted, cases[i].most));
        assert_ok(trg_record_counted_sort(context, &sorter, cases[i].most, counter, 3));
        check_and_free(context, &sorter, expected);
    }
    trg_sorter_release(context, &sorter);
    test_context_destroy(context);
}

static void what_does_not_fit_is_refused(void **state) {
    (void)state;
    throng_context *context = test_context();
    trg_sorter sorter = {0};
    assert_ok(trg_record_sort(context, &sorter, 0));
    assert_ok(trg_sorter_reserve(context, &sorter, THRONG_MEMORY_OTHER, 10));
    const size_t too_many = trg_context_max_storage_bytes(context) / 4 + 1;
    assert_int_equal(trg_sorter_reserve(context, &sorter, THRONG_MEMORY_OTHER, too_many), THRONG_ERROR_LIMIT);
    assert_int_equal(sorter.capacity, 10);
    assert_int_equal(trg_record_sort(context, &sorter, 11), THRONG_ERROR_ARGUMENT);
    assert_int_equal(trg_record_counted_sort(context, &sorter, 10, new_words(context, 4), 4),
                     THRONG_ERROR_ARGUMENT);
    trg_sorter_release(context, &sorter);
    test_context_destroy(context);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sorts_stably_at_every_size),
        cmocka_unit_test(a_count_on_the_gpu_is_followed_up_to_the_most),
        cmocka_unit_test(what_does_not_fit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
