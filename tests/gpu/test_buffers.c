// Explicit buffers, geometry pools and the ranges under them.
#include "base/ranges.h"
#include "gpu/geometry.h"
#include "programs.h"
#include "spy.h"

static void random_updates_equal_a_plain_array(void **state) {
    (void)state;
    enum {
        SIZE = 70003
    };
    throng_context *context = test_context_with((throng_context_desc){.ring_block_bytes = 64 << 10});
    static uint8_t plain[SIZE];
    uint64_t seed = 4;
    for (int variant = 0; variant < 4; variant++) {
        const bool readable = variant & 1, filled = variant & 2;
        for (size_t i = 0; i < SIZE; i++)
            plain[i] = filled ? test_random(&seed) : 0;
        const throng_buffer buffer =
            throng_buffer_create(context, &(throng_buffer_desc){SIZE, filled ? plain : NULL, readable});
        trg_span span;
        assert_ok(trg_buffer_find(context, buffer, &span));
        for (int step = 0; step < 200; step++) {
            if (step % 20 == 0) {
                uint32_t *seen = read_words(context, span);
                assert_memory_equal(seen, plain, SIZE);
                free(seen);
            }
            const size_t size = test_random(&seed) % 9000, offset = test_random(&seed) % (SIZE - size + 1);
            memset(plain + offset, step, size);
            assert_ok(throng_buffer_update(context, buffer, offset, plain + offset, size));
            if (test_random(&seed) % 8 == 0)
                assert_ok(throng_frame_end(context));
        }
    }
    test_context_destroy(context);
}

static void an_update_uploads_its_range_alone(void **state) {
    (void)state;
    throng_context *context = test_context();
    for (int readable = 0; readable < 2; readable++) {
        const throng_buffer buffer =
            throng_buffer_create(context, &(throng_buffer_desc){1 << 20, NULL, readable});
        assert_ok(throng_finish(context));
        assert_ok(throng_buffer_update(context, buffer, 5000, "twelve bytes", 12));
        assert_ok(throng_finish(context));
        assert_int_equal(throng_frame_stats(context).uploaded_bytes, 12);
        const throng_memory_place place = readable ? THRONG_PLACE_SYSTEM : THRONG_PLACE_DEVICE;
        assert_int_equal(throng_memory_usage(context).bytes[place][THRONG_MEMORY_BUFFERS], 1 << 20);
    }
    test_context_destroy(context);
}

static void recorded_work_sees_the_old_contents_and_reads_wait_only_for_writes(void **state) {
    (void)state;
    throng_context *context = spy_context((throng_context_desc){0});
    spy.lagging = true;
    const throng_buffer buffer =
        throng_buffer_create(context, &(throng_buffer_desc){4, &(uint32_t){1}, true});
    trg_span source;
    assert_ok(trg_buffer_find(context, buffer, &source));
    const trg_span before = new_words(context, 1), after = new_words(context, 1);
    uint32_t value = 0;
    assert_ok(throng_buffer_update(context, buffer, 0, &(uint32_t){2}, 4));
    assert_ok(add_words(context, before, source, 10));
    assert_ok(throng_buffer_read(context, buffer, 0, &value, 4));
    assert_int_equal(value, 2);
    assert_int_equal(spy.submissions + spy.fence_waits, 0);

    assert_ok(throng_buffer_update(context, buffer, 0, &(uint32_t){3}, 4));
    assert_ok(add_words(context, after, source, 10));
    assert_ok(throng_frame_end(context));
    for (int again = 0; again < 2; again++) {
        assert_ok(throng_buffer_read(context, buffer, 0, &value, 4));
        assert_int_equal(value, 3);
        assert_int_equal(spy.submissions, 1);
        assert_int_equal(spy.fence_waits, 1);
    }
    uint32_t *first = read_words(context, before), *second = read_words(context, after);
    assert_int_equal(*first, 12);
    assert_int_equal(*second, 13);
    free(first);
    free(second);
    test_context_destroy(context);
}

