// Contexts, targets and pictures for tests.
#ifndef TEST_SUPPORT_GPU_H
#define TEST_SUPPORT_GPU_H

#include <throng/target.h>

#include "support/test.h"

// A context with validation, synchronization included, unless the environment has THRONG_TEST_VALIDATE=0.
throng_context *test_context(void);

// The same with options. `validate` and `on_error` are replaced; an allocator is kept, and its leaks are then
// the caller's to check.
throng_context *test_context_with(throng_context_desc desc);

// Fails the test on any validation message, or any memory still held afterwards.
void test_context_destroy(throng_context *context);

// For contexts that something else creates and destroys: `desc` as test_context_with would use it, and the
// checks of test_context_destroy.
throng_context_desc test_watch(throng_context_desc desc);
void test_check_watched(void);

bool test_validating(void);

// The one that THRONG_TEST_DRIVER names, `vulkan` by default. Contexts that ask for no other use it.
throng_driver test_driver(void);

// Runs tests of one driver's own workings, if it is the one under test.
#define test_group_on(driver, tests)                                                                         \
    (test_driver() == (driver) ? cmocka_run_group_tests(tests, NULL, NULL) : 0)

// The number of validation messages since the last check, which are then forgotten.
uint32_t test_take_validation_messages(void);

// A new target, put in use.
throng_target test_target(throng_context *context, uint32_t width, uint32_t height);

// Finishes the frame and returns the target's pixels, packed, top row first. The caller frees them.
throng_color *test_read(throng_context *context, throng_target target);

bool test_has_pass(const throng_stats *stats, const char *name);

// Each channel is within `tolerance`.
#define assert_color(actual, r, g, b, a, tolerance)                                                          \
    test_color(actual, (throng_color){r, g, b, a}, tolerance, __FILE__, __LINE__)
void test_color(throng_color actual, throng_color expected, int tolerance, const char *file, int line);

#endif
