// Whatever happens to a file, reading gives a valid model or an error, and leaks nothing.
#include <ctype.h>

#include <jansson.h>
#include <stdio.h>

#include "assets/json.h"
#include "builder.h"

// In a block of exactly its size, so that a sanitizer sees any read past the end.
static throng_result try_copy(const uint8_t *data, size_t size) {
    uint8_t *copy = malloc(size + (size == 0));
    require(copy);
    memcpy(copy, data, size);
    const throng_error error = try_file(&(trg_heap){0}, (trg_bytes){copy, size}, NULL);
    free(copy);
    assert_true(error.code == THRONG_OK || error.message[0]);
    return error.code;
}

static void every_truncation_is_refused(void **state) {
    (void)state;
    const trg_bytes file = build_sampler_file();
    assert_ok(try_copy(file.data, file.size));
    uint8_t relabelled[4096];
    require(file.size <= sizeof relabelled);
    memcpy(relabelled, file.data, file.size);
    const size_t json_size = trg_little_endian(file.data + 12);
    for (uint32_t size = 0; size < file.size; size++) {
        assert_int_equal(try_copy(file.data, size), THRONG_ERROR_BAD_FILE);
        memcpy(relabelled + 8, &size, 4);
        assert_int_equal(try_copy(relabelled, size), THRONG_ERROR_BAD_FILE);
        if (size < json_size)
            assert_int_equal(try_copy(file.data + 20, size), THRONG_ERROR_BAD_FILE);
    }
}

// Most changes are to digits or to binary data, since any other seldom gets past the JSON parser.
static void mutate_and_try(trg_bytes file, int rounds) {
    const size_t binary_start = 20 + trg_little_endian(file.data + 12);
    uint8_t *changed = malloc(file.size);
    require(changed);
    uint64_t seed = file.size;
    int accepted = 0;
    for (int round = 0; round < rounds; round++) {
        memcpy(changed, file.data, file.size);
        for (int left = 1 + round % 3; left > 0;) {
            const size_t at = test_random(&seed) % file.size;
            const uint32_t value = test_random(&seed);
            if (at < binary_start && isdigit(changed[at]))
                changed[at] = (uint8_t)('0' + value % 10);
            else if (at >= binary_start || value % 64 == 0)
                changed[at] = (uint8_t)(value >> 8);
            else
                continue;
            left--;
        }
        accepted += try_copy(changed, file.size) == THRONG_OK;
    }
    free(changed);
    assert_in_range(accepted, rounds / 20, rounds - rounds / 20);
}

static void changed_bytes_are_survived(void **state) {
    (void)state;
    mutate_and_try(build_sampler_file(), 4000);
    mutate_and_try(build_animated_file(), 600);
}

static void changed_compressed_bytes_are_survived(void **state) {
    (void)state;
    size_t size = 0;
    uint8_t *data = read_whole(test_corpus("gltf/meshopt-box/BoxMeshopt.glb"), &size);
    mutate_and_try((trg_bytes){data, size}, 2000);
    free(data);
}

static void change_each_number(trg_bytes file) {
    const char *const values[] = {"-1",    "0",    "7",  "0.5", "4294967294", "3e38",
                                  "1e300", "null", "[]", "{}",  "true"};
    const size_t end = 20 + trg_little_endian(file.data + 12);
    char changed[4096];
    int refused = 0;
    for (size_t at = 20; at < end; at++) {
        const size_t length = strspn((const char *)file.data + at, "-.0123456789");
        for (size_t i = 0; length > 0 && strchr(":[,", file.data[at - 1]) && i < TRG_COUNT(values); i++) {
            const size_t written = strlen(values[i]), size = file.size - length + written;
            require(size <= sizeof changed);
            memcpy(changed, file.data, at);
            memcpy(changed + at, values[i], written);
            memcpy(changed + at + written, file.data + at + length, file.size - at - length);
            memcpy(changed + 8, (uint32_t[]){(uint32_t)size, (uint32_t)(end - 20 - length + written)}, 8);
            refused += try_copy((const uint8_t *)changed, size) != THRONG_OK;
        }
    }
    assert_true(refused > 400);
}

static void every_number_may_be_anything(void **state) {
    (void)state;
    change_each_number(build_sampler_file());
    change_each_number(build_animated_file());
}

static void fail_each_allocation(trg_bytes file) {
    for (size_t failing = 1;; failing++) {
        test_allocator counter = {.fail_at = failing};
        const throng_error error =
            try_file(&(trg_heap){.allocator = test_allocator_hooks(&counter)}, file, NULL);
        assert_int_equal(counter.live_bytes, 0);
        if (counter.calls < failing) {
            assert_true(error.code == THRONG_OK && failing > 50);
            return;
        }
        assert_error(&error, THRONG_ERROR_OUT_OF_MEMORY, "memory");
    }
}

