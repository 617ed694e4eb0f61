// cmocka, and what every test may need.
#ifndef TEST_SUPPORT_TEST_H
#define TEST_SUPPORT_TEST_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <throng/base.h>

// cmocka's failures jump away, which static analysis cannot see; this says so.
#define require(condition)                                                                                   \
    do {                                                                                                     \
        if (!(condition)) {                                                                                  \
            fail_msg("%s", #condition);                                                                      \
            abort();                                                                                         \
        }                                                                                                    \
    } while (0)

#define assert_ok(call) assert_string_equal(throng_result_name(call), "THRONG_OK")

// Unlike assert_float_equal, fails for NaN.
#define assert_near(actual, expected, tolerance) test_near(actual, expected, tolerance, __FILE__, __LINE__)
void test_near(double actual, double expected, double tolerance, const char *file, int line);

// The error has this code, and its message holds `words`.
#define assert_error(error, code, words) test_error(error, code, words, __FILE__, __LINE__)
void test_error(const throng_error *error, throng_result code, const char *words, const char *file, int line);

// Seeded random numbers: the state is any value.
uint32_t test_random(uint64_t *state);
float test_uniform(uint64_t *state, float low, float high);

// The path of a corpus file, valid until the next call. Skips the test, and says so, when it is not there.
// The environment's THRONG_CORPUS overrides the folder that the build was configured with.
const char *test_corpus(const char *relative_path);

// An allocator that counts, and fails on demand.
typedef struct test_allocator {
    size_t calls, live_bytes;
    size_t fail_at; // the call, counted from 1, that fails; 0 for none
    bool fail_all;
} test_allocator;

throng_allocator test_allocator_hooks(test_allocator *allocator);

#endif
