#include "support/test.h"

#include "base/dirty.h"
#include "base/error.h"
#include "base/handles.h"
#include "base/stream.h"
#include "base/workers.h"

static void long_paths_never_push_out_the_cause(void **state) {
    (void)state;
    char path[481] = "";
    for (int i = 0; i < 480; i += 3)
        memcpy(path + i, "\xE6\xA3\xAE", 4);
    throng_error error;
    trg_error_set(&error, THRONG_ERROR_IO, "the file ends at byte %d,\nbut its header says %d", 10, 20);
    trg_error_prefix(&error, "%s", path);
    assert_error(&error, THRONG_ERROR_IO, "\xAE: the file ends at byte 10, but its header says 20");
    assert_memory_equal(error.message, "...\xE6", 4);

    trg_error_set(&error, THRONG_ERROR_IO, "x%s%s", path, path);
    assert_int_equal(strlen(error.message) % 3, 1);
}

static void arrays_grow_and_survive_failure(void **state) {
    (void)state;
    test_allocator allocator = {0};
    trg_heap heap = {.allocator = test_allocator_hooks(&allocator)};
    uint32_t *values = NULL;
    for (uint32_t i = 0; i < 100000; i++) {
        require(TRG_RESERVE(&heap, values, i + 1));
        values[i] = i;
    }
    assert_in_range(allocator.calls, 1, 60);
    assert_in_range(heap.bytes, 400000, 451000);
    assert_int_equal(heap.bytes, allocator.live_bytes);
    assert_null(trg_allocate(&heap, SIZE_MAX / 2, 4));
    allocator.fail_all = true;
    assert_false(TRG_RESERVE(&heap, values, 1000000));
    for (uint32_t i = 0; i < 100000; i++)
        assert_int_equal(values[i], i);
    trg_free(&heap, values);
    assert_int_equal(allocator.live_bytes, 0);
}

static void handles_go_stale_and_stay_with_their_owner(void **state) {
    (void)state;
    trg_heap heap = {0};
    trg_handles ours = {0}, theirs = {0};
    int a = 0, b = 0;
    const uint64_t first = trg_handles_add(&ours, &heap, &a);
    assert_null(trg_handles_get(&ours, trg_handles_add(&theirs, &heap, &b)));
    assert_ptr_equal(trg_handles_remove(&ours, first), &a);
    const uint64_t second = trg_handles_add(&ours, &heap, &b);
    assert_int_equal(trg_handle_index(first), trg_handle_index(second));
    assert_null(trg_handles_remove(&ours, first));
    assert_null(trg_handles_get(&ours, 0));
    assert_ptr_equal(trg_handles_get(&ours, second), &b);
    trg_handles_free(&ours, &heap);
    trg_handles_free(&theirs, &heap);
}

static void dirty_set_matches_an_array_of_flags(void **state) {
    (void)state;
    enum {
        SIZE = 20000
    };
    static bool flags[SIZE + 1];
    trg_heap heap = {0};
    trg_dirty dirty = {0}, copy = {0};
    uint64_t seed = 1;
    for (uint32_t size = SIZE / 10; size <= SIZE; size += SIZE / 10) {
        require(trg_dirty_reserve(&dirty, &heap, size) && trg_dirty_reserve(&copy, &heap, size));
        for (int edit = 0; edit < 20; edit++) {
            const uint32_t first = test_random(&seed) % (size - 200), count = test_random(&seed) % 200;
            trg_dirty_mark_range(&dirty, first, count);
            memset(flags + first, true, count);
            trg_dirty_unmark(&dirty, first + 7);
            flags[first + 7] = false;
            trg_dirty_mark(&dirty, first / 2);
            flags[first / 2] = true;
        }
        trg_dirty_clear(&copy);
        trg_dirty_merge(&copy, &dirty);
        uint32_t next = TRG_DIRTY_END, run_end = size, count = 0;
        for (uint32_t i = size; i-- > 0;) {
            *(flags[i] ? &next : &run_end) = i;
            count += flags[i];
            assert_int_equal(trg_dirty_next(&copy, i), next);
            assert_int_equal(trg_dirty_run_end(&copy, i), run_end);
        }
        assert_int_equal(dirty.count, count);
        assert_int_equal(copy.count, count);
    }
    trg_dirty_free(&dirty, &heap);
    trg_dirty_free(&copy, &heap);
}

static void count_visit(void *user, uint32_t index) {
    ((int *)user)[index]++;
}

static void workers_run_each_job_once(void **state) {
    (void)state;
    trg_heap heap = {0};
    trg_workers *workers = trg_workers_create(&heap, 4);
    require(workers);
    int visits[200] = {0};
    for (uint32_t count = 0; count <= 200; count++)
        trg_workers_run(workers, count, count_visit, visits);
    for (int i = 0; i < 200; i++)
        assert_int_equal(visits[i], 200 - i);
    trg_workers_destroy(workers);
    assert_int_equal(heap.bytes, 0);
}

static void stream_copies_match_at_any_alignment(void **state) {
    (void)state;
    static uint8_t from[20000], to[20100];
    uint64_t seed = 5;
    for (size_t i = 0; i < sizeof from; i++)
        from[i] = (uint8_t)(test_random(&seed) | 1);
    for (size_t offset = 1; offset < 70; offset++) {
        const size_t size = test_random(&seed) % (sizeof from - 3);
        memset(to, 0, sizeof to);
        trg_stream_copy(to + offset, from + 3, size);
        assert_memory_equal(to + offset, from + 3, size);
        assert_int_equal(to[offset - 1] + to[offset + size], 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stream_copies_match_at_any_alignment),
        cmocka_unit_test(long_paths_never_push_out_the_cause),
        cmocka_unit_test(arrays_grow_and_survive_failure),
        cmocka_unit_test(handles_go_stale_and_stay_with_their_owner),
        cmocka_unit_test(dirty_set_matches_an_array_of_flags),
        cmocka_unit_test(workers_run_each_job_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
