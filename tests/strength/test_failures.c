// The scripts, with each allocation failing in turn and the device lost at each call of the driver.
#include "base/error.h"
#include "gpu/state.h"
#include "props.h"
#include "script.h"

static script *script_run;

static struct {
    uint32_t countdown; // to the call that fails; 0 for none
    bool losing;        // the calls are the driver's, and it loses the device; otherwise they are allocations
    bool struck, reported, releasing;
    uint32_t nth, failures;
    uint64_t most_held;
    uint64_t live_objects;
    test_allocator allocator;
    const trg_driver_calls *inner;
    trg_driver_calls outer;
} trial;

static bool thorough(void) {
    return setting("THRONG_TEST_THOROUGH", 0) != 0;
}

static bool strikes(void) {
    const bool now = trial.countdown && --trial.countdown == 0;
    trial.struck |= now;
    return now;
}

static void *allocate(void *user, size_t size, size_t alignment) {
    return !trial.losing && strikes() ? NULL : test_allocator_hooks(user).allocate(user, size, alignment);
}

static throng_result fault(bool allocates, throng_error *error) {
    if (trial.losing && (trial.struck || strikes()))
        return TRG_FAIL(error, THRONG_ERROR_DEVICE_LOST, "the GPU was lost");
    if (!trial.losing && allocates && strikes())
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "the GPU is out of memory");
    return THRONG_OK;
}

// A driver's table with faults in front of it, and a driver that draws nothing, on which a whole run is
// cheap.

#define OBJECT_CALLS(kind)                                                                                   \
    static throng_result create_##kind(trg_driver *driver, const trg_##kind##_desc *desc,                    \
                                       trg_driver_##kind **made, throng_error *error) {                      \
        TRG_TRY(fault(true, error));                                                                         \
        if (trial.inner)                                                                                     \
            TRG_TRY(trial.inner->create_##kind(driver, desc, made, error));                                  \
        else                                                                                                 \
            *made = idle_##kind(desc);                                                                       \
        trial.live_objects++;                                                                                \
        return THRONG_OK;                                                                                    \
    }                                                                                                        \
    static void destroy_##kind(trg_driver *driver, trg_driver_##kind *object) {                              \
        trial.live_objects--;                                                                                \
        trial.inner ? trial.inner->destroy_##kind(driver, object) : free(object);                            \
    }

static void *zeroed(size_t size) {
    void *memory = calloc(1, size);
    require(memory);
    return memory;
}

static trg_driver_buffer *idle_buffer(const trg_buffer_desc *desc) {
    trg_driver_buffer *buffer = zeroed(sizeof *buffer + (desc->access ? desc->size : 0));
    buffer->mapped = desc->access ? buffer + 1 : NULL;
    return buffer;
}

static trg_driver_image *idle_image(const trg_image_desc *desc) {
    (void)desc;
    return zeroed(sizeof(trg_driver_image));
}

static trg_driver_pipeline *idle_pipeline(const trg_pipeline_desc *desc) {
    trg_driver_pipeline *pipeline = zeroed(sizeof *pipeline);
    pipeline->program = desc->program;
    return pipeline;
}

OBJECT_CALLS(buffer)
OBJECT_CALLS(image)
OBJECT_CALLS(pipeline)

static throng_result submit(trg_driver *driver, const trg_submission *work, double *ms, throng_error *error) {
    TRG_TRY(fault(true, error));
    return trial.inner ? trial.inner->submit(driver, work, ms, error) : THRONG_OK;
}

static throng_result poll_slot(trg_driver *driver, uint32_t slot, bool *finished, throng_error *error) {
    TRG_TRY(fault(false, error));
    *finished = false;
    return trial.inner ? trial.inner->poll(driver, slot, finished, error) : THRONG_OK;
}

static throng_result wait_for_slot(trg_driver *driver, uint32_t slot, throng_error *error) {
    TRG_TRY(fault(false, error));
    return trial.inner ? trial.inner->wait(driver, slot, error) : THRONG_OK;
}

static void do_nothing(trg_driver *driver) {
    (void)driver;
}

static double no_time(trg_driver *driver, uint32_t slot, uint32_t index) {
    (void)driver, (void)slot, (void)index;
    return 0;
}

// Small blocks of the ring make most uploads allocate.
static void interpose(throng_context *context, const trg_driver_calls *inner) {
    trial.inner = inner;
    trial.outer = (trg_driver_calls){inner ? inner->close : do_nothing,
                                     create_buffer,
                                     destroy_buffer,
                                     create_image,
                                     destroy_image,
                                     create_pipeline,
                                     destroy_pipeline,
                                     submit,
                                     poll_slot,
                                     wait_for_slot,
                                     inner ? inner->drain : do_nothing,
                                     inner ? inner->interval_ms : no_time};
    context->driver->calls = &trial.outer;
    context->ring.block.size = thorough() ? 256 : 16384;
}

static throng_context *real_context(void) {
    memset(&trial, 0, sizeof trial);
    throng_allocator hooks = test_allocator_hooks(&trial.allocator);
    hooks.allocate = allocate;
    return test_context_with((throng_context_desc){.allocator = hooks});
}

static void check_error(throng_context *context) {
    if (trial.losing)
        assert_error(throng_last_error(context), THRONG_ERROR_DEVICE_LOST, "lost");
    else
        assert_error(throng_last_error(context), THRONG_ERROR_OUT_OF_MEMORY, "memory");
}