static void every_allocation_may_fail(void **state) {
    (void)state;
    fail_each_allocation(build_sampler_file());
    fail_each_allocation(build_animated_file());
}

static void assert_same_json(const trg_json *ours, json_t *theirs) {
    if (json_is_object(theirs)) {
        assert_true(trg_json_is(ours, TRG_JSON_OBJECT) && ours->count >= json_object_size(theirs));
        for (void *at = json_object_iter(theirs); at; at = json_object_iter_next(theirs, at))
            assert_same_json(trg_json_get(ours, json_object_iter_key(at)), json_object_iter_value(at));
        assert_null(trg_json_get(ours, "absent"));
    } else if (json_is_array(theirs)) {
        assert_true(trg_json_is(ours, TRG_JSON_ARRAY) && ours->count == json_array_size(theirs));
        trg_json_cursor cursor = {ours};
        for (size_t i = 0; i < json_array_size(theirs); i++)
            assert_same_json(trg_json_next(&cursor), json_array_get(theirs, i));
    } else if (json_is_string(theirs)) {
        require(trg_json_text(ours) && ours->count == json_string_length(theirs));
        assert_memory_equal(ours->text, json_string_value(theirs), ours->count + 1);
    } else {
        assert_int_equal(trg_json_is(ours, TRG_JSON_NUMBER), json_is_number(theirs));
        assert_int_equal(trg_json_is(ours, TRG_JSON_BOOLEAN), json_is_boolean(theirs));
        assert_true(trg_json_number(ours) == json_number_value(theirs) &&
                    trg_json_is_true(ours) == json_is_true(theirs));
    }
}

// Whether both parsers take it.
static bool compare_parsers(const char *text, size_t size) {
    json_error_t problem;
    json_t *theirs =
        json_loadb(text, size, JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL | JSON_DECODE_ANY, &problem);
    char *copy = calloc(size + 1, 1);
    require(copy);
    trg_heap heap = {0};
    trg_blocks memory = {.heap = &heap};
    trg_budget budget = trg_budget_of(NULL);
    trg_json_builder builder = {&memory, &budget, &(throng_error){0}};
    const trg_json *ours = trg_json_parse(&builder, memcpy(copy, text, size), size);
    if (theirs)
        assert_same_json(ours, theirs);
    if (theirs || json_error_code(&problem) != json_error_numeric_overflow)
        assert_int_equal(ours != NULL, theirs != NULL);
    json_decref(theirs);
    trg_blocks_free(&memory);
    free(copy);
    return ours != NULL;
}

static void json_is_parsed_as_jansson_parses_it(void **state) {
    (void)state;
    char text[2048] =
        "{\"a\":[0,-1.5e+3 ,\r\n2E-2,0.1000000000000000055511151231257827021181583404541015625,"
        "123456789012345678,4e-320],\"b\":[1,2,\"3\",[],{},null],\"a\\u00e9\":true,\"c\":1,\"c\":false,"
        "\"d\":\"\\\"\\\\\\/\\n\\u0000\\u20AC\\ud83d\\ude00 "
        "\xC3\xA9\xE0\xA4\xB9\xED\x9F\xBF\xF4\x8F\xBF\xBF\"}";
    const size_t size = strlen(text);
    assert_true(compare_parsers(text, size));
    uint64_t seed = 1;
    int accepted = 0;
    for (size_t i = 0; i < 100 * size; i++) {
        static const char marks[] = "019-+.eEud\"\\,:[]{} ";
        const char old = text[i % size];
        const uint32_t random = test_random(&seed);
        text[i % size] =
            random % 2 ? (char)(1 + (random >> 8) % 255) : marks[(random >> 8) % (sizeof marks - 1)];
        accepted += compare_parsers(text, i < size ? i : size);
        text[i % size] = old;
    }
    assert_in_range(accepted, 10 * size, 50 * size);
    for (int i = 0; i < 5000; i++) {
        const double value = (double)test_random(&seed) / (1 + test_random(&seed) % 1000);
        assert_true(compare_parsers(text, (size_t)sprintf(text, "%.*fe%d", i % 19, value, i % 61 - 30)));
    }
    // A large object is searched in another way, and some of these names come twice.
    int length = 0;
    for (int i = 0; i < 120; i++)
        length += sprintf(text + length, "%c\"%d\":%d", i ? ',' : '{', i * 37 % 100, i);
    text[length] = '}';
    assert_true(compare_parsers(text, (size_t)length + 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(changed_bytes_are_survived),
        cmocka_unit_test(changed_compressed_bytes_are_survived),
        cmocka_unit_test(every_number_may_be_anything),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(json_is_parsed_as_jansson_parses_it),
    };
    return cmocka_run_group_tests(tests, scratch_create, scratch_remove);
}
