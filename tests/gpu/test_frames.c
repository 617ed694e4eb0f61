// Frames in flight, the upload ring, deferred release and statistics.
#include "programs.h"
#include "spy.h"

enum {
    SMALL_BLOCK = 64 << 10,
    MIB = 1 << 20,
};

static const trg_draw_state PLAIN = {0};

static uint64_t held(const throng_context *context, throng_memory_place place, throng_memory_kind kind) {
    return throng_memory_usage(context).bytes[place][kind];
}

static uint64_t ring_bytes(const throng_context *context) {
    return held(context, THRONG_PLACE_SYSTEM, THRONG_MEMORY_RING);
}

typedef struct deliveries {
    throng_color pixels[60];
    uint32_t count;
} deliveries;

static void count_delivery(void *user, void *pixels) {
    deliveries *seen = user;
    assert_ptr_equal(pixels, &seen->pixels[seen->count++]);
}

static void queued_frames_keep_their_own_data(void **state) {
    (void)state;
    const uint32_t lags[] = {1, 2, 8};
    for (size_t i = 0; i < TRG_COUNT(lags); i++) {
        throng_context *context = spy_context((throng_context_desc){.frames_in_flight = lags[i]});
        spy.lagging = true;
        const throng_target target = test_target(context, 1, 1);
        deliveries seen = {0};
        for (uint32_t frame = 1; frame <= 60; frame++) {
            assert_ok(draw_quads(context,
                                 &(quad){WHOLE_VIEW, {(float)srgb_to_linear(frame * 4), 0, 0, 1}, .depth = 0},
                                 1, PLAIN));
            assert_ok(throng_target_read(
                context, target, &(throng_read_desc){&seen.pixels[frame - 1], 4, 0, count_delivery, &seen}));
            assert_ok(throng_frame_end(context));
            const uint32_t finished = frame > lags[i] ? frame - lags[i] : 0;
            assert_int_equal(seen.count, finished);
            assert_int_equal(spy.fence_waits, finished);
            assert_int_equal(throng_frame_stats(context).frame, finished);
        }
        assert_ok(throng_finish(context));
        assert_int_equal(throng_frame_stats(context).frame, 60);
        assert_int_equal(seen.count, 60);
        for (int frame = 1; frame <= 60; frame++)
            assert_color(seen.pixels[frame - 1], frame * 4, 0, 0, 255, 1);
        assert_int_equal(spy.idle_waits, 0);
        test_context_destroy(context);
    }
}

static void ten_thousand_frames_stay_within_the_bound(void **state) {
    (void)state;
    throng_context *context =
        throng_context_create(&(throng_context_desc){.ring_block_bytes = SMALL_BLOCK}, NULL);
    require(context);
    uint64_t seed = 1, early_cpu_bytes = 0;
    for (int frame = 0; frame < 10000; frame++) {
        trg_span span;
        void *memory = NULL;
        for (int request = 0; request < 4; request++)
            assert_ok(trg_ring_allocate(context, TRG_USE_VERTEX, test_random(&seed) % (SMALL_BLOCK / 2),
                                        &span, &memory));
        assert_ok(throng_frame_end(context));
        assert_true(ring_bytes(context) <= 3 * 2 * SMALL_BLOCK); // three frames of two blocks
        if (frame == 100)
            early_cpu_bytes = throng_memory_usage(context).total[THRONG_PLACE_CPU];
    }
    assert_true(throng_memory_usage(context).total[THRONG_PLACE_CPU] <= early_cpu_bytes + 4096);
    throng_context_destroy(context);
}

static void steady_frames_allocate_nothing(void **state) {
    (void)state;
    test_allocator allocator = {0};
    throng_context *context = spy_context((throng_context_desc){
        .ring_block_bytes = SMALL_BLOCK, .allocator = test_allocator_hooks(&allocator)});
    spy.lagging = true;
    const throng_target target = test_target(context, 200, 100);
    const trg_span words = new_words(context, SMALL_BLOCK), counts = new_words(context, 4),
                   zeros = new_words(context, 4);
    static throng_color pixels[200 * 100];
    for (int frame = 0; frame < 50; frame++) {
        if (frame == 3)
            allocator.calls = spy.allocations = 0;
        void *memory = NULL;
        assert_ok(trg_record_pass(context, "work"));
        assert_ok(trg_record_upload(context, (trg_span){words.buffer, 0, 200000 + frame * 4}, &memory));
        assert_ok(add_words(context, counts, zeros, 1));
        assert_ok(trg_record_counts(context, counts));
        assert_ok(draw_quads(context, &(quad){0}, 1, PLAIN));
        assert_ok(throng_target_read(context, target,
                                     &(throng_read_desc){.pixels = pixels, .size = sizeof pixels}));
        assert_ok(throng_frame_end(context));
    }
    assert_int_equal(allocator.calls, 0);
    assert_int_equal(spy.allocations, 0);
    test_context_destroy(context);
    assert_int_equal(allocator.live_bytes, 0);
}

