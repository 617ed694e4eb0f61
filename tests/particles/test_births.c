// When and where particles are born, and what that costs.
#include "probe.h"

typedef struct birth {
    double time, x, velocity;
} birth;

// The reference keeps every particle in a list.
static void random_histories_match_a_plain_list(void **state) {
    throng_context *context = *state;
    const throng_emitter emitter = probe_emitter(context, &(throng_emitter_desc){.inherit = 0.5F});
    probe_use_pages(context, emitter, 37);
    static birth births[20000];
    uint32_t oldest = 0, end = 0;
    uint64_t random = 4;
    double now = 0, gathered = 0, next_due = 0.5;
    float x = 0, rate = 0;
    for (int frame = 0; frame < 200; frame++) {
        if (test_random(&random) % 8 == 0) {
            rate = test_random(&random) % 4 ? test_uniform(&random, 1, 300) : 0;
            assert_ok(throng_emitter_set_rate(context, emitter, rate));
        }
        if (test_random(&random) % 5 == 0) {
            const throng_burst burst = {test_random(&random) % 90, {3}, {-2}};
            assert_ok(throng_emitter_burst(context, emitter, &burst));
            for (uint32_t i = 0; i < burst.count; i++)
                births[end++] = (birth){now, x + 3, -2};
        }
        const double step = frame % 50 == 49 ? 1.7 : test_uniform(&random, 0.01F, 0.1F);
        const float to = test_random(&random) % 3 ? x : x + test_uniform(&random, -2, 2);
        assert_ok(throng_emitter_advance(context, emitter, step, (float[]){to, 0, 0}));
        const double velocity = ((double)to - x) / step;
        while (next_due <= gathered + rate * step) {
            const double wait = (next_due++ - gathered) / rate;
            births[end++] = (birth){now + wait, x + velocity * wait, velocity / 2};
        }
        now += step, gathered += rate * step, x = to;
        while (oldest < end && now - births[oldest].time >= 1)
            oldest++;
        assert_int_equal(throng_emitter_count(context, emitter), end - oldest);
        if (frame % 4 == 0 && oldest < end) {
            probed *found = probe_read(context, emitter, end - oldest);
            for (uint32_t i = oldest; i < end; i++) {
                const double age = now - births[i].time;
                assert_near(found[i - oldest].life, age, 1e-6);
                assert_near(found[i - oldest].position[0], births[i].x + births[i].velocity * age, 1e-4);
            }
            free(found);
        }
    }
    assert_true(end > 1000);
}

static probed *run_in_steps(throng_context *context, int steps, uint32_t page_slots, float speed) {
    const throng_emitter emitter = probe_emitter(
        context, &(throng_emitter_desc){7, true, .rate = 1000, .shape = THRONG_EMIT_BALL, .radius = 2,
                                        .lifetime = {1, 2}, .speed = {1, 5}, .inherit = 0.1F,
                                        .gravity = {0, -3}, .drag = 0.4F, .spin = {-1, 1}});
    probe_use_pages(context, emitter, page_slots);
    for (int half = 0; half < 2; half++) {
        assert_ok(throng_emitter_burst(context, emitter, &(throng_burst){100}));
        for (int i = 1; i <= steps; i++) {
            const float to[3] = {speed * ((float)half + (float)i / (float)steps)};
            assert_ok(throng_emitter_advance(context, emitter, 1.5 / steps, to));
        }
    }
    return probe_read(context, emitter, 2100);
}

static void steps_and_pages_change_nothing(void **state) {
    for (int speed = 0; speed <= 4; speed += 4) {
        probed *whole = run_in_steps(*state, 1, 4096, (float)speed);
        for (int steps = 7; steps < 5000; steps *= 13) {
            probed *cut = run_in_steps(*state, steps, 250 + (uint32_t)steps, (float)speed);
            for (int i = 0; i < 2100; i++) {
                assert_near(cut[i].life, whole[i].life, 1e-6);
                assert_near(cut[i].side[1], whole[i].side[1], 1e-5);
                for (int k = 0; k < 3; k++)
                    assert_near(cut[i].position[k], whole[i].position[k], 2e-4);
            }
            free(cut);
        }
        free(whole);
    }
}

static void is_exact_after_a_year(void **state) {
    const throng_emitter emitter = probe_emitter(*state, &(throng_emitter_desc){.rate = 1000});
    assert_ok(throng_emitter_advance(*state, emitter, 365 * 86400, NULL));
    probed *found = probe_read(*state, emitter, 1000);
    for (int i = 0; i < 1000; i++)
        assert_near(found[i].life, (999.5 - i) / 1000, 1e-6);
    free(found);
}

static void turns_and_jumps_leave_particles_behind(void **state) {
    const throng_emitter emitter = probe_emitter(
        *state, &(throng_emitter_desc){.rate = 1, .lifetime = {9}, .speed = {2}, .direction = {1}});
    assert_ok(throng_emitter_advance(*state, emitter, 1, NULL));
    assert_ok(throng_emitter_set_direction(*state, emitter, (float[]){0, 5, 0}));
    assert_ok(throng_emitter_advance(*state, emitter, 1, NULL));
    assert_ok(throng_emitter_advance(*state, emitter, 0, (float[]){100, 0, 0}));
    assert_ok(throng_emitter_advance(*state, emitter, 1, NULL));
    probed *found = probe_read(*state, emitter, 3);
    static const float expected[3][2] = {{5, 0}, {0, 3}, {100, 1}};
    for (int i = 0; i < 3; i++)
        for (int k = 0; k < 2; k++)
            assert_near(found[i].position[k], expected[i][k], 1e-3);
    free(found);
}

