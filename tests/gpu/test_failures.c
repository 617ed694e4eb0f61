// Bad arguments, exhausted memory and a lost device.
#include "gpu/geometry.h"
#include "programs.h"
#include "spy.h"

// `failed` is true, and the context says why.
#define assert_failed(failed, code, words)                                                                   \
    do {                                                                                                     \
        assert_true(failed);                                                                                 \
        assert_error(throng_last_error(context), THRONG_ERROR_##code, words);                                \
    } while (0)
#define assert_refused(call, code, words) assert_failed((call) == THRONG_ERROR_##code, code, words)

static void bad_public_calls_name_their_cause(void **state) {
    (void)state;
    throng_context *context = test_context();
    const uint32_t too_large = throng_context_device(context).max_texture_size + 1;
    uint8_t bytes[64] = {0};
    assert_refused(throng_clear(context, (throng_color){0}), ARGUMENT, "no target is in use");
    assert_failed(!throng_target_create(context, NULL).id, ARGUMENT, "description");
    assert_failed(!throng_target_create(context, &(throng_target_desc){0, 4, 1}).id, ARGUMENT, "0x4");
    assert_failed(!throng_target_create(context, &(throng_target_desc){4, too_large, 1}).id, LIMIT, "a side");
    assert_failed(!throng_target_create(context, &(throng_target_desc){4, 4, 3}).id, ARGUMENT, "not 3");
    assert_failed(!throng_texture_create(context, &(throng_texture_desc){1, 1, .pixels = NULL}).id, ARGUMENT,
                  "pixels");
    assert_failed(!throng_texture_create(context, &(throng_texture_desc){too_large, 1, .pixels = bytes}).id,
                  LIMIT, "a side");
    assert_failed(!throng_texture_create(context, &(throng_texture_desc){2, 2, bytes, .row_bytes = 7}).id,
                  ARGUMENT, "is 7");
    assert_failed(!throng_texture_create(context, &(throng_texture_desc){2, 2, bytes, .content = 5}).id,
                  ARGUMENT, "content 5");
    assert_failed(!throng_buffer_create(context, &(throng_buffer_desc){0}).id, ARGUMENT, "size is 0");
    assert_failed(!throng_buffer_create(context, &(throng_buffer_desc){.size = SIZE_MAX}).id, LIMIT, "limit");

    const throng_target target = test_target(context, 4, 4);
    assert_refused(throng_target_use(context, target, &(throng_rect){1, 0, UINT32_MAX, 1}), ARGUMENT, "4x4");
    assert_refused(throng_target_use(context, target, &(throng_rect){0, 0, 4, 0}), ARGUMENT, "empty");
    assert_refused(throng_target_read(context, target, NULL), ARGUMENT, "nowhere");
    assert_refused(throng_target_read(context, target, &(throng_read_desc){bytes, .size = 63}), ARGUMENT,
                   "63 bytes");
    assert_refused(throng_target_read(context, target, &(throng_read_desc){bytes, 64, .row_bytes = 15}),
                   ARGUMENT, "is 15");
    assert_refused(
        throng_target_read(context, target, &(throng_read_desc){bytes, 64, .row_bytes = SIZE_MAX / 3 + 1}),
        ARGUMENT, "too few");
    const throng_buffer buffer = throng_buffer_create(context, &(throng_buffer_desc){.size = 16});
    assert_refused(throng_buffer_update(context, buffer, 13, bytes, 4), ARGUMENT, "4 bytes at 13");
    assert_refused(throng_buffer_update(context, buffer, 1, bytes, SIZE_MAX), ARGUMENT, "runs past");
    assert_refused(throng_buffer_update(context, buffer, 0, NULL, 1), ARGUMENT, "NULL");
    assert_refused(throng_buffer_read(context, buffer, 0, bytes, 1), ARGUMENT, "write-only");

    const throng_texture texture =
        throng_texture_create(context, &(throng_texture_desc){1, 1, .pixels = bytes});
    assert_ok(throng_target_destroy(context, target));
    assert_ok(throng_buffer_destroy(context, buffer));
    assert_ok(throng_texture_destroy(context, texture));
    assert_refused(throng_clear(context, (throng_color){0}), ARGUMENT, "no target is in use");
    test_target(context, 1, 1);
    assert_refused(throng_target_destroy(context, target), STALE_HANDLE, "target");
    assert_refused(throng_buffer_destroy(context, buffer), STALE_HANDLE, "buffer");
    assert_refused(throng_texture_destroy(context, texture), STALE_HANDLE, "texture");
    assert_ok(throng_finish(context));
    test_context_destroy(context);

    assert_int_equal(throng_frame_end(NULL), THRONG_ERROR_ARGUMENT);
    assert_int_equal(throng_target_use(NULL, target, NULL), THRONG_ERROR_ARGUMENT);
    assert_error(throng_last_error(NULL), THRONG_ERROR_ARGUMENT, "NULL");
}

static void bad_commands_never_reach_the_driver(void **state) {
    (void)state;
    throng_context *context = test_context();
    test_target(context, 1, 1);
    const trg_span words = new_words(context, 256), start = {words.buffer, 0, 16};
    trg_buffer *indices = NULL;
    assert_ok(trg_buffer_create(context, THRONG_MEMORY_OTHER, TRG_USE_INDEX, 16, &indices));
    assert_refused(trg_record_copy(context, start, words), ARGUMENT, "1024 bytes");
    assert_refused(trg_record_copy(context, start, (trg_span){words.buffer, 15, 16}), ARGUMENT, "overlap");
    assert_refused(trg_record_zero(context, (trg_span){words.buffer, 2, 4}), ARGUMENT, "whole words");
    assert_refused(trg_record_counts(context, words), ARGUMENT, "16 bytes");
    assert_refused(add_words(context, start, (trg_span){0}, 0), ARGUMENT, "no buffer");
    assert_refused(add_words(context, start, (trg_span){words.buffer, 257, 16}, 0), ARGUMENT, "multiple");
    assert_refused(add_words(context, start, trg_buffer_span(indices), 0), ARGUMENT, "this use");
    assert_refused(trg_record_dispatch(context, &add_program, &(trg_bindings){0}, UINT32_MAX), LIMIT,
                   "workgroups");
    trg_draw good = {0};
    assert_ok(prepare_quads(context, &(quad){0}, 1, &good));
    trg_draw bad[] = {good, good, good, good};
    bad[0].direct.first_index = 1;
    bad[1].direct.first_instance = 1;
    bad[2].bindings.samplers[0].wrap_v = 3;
    bad[3].program = &add_program;
    const char *const causes[] = {"6 indices from 1", "1 instances from 1", "sampler", "cannot draw"};
    for (size_t i = 0; i < TRG_COUNT(bad); i++)
        assert_refused(trg_record_draw(context, &bad[i]), ARGUMENT, causes[i]);
    trg_buffer_release(context, indices);
    assert_ok(throng_finish(context));
    assert_int_equal(throng_frame_stats(context).draw_calls, 0);
    test_context_destroy(context);
}

static test_allocator allocator;
static bool in_driver; // where allocations fail
static uint32_t failures;

// 0 for none.
static void fail_nth_from_now(uint32_t nth) {
    allocator.fail_at = nth && !in_driver ? allocator.calls + nth : 0;
    spy.fail_at = nth && in_driver ? spy.fallible_calls + nth : 0;
}

static throng_context_desc fallible_desc(void) {
    allocator = (test_allocator){0};
    const throng_context_desc desc = spy_options((throng_context_desc){
        .frames_in_flight = 1, .threads = 2, .allocator = test_allocator_hooks(&allocator)});
    spy.keeps_failing = true;
    return test_watch(desc);
}

static void destroy_without_leaks(throng_context *context) {
    test_context_destroy(context);
    assert_int_equal(allocator.live_bytes, 0);
    assert_int_equal(spy.live_allocations, 0);
}

static void any_allocation_may_fail_while_a_context_is_created(void **state) {
    (void)state;
    // OpenGL makes no objects until they are needed.
    for (int place = 0; place < (test_driver() == THRONG_DRIVER_VULKAN ? 2 : 1); place++) {
        in_driver = place;
        bool created = false;
        for (uint32_t nth = 1; !created; nth++) {
            const throng_context_desc desc = fallible_desc();
            fail_nth_from_now(nth);
            throng_error error = {0};
            throng_context *context = throng_context_create(&desc, &error);
            created = context && nth > 3;
            if (!created)
                assert_error(&error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory");
            destroy_without_leaks(context);
        }
    }
}

// Fails each allocation of a call in turn, until it succeeds. Each place is tried a few times, as room that
// a failed try has reserved moves the later allocations forward.
#define RETRIED(succeeded)                                                                                   \
    for (uint32_t attempt = 0; fail_nth_from_now(1 + attempt / 3), !(succeeded); attempt++, failures++)      \
        assert_error(throng_last_error(context), THRONG_ERROR_OUT_OF_MEMORY, "out of memory");

// Uses a little of everything, and checks the outcome.
static void work_with_retries(throng_context *context) {
    const throng_color image[4] = {{0, 255, 0, 255}};
    throng_target target;
    throng_texture texture;
    throng_buffer buffer;
    trg_geometry geometry;
    trg_span result;
    trg_draw draw = {0};
    throng_color pixel = {0};
    uint32_t word = 0;
    RETRIED((target = throng_target_create(context, &(throng_target_desc){1, 1, 4})).id)
    RETRIED((texture = throng_texture_create(context, &(throng_texture_desc){2, 2, .pixels = image})).id)
    RETRIED((buffer = throng_buffer_create(context, &(throng_buffer_desc){4, NULL, true})).id)
    RETRIED(trg_geometry_allocate(context, 16, 16, &geometry) == THRONG_OK)
    assert_ok(throng_target_use(context, target, NULL));
    assert_ok(trg_buffer_find(context, buffer, &result));
    assert_ok(trg_texture_acquire(context, texture, &draw.bindings.textures[0]));
    RETRIED(trg_record_zero(context, geometry.vertices) == THRONG_OK)
    RETRIED(add_words(context, result, geometry.vertices, 42) == THRONG_OK)
    RETRIED(prepare_quads(context, &(quad){WHOLE_VIEW, {1, 1, 1, 1}, {0.25F, 0.25F, 0.25F, 0.25F}, 0}, 1,
                          &draw) == THRONG_OK)
    RETRIED(trg_record_draw(context, &draw) == THRONG_OK)
    RETRIED(throng_target_read(context, target, &(throng_read_desc){.pixels = &pixel, .size = 4}) ==
            THRONG_OK)
    RETRIED(throng_finish(context) == THRONG_OK)
    assert_ok(throng_buffer_read(context, buffer, 0, &word, 4));
    assert_int_equal(word, 42);
    assert_color(pixel, 0, 255, 0, 255, 0);
    assert_int_equal(throng_frame_stats(context).draw_calls, 1);
    trg_texture_release(context, draw.bindings.textures[0]);
    trg_geometry_release(context, &geometry);
}

static void any_allocation_may_fail_and_the_call_be_made_again(void **state) {
    (void)state;
    for (int place = 0; place < 2; place++) {
        in_driver = place;
        failures = 0;
        const throng_context_desc desc = fallible_desc();
        throng_context *context = spy_on(throng_context_create(&desc, NULL));
        require(context);
        work_with_retries(context);
        assert_true(failures > (test_driver() == THRONG_DRIVER_VULKAN ? 50 : 20));
        destroy_without_leaks(context);
    }
}

static void a_small_buffer_fits_where_a_shared_allocation_does_not(void **state) {
    (void)state;
    throng_context *context = spy_context((throng_context_desc){0});
    spy.fail_at = spy.fallible_calls + 2; // after the buffer itself
    new_words(context, 1024);
    assert_int_equal(spy.allocations, 2);
    assert_int_equal(throng_memory_usage(context).total[THRONG_PLACE_DEVICE], 4096);
    test_context_destroy(context);
}

static void a_lost_device_is_reported_and_everything_can_be_destroyed(void **state) {
    (void)state;
    for (int while_waiting = 0; while_waiting < 2; while_waiting++) {
        throng_context *context = spy_context((throng_context_desc){0});
        spy.lagging = true;
        const throng_target target = test_target(context, 1, 1);
        const throng_buffer buffer = throng_buffer_create(context, &(throng_buffer_desc){4, NULL, true});
        throng_color pixel = {1, 2, 3, 4};
        assert_ok(draw_quads(context, &(quad){.corners = WHOLE_VIEW}, 1, (trg_draw_state){0}));
        assert_ok(throng_target_read(context, target, &(throng_read_desc){.pixels = &pixel, .size = 4}));
        assert_ok(throng_frame_end(context));
        spy.lost = true;
        assert_refused(while_waiting ? throng_finish(context) : throng_frame_end(context), DEVICE_LOST,
                       "GPU was lost");
        spy.lost = false;
        assert_refused(throng_clear(context, pixel), DEVICE_LOST,
                       test_driver() == THRONG_DRIVER_VULKAN ? "VK_ERROR_DEVICE_LOST" : "GPU was lost");
        assert_refused(throng_frame_end(context), DEVICE_LOST, "lost");
        assert_refused(throng_finish(context), DEVICE_LOST, "lost");
        assert_refused(throng_buffer_read(context, buffer, 0, &pixel, 4), DEVICE_LOST, "lost");
        assert_failed(!throng_target_create(context, &(throng_target_desc){1, 1, 1}).id, DEVICE_LOST, "lost");
        assert_ok(throng_target_destroy(context, target));
        assert_ok(throng_buffer_destroy(context, buffer));
        spy.lost = true;
        test_context_destroy(context);
        assert_color(pixel, 1, 2, 3, 4, 0);
        assert_int_equal(spy.live_allocations, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_public_calls_name_their_cause),
        cmocka_unit_test(bad_commands_never_reach_the_driver),
        cmocka_unit_test(any_allocation_may_fail_while_a_context_is_created),
        cmocka_unit_test(any_allocation_may_fail_and_the_call_be_made_again),
        cmocka_unit_test(a_lost_device_is_reported_and_everything_can_be_destroyed),
    };
    const struct CMUnitTest of_vulkan[] = {
        cmocka_unit_test(a_small_buffer_fits_where_a_shared_allocation_does_not)};
    return cmocka_run_group_tests(tests, NULL, NULL) + test_group_on(THRONG_DRIVER_VULKAN, of_vulkan);
}