static void a_frame_larger_than_the_ring_is_all_drawn(void **state) {
    (void)state;
    enum {
        SIDE = 128,
        COUNT = SIDE * SIDE, // 14 blocks' worth
    };
    throng_context *context = test_context_with((throng_context_desc){.ring_block_bytes = SMALL_BLOCK});
    const throng_target target = test_target(context, SIDE, SIDE);
    static quad quads[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const int column = i % SIDE, row = i / SIDE;
        const float step = 2.0F / SIDE, x = (float)column * step - 1, y = 1 - (float)row * step;
        quads[i] = (quad){{x, y - step, x + step, y},
                          {(float)srgb_to_linear(column), (float)srgb_to_linear(row), 0, 1},
                          .depth = 0};
    }
    // In more draws than one pool has descriptor sets for, and then in one that no block holds.
    const uint32_t draw_sizes[] = {32, COUNT};
    for (size_t way = 0; way < TRG_COUNT(draw_sizes); way++) {
        assert_ok(throng_clear(context, (throng_color){0}));
        for (uint32_t first = 0; first < COUNT; first += draw_sizes[way])
            assert_ok(draw_quads(context, quads + first, draw_sizes[way],
                                 (trg_draw_state){.blend = first / 32 % 2}));
        throng_color *pixels = test_read(context, target);
        for (int i = 0; i < COUNT; i++)
            assert_color(pixels[i], i % SIDE, i / SIDE, 0, 255, 1);
        free(pixels);
    }
    for (int frame = 0; frame < 20; frame++)
        assert_ok(throng_frame_end(context));
    assert_int_equal(ring_bytes(context), 2 * SMALL_BLOCK); // those that the two frames started with
    test_context_destroy(context);
}

static void loading_a_gigabyte_in_one_frame_takes_little_memory(void **state) {
    (void)state;
    throng_context *context = test_context();
    const throng_target target = test_target(context, 1, 1);
    assert_ok(throng_clear(context, (throng_color){9, 8, 7, 255}));
    deliveries seen = {0};
    assert_ok(
        throng_target_read(context, target, &(throng_read_desc){seen.pixels, 4, 0, count_delivery, &seen}));
    const size_t most = 12 * MIB;
    uint32_t *data = calloc(most, 1);
    require(data);
    const throng_buffer buffer = throng_buffer_create(context, &(throng_buffer_desc){.size = most});
    uint64_t total = 0, seed = 3;
    while (total < 1024 * MIB) {
        const size_t size = 4 + test_random(&seed) % (most - 4);
        data[0]++;
        assert_ok(throng_buffer_update(context, buffer, 0, data, size));
        total += size;
        assert_true(ring_bytes(context) <= 192 * MIB);
    }
    assert_int_equal(seen.count, 0);
    trg_span span;
    assert_ok(trg_buffer_find(context, buffer, &span));
    uint32_t *first = read_words(context, (trg_span){span.buffer, 0, 4});
    assert_int_equal(*first, data[0]);
    assert_ok(throng_finish(context));
    assert_color(seen.pixels[0], 9, 8, 7, 255, 0);
    assert_int_equal(throng_frame_stats(context).frame, 1);
    assert_int_equal(throng_frame_stats(context).uploaded_bytes, total);
    free(first);
    free(data);
    test_context_destroy(context);
}

static void making_and_destroying_in_one_frame_takes_little_memory(void **state) {
    (void)state;
    throng_context *context = test_context();
    for (int i = 0; i < 100; i++) {
        assert_ok(throng_target_destroy(context, test_target(context, 1024, 1024)));
        assert_true(throng_memory_usage(context).total[THRONG_PLACE_DEVICE] <= 80 * MIB);
    }
    test_context_destroy(context);
}