static void cpu_work_ignores_the_count(void **state) {
    (void)state;
    uint64_t uploaded[2];
    for (int i = 0; i < 2; i++) {
        test_allocator allocator = {0};
        throng_context *context =
            test_context_with((throng_context_desc){.allocator = test_allocator_hooks(&allocator)});
        const throng_emitter emitter =
            probe_emitter(context, &(throng_emitter_desc){.rate = i ? 100000 : 1000, .lifetime = {0.1F}});
        size_t calls = 0;
        for (int frame = 0; frame < 60; frame++) {
            calls = frame == 30 ? allocator.calls : calls;
            assert_ok(throng_emitter_advance(context, emitter, 1 / 60.0, (float[]){(float)frame, 0, 0}));
            assert_ok(throng_emitter_simulate(context, emitter));
            assert_ok(throng_finish(context));
        }
        assert_int_equal(allocator.calls, calls);
        uploaded[i] = throng_frame_stats(context).uploaded_bytes;
        test_context_destroy(context);
        assert_int_equal(allocator.live_bytes, 0);
    }
    assert_in_range(uploaded[0], 1, 1500);
    assert_int_equal(uploaded[0], uploaded[1]);
}

static void bad_values_are_refused(void **state) {
    throng_context *context = *state;
    const throng_error *error = throng_last_error(context);
    const struct {
        throng_emitter_desc desc;
        throng_result code;
        const char *words;
    } cases[] = {
        {{.rate = -1}, THRONG_ERROR_ARGUMENT, "rate has -1"},
        {{.gravity = {0, NAN}}, THRONG_ERROR_ARGUMENT, "gravity"},
        {{.lifetime = {3, 2}}, THRONG_ERROR_ARGUMENT, "min 3 above max 2"},
        {{.spread = 45}, THRONG_ERROR_ARGUMENT, "radians"},
        {{.shape = 9}, THRONG_ERROR_ARGUMENT, "shape 9"},
        {{.sizes = {{0.5F}, {0.25F}}, .size_count = 2}, THRONG_ERROR_ARGUMENT, "sizes[1]"},
        {{.color_count = 9}, THRONG_ERROR_LIMIT, "9 colour keys"},
        {{.flipbook = {2, 2, 5}}, THRONG_ERROR_ARGUMENT, "only 4 cells"},
        {{.flipbook = {65536, 65536}}, THRONG_ERROR_LIMIT, "65536"},
        {{.texture = {99}}, THRONG_ERROR_STALE_HANDLE, "texture"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(throng_emitter_create(context, &cases[i].desc).id, 0);
        assert_error(error, cases[i].code, cases[i].words);
    }
    const throng_emitter emitter = probe_emitter(context, &(throng_emitter_desc){.rate = 1e9F});
    assert_ok(throng_emitter_burst(context, emitter, &(throng_burst){5}));
    assert_int_equal(throng_emitter_advance(context, emitter, NAN, NULL), THRONG_ERROR_ARGUMENT);
    assert_int_equal(throng_emitter_advance(context, emitter, -1, NULL), THRONG_ERROR_ARGUMENT);
    assert_int_equal(throng_emitter_advance(context, emitter, 1e9, NULL), THRONG_ERROR_LIMIT);
    assert_int_equal(throng_emitter_burst(context, emitter, &(throng_burst){UINT32_MAX}), THRONG_ERROR_LIMIT);
    probed *found = probe_read(context, emitter, 5);
    assert_near(found[4].life, 0, 0);
    free(found);
    assert_ok(throng_emitter_destroy(context, emitter));
    assert_int_equal(throng_emitter_draw(context, emitter), THRONG_ERROR_STALE_HANDLE);
    assert_int_equal(throng_emitter_draw(NULL, emitter), THRONG_ERROR_ARGUMENT);
}

// Runs the call, and again if it was the one whose allocation failed.
#define RETRY(call)                                                                                          \
    do {                                                                                                     \
        if ((call) != THRONG_OK) {                                                                           \
            assert_int_equal(throng_last_error(context)->code, THRONG_ERROR_OUT_OF_MEMORY);                  \
            assert_ok(call);                                                                                 \
        }                                                                                                    \
    } while (0)

static void failed_allocations_change_nothing(void **state) {
    (void)state;
    test_allocator allocator = {0};
    throng_context *context =
        test_context_with((throng_context_desc){.allocator = test_allocator_hooks(&allocator)});
    for (size_t failing = 1; failing < 16; failing++) {
        allocator.fail_at = allocator.calls + failing;
        throng_emitter emitter;
        RETRY((emitter = throng_emitter_create(context, &(throng_emitter_desc){.rate = 100})).id
                  ? THRONG_OK
                  : THRONG_ERROR_OUT_OF_MEMORY);
        probe_use_pages(context, emitter, 32);
        RETRY(throng_emitter_advance(context, emitter, 0.5, NULL));
        RETRY(throng_emitter_burst(context, emitter, &(throng_burst){10}));
        RETRY(throng_emitter_simulate(context, emitter));
        allocator.fail_at = 0;
        probed *found = probe_read(context, emitter, 60);
        for (int i = 0; i < 60; i++)
            assert_near(found[i].life, fmax(49.5 - i, 0) / 100, 1e-6);
        free(found);
    }
    test_context_destroy(context);
    assert_int_equal(allocator.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROBE_TEST(random_histories_match_a_plain_list),
        PROBE_TEST(steps_and_pages_change_nothing),
        PROBE_TEST(is_exact_after_a_year),
        PROBE_TEST(turns_and_jumps_leave_particles_behind),
        cmocka_unit_test(cpu_work_ignores_the_count),
        PROBE_TEST(bad_values_are_refused),
        cmocka_unit_test(failed_allocations_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