static void forget_error(throng_context *context) {
    context->last_error = (throng_error){0};
}

static void note_releasing(void) {
    trial.releasing = true;
}

// One step at a time, each allocation fails until the step gets through.

static uint64_t settle(throng_context *context) {
    trial.countdown = 0;
    assert_ok(throng_finish(context));
    forget_error(context);
    return trial.allocator.live_bytes + (trial.live_objects << 32);
}

static void begin_retries(throng_context *context) {
    settle(context);
    trg_resource_free_list(context, &context->ring.idle);
    trial.most_held = settle(context);
    trial.countdown = trial.nth = 1;
}

static bool retry(throng_context *context, bool worked) {
    trial.countdown = 0;
    if (worked)
        return false;
    check_error(context);
    require(++trial.failures < 100000);
    // What a failed try keeps, the next does not ask for, so the count starts again.
    const uint64_t held = settle(context);
    trial.countdown = trial.nth = held > trial.most_held ? 1 : trial.nth + 1;
    trial.most_held = TRG_MAX(trial.most_held, held);
    return true;
}

static bool expect_success(throng_context *context, bool worked) {
    if (!worked)
        fail_msg("%s", throng_last_error(context)->message);
    return false;
}

static void check_outcome(const script_outcome *outcome, const script_outcome *expected) {
    const size_t count = SCRIPT_PIXELS / SCRIPT_PANELS;
    for (size_t panel = 0; panel < SCRIPT_PANELS; panel++) {
        size_t covered = 0;
        for (size_t i = 0; i < count; i++)
            covered += expected->pixels[panel * count + i].a > 0;
        assert_in_range(covered, 30, count);
        if (memcmp(outcome->pixels + panel * count, expected->pixels + panel * count, count * 4) != 0)
            fail_msg("panel %zu differs", panel);
    }
    assert_true(expected->found > 2 && (expected->picked > 10 || script_run == script_rare));
    assert_memory_equal(outcome, expected, sizeof *outcome);
}

static void each_allocation_fails_and_the_step_made_again_gives_the_same_picture(void **state) {
    (void)state;
    static script_outcome expected[SCRIPT_FRAMES], outcomes[SCRIPT_FRAMES];
    memset(expected, 0, sizeof expected);
    memset(outcomes, 0, sizeof outcomes);
    throng_context *context = real_context();
    script_run(context, (script_hooks){forget_error, expect_success, note_releasing}, expected);
    test_context_destroy(context);

    context = real_context();
    interpose(context, context->driver->calls);
    script_run(context, (script_hooks){begin_retries, retry, note_releasing}, outcomes);
    test_context_destroy(context);
    print_message("%u failures\n", trial.failures);
    assert_true(trial.failures > 300);
    assert_int_equal(trial.allocator.live_bytes + trial.live_objects, 0);
    for (size_t frame = 0; frame < SCRIPT_FRAMES; frame++)
        check_outcome(&outcomes[frame], &expected[frame]);
}

// One call fails, and the script goes on with whatever it has.

static bool press_on(throng_context *context, bool worked) {
    if (trial.struck && !trial.reported) {
        assert_false(worked);
        check_error(context);
        trial.reported = true;
    } else if (!trial.struck || trial.releasing) {
        expect_success(context, worked);
    }
    return false;
}

// Returns about how many calls there were to fail. Of the allocations, a short run fails every third.
static uint32_t run_with_each_fault(bool losing) {
    static script_outcome outcomes[SCRIPT_FRAMES];
    throng_context *unused = real_context();
    const size_t bytes_before = trial.allocator.live_bytes;
    trg_driver idle = {.info = unused->driver->info, .limits = unused->driver->limits};
    idle.limits.constant_alignment = idle.limits.storage_alignment = 256;
    trial.losing = losing;
    uint32_t nth = 0;
    do {
        trg_heap heap = {trg_records_heap(unused)->allocator};
        throng_context *context = trg_allocate(&heap, 1, sizeof *context);
        require(context);
        *context = *unused;
        context->driver = &idle;
        interpose(context, NULL);
        trial.struck = trial.reported = trial.releasing = false;
        trial.countdown = nth += losing || thorough() ? 1 : 3;
        script_run(context, (script_hooks){forget_error, press_on, note_releasing}, outcomes);
        throng_context_destroy(context);
        assert_int_equal(trial.allocator.live_bytes, bytes_before);
        assert_int_equal(trial.live_objects, 0);
    } while (trial.struck);
    test_context_destroy(unused);
    return nth;
}

static void an_allocation_fails_and_all_else_can_be_used_and_released(void **state) {
    (void)state;
    assert_true(run_with_each_fault(false) > 300);
}

static void the_device_is_lost_at_each_call_and_all_can_be_released(void **state) {
    (void)state;
    assert_true(run_with_each_fault(true) > 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_fails_and_the_step_made_again_gives_the_same_picture),
        cmocka_unit_test(an_allocation_fails_and_all_else_can_be_used_and_released),
        cmocka_unit_test(the_device_is_lost_at_each_call_and_all_can_be_released),
    };
    script_run = script_usual;
    const int failed = cmocka_run_group_tests_name("usual", tests, NULL, NULL);
    script_run = script_rare;
    return failed + cmocka_run_group_tests_name("rare", tests, NULL, NULL);
}