static void ranges_take_the_lowest_room_and_join_up_again(void **state) {
    (void)state;
    enum {
        SIZE = 512,
        PARTS = 40,
    };
    trg_heap heap = {0};
    trg_ranges ranges;
    require(trg_ranges_init(&ranges, &heap, SIZE));
    char used[SIZE] = {0};
    trg_byte_range parts[PARTS] = {0};
    uint64_t seed = 8;
    for (int step = 0; step < 5000 + PARTS; step++) {
        trg_byte_range *part = &parts[step < 5000 ? test_random(&seed) % PARTS : (uint32_t)step % PARTS];
        if (part->end > 0) {
            trg_ranges_give_back(&ranges, part->begin, part->end - part->begin);
            memset(used + part->begin, 0, part->end - part->begin);
            *part = (trg_byte_range){0};
        } else if (step < 5000) {
            const uint64_t size = 1 + test_random(&seed) % 60, alignment = 1U << test_random(&seed) % 5;
            uint64_t lowest = 0;
            while (lowest + size <= SIZE && memchr(used + lowest, 1, size))
                lowest += alignment;
            require(trg_ranges_reserve(&ranges, &heap));
            assert_int_equal(trg_ranges_take(&ranges, size, alignment),
                             lowest + size <= SIZE ? lowest : TRG_NO_ROOM);
            if (lowest + size <= SIZE) {
                *part = (trg_byte_range){lowest, lowest + size};
                memset(used + lowest, 1, size);
            }
        }
    }
    assert_int_equal(trg_ranges_take(&ranges, SIZE, 1), 0);
    trg_ranges_free(&ranges, &heap);
}

static void fill(throng_context *context, trg_span span, int value) {
    void *memory = NULL;
    assert_ok(trg_record_upload(context, span, &memory));
    memset(memory, value, span.size);
}

static void check_filled(throng_context *context, trg_span span, int value) {
    uint8_t *bytes = (uint8_t *)read_words(context, span);
    assert_int_equal(bytes[0], value);
    assert_int_equal(memcmp(bytes, bytes + 1, span.size - 1), 0);
    free(bytes);
}

static void geometry_keeps_its_contents_as_models_come_and_go(void **state) {
    (void)state;
    enum {
        MODELS = 40
    };
    throng_context *context = test_context();
    trg_geometry models[MODELS] = {0};
    uint64_t seed = 6;
    for (int step = 0; step < 300; step++) {
        const int i = step < MODELS ? step : (int)(test_random(&seed) % MODELS);
        const size_t most = step % 25 == 0 ? 3 << 20 : 100000;
        trg_geometry_release(context, &models[i]);
        assert_ok(trg_geometry_allocate(context, 1 + test_random(&seed) % most, 1 + test_random(&seed) % most,
                                        &models[i]));
        fill(context, models[i].vertices, i);
        fill(context, models[i].indices, 100 + i);
    }
    for (int i = 0; i < MODELS; i++) {
        check_filled(context, models[i].vertices, i);
        check_filled(context, models[i].indices, 100 + i);
        trg_geometry_release(context, &models[i]);
    }
    assert_ok(throng_finish(context));
    const throng_memory memory = throng_memory_usage(context);
    assert_int_equal(memory.total[THRONG_PLACE_DEVICE], 0);
    assert_int_equal(memory.bytes[THRONG_PLACE_CPU][THRONG_MEMORY_GEOMETRY], 0);
    test_context_destroy(context);
}

static void thousands_of_resources_share_a_few_allocations(void **state) {
    (void)state;
    throng_context *context = spy_context((throng_context_desc){0});
    const throng_color pixels[4] = {0};
    for (int i = 0; i < 5000; i++) {
        require(throng_texture_create(context, &(throng_texture_desc){2, 2, .pixels = pixels}).id);
        require(throng_buffer_create(context, &(throng_buffer_desc){.size = 1000, .readable = i % 2}).id);
    }
    assert_in_range(spy.live_allocations, 1, 16);
    test_context_destroy(context);
    assert_int_equal(spy.live_allocations, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_updates_equal_a_plain_array),
        cmocka_unit_test(an_update_uploads_its_range_alone),
        cmocka_unit_test(recorded_work_sees_the_old_contents_and_reads_wait_only_for_writes),
        cmocka_unit_test(ranges_take_the_lowest_room_and_join_up_again),
        cmocka_unit_test(geometry_keeps_its_contents_as_models_come_and_go),
    };
    const struct CMUnitTest of_vulkan[] = {cmocka_unit_test(thousands_of_resources_share_a_few_allocations)};
    return cmocka_run_group_tests(tests, NULL, NULL) + test_group_on(THRONG_DRIVER_VULKAN, of_vulkan);
}