static void released_memory_is_held_until_its_frame_finishes(void **state) {
    (void)state;
    throng_context *context = spy_context((throng_context_desc){0});
    spy.lagging = true;
    trg_buffer *buffer = NULL;
    assert_ok(trg_buffer_create(context, THRONG_MEMORY_INSTANCES, TRG_USE_STORAGE, 8 * MIB, &buffer));
    assert_ok(trg_record_zero(context, trg_buffer_span(buffer)));
    trg_buffer_release(context, buffer);
    for (int frame = 0; frame < 3; frame++) {
        assert_int_equal(held(context, THRONG_PLACE_DEVICE, THRONG_MEMORY_INSTANCES), 8 * MIB);
        assert_ok(throng_frame_end(context));
    }
    assert_int_equal(throng_memory_usage(context).total[THRONG_PLACE_DEVICE], 0);

    assert_ok(throng_target_destroy(context, test_target(context, 64, 64)));
    assert_true(held(context, THRONG_PLACE_DEVICE, THRONG_MEMORY_TARGETS) >= 64 * 64 * 8);
    assert_ok(throng_finish(context));
    assert_int_equal(throng_memory_usage(context).total[THRONG_PLACE_DEVICE], 0);
    assert_int_equal(throng_frame_stats(context).frame, 3);
    test_context_destroy(context);
}

static void statistics_add_up(void **state) {
    (void)state;
    test_allocator allocator = {0};
    throng_context *context =
        test_context_with((throng_context_desc){.allocator = test_allocator_hooks(&allocator)});
    test_target(context, 64, 64);
    const quad plain = {.corners = WHOLE_VIEW};
    assert_ok(draw_quads(context, &plain, 1, PLAIN));
    assert_ok(throng_frame_end(context));
    for (int i = 0; i < 100; i++) {
        trg_span counts;
        assert_ok(trg_record_pass(context, "first"));
        assert_ok(trg_ring_push(context, TRG_USE_STORAGE, &(trg_gpu_counts){3, 5, 1, 0},
                                sizeof(trg_gpu_counts), &counts));
        assert_ok(trg_record_counts(context, counts));
        assert_ok(trg_record_pass(context, "second"));
        assert_ok(draw_quads(context, &plain, 1, PLAIN));
        trg_recording_stats(context)->visible += 1;
    }
    assert_ok(throng_finish(context));
    const throng_stats stats = throng_frame_stats(context);
    assert_int_equal(stats.frame, 2);
    assert_int_equal(stats.visible, 400);
    assert_int_equal(stats.triangles, 100 * (5 + (1ULL << 32)));
    assert_int_equal(stats.draw_calls, 100);
    assert_int_equal(stats.uploaded_bytes, 100 * (16 + 24 + sizeof(quad)));
    assert_int_equal(stats.pass_count, 2);
    assert_string_equal(stats.passes[0].name, "first");
    assert_string_equal(stats.passes[1].name, "second");
    assert_true(stats.passes[1].gpu_ms > 0 && stats.cpu_ms > 0);
    assert_true(stats.passes[0].gpu_ms + stats.passes[1].gpu_ms <= stats.gpu_ms + 1e-6);
    assert_int_equal(throng_memory_usage(context).total[THRONG_PLACE_CPU], allocator.live_bytes);
    test_context_destroy(context);
}

static void destroying_the_context_drops_reads_on_their_way(void **state) {
    (void)state;
    throng_context *context = spy_context((throng_context_desc){.threads = 3});
    spy.lagging = true;
    deliveries seen = {0};
    const throng_read_desc read = {seen.pixels, 4, 0, count_delivery, &seen};
    const throng_target target = test_target(context, 1, 1);
    assert_ok(throng_target_read(context, target, &read));
    assert_ok(throng_frame_end(context));
    assert_ok(throng_target_read(context, target, &read));
    assert_ok(draw_quads(context, &(quad){0}, 1, PLAIN));
    test_context_destroy(context);
    assert_int_equal(seen.count, 0);
    assert_int_equal(spy.live_allocations, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queued_frames_keep_their_own_data),
        cmocka_unit_test(ten_thousand_frames_stay_within_the_bound),
        cmocka_unit_test(steady_frames_allocate_nothing),
        cmocka_unit_test(a_frame_larger_than_the_ring_is_all_drawn),
        cmocka_unit_test(loading_a_gigabyte_in_one_frame_takes_little_memory),
        cmocka_unit_test(making_and_destroying_in_one_frame_takes_little_memory),
        cmocka_unit_test(released_memory_is_held_until_its_frame_finishes),
        cmocka_unit_test(statistics_add_up),
        cmocka_unit_test(destroying_the_context_drops_reads_on_their_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
