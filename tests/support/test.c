#include "support/test.h"

#include <stdio.h>
#include <unistd.h>

#include "base/aligned.h"

void test_near(double actual, double expected, double tolerance, const char *file, int line) {
    if (fabs(actual - expected) <= tolerance)
        return;
    print_error("%.9g is not within %g of %.9g\n", actual, tolerance, expected);
    _fail(file, line);
}

void test_error(const throng_error *error, throng_result code, const char *words, const char *file,
                int line) {
    if (error->code == code && strstr(error->message, words))
        return;
    print_error("expected %s with \"%s\", got %s: %s\n", throng_result_name(code), words,
                throng_result_name(error->code), error->message);
    _fail(file, line);
}

uint32_t test_random(uint64_t *state) {
    uint64_t mixed = *state += 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ mixed >> 30) * 0xBF58476D1CE4E5B9U;
    return (uint32_t)(((mixed ^ mixed >> 27) * 0x94D049BB133111EBU) >> 32);
}

float test_uniform(uint64_t *state, float low, float high) {
    return low + (high - low) * (float)(test_random(state) >> 8) / (float)(1 << 24);
}

const char *test_corpus(const char *relative_path) {
    static char path[4096];
    const char *folder = getenv("THRONG_CORPUS");
    snprintf(path, sizeof path, "%s/%s", folder ? folder : THRONG_CORPUS, relative_path);
    if (access(path, R_OK) != 0) {
        print_message("skipped for want of the corpus file %s\n", path);
        skip();
    }
    return path;
}

static void *counted_allocate(void *user, size_t size, size_t alignment) {
    test_allocator *allocator = user;
    if (++allocator->calls == allocator->fail_at || allocator->fail_all)
        return NULL;
    allocator->live_bytes += size;
    return trg_aligned_allocate((size + alignment - 1) / alignment * alignment, alignment);
}

static void counted_release(void *user, void *memory, size_t size) {
    test_allocator *allocator = user;
    allocator->live_bytes -= size;
    trg_aligned_free(memory);
}

throng_allocator test_allocator_hooks(test_allocator *allocator) {
    return (throng_allocator){counted_allocate, counted_release, allocator};
}
