// Every instance reads its own data, whatever the type, source, step and count.
#include "gpu/state.h"
#include "probe.h"

static const throng_stream_kind KINDS[] = {THRONG_STREAM_INSTANCES, THRONG_STREAM_ARRAY};

enum {
    MOST = 65537
};

static probe_element elements[MOST];

static void draw_and_expect(const probe *rig, throng_batch batch, uint32_t count, throng_source source) {
    const throng_draw draw = probe_draw(rig, count, source);
    assert_ok(throng_batch_draw(rig->gpu, batch, &draw));
    probe_expect(rig, count);
}

static void no_count_is_special(void **state) {
    const probe *rig = *state;
    const uint32_t counts[] = {0, 1, 16383, 16384, 16385, MOST};
    for (size_t kind = 0; kind < TRG_COUNT(KINDS); kind++) {
        const throng_batch batch = probe_batch(rig, KINDS[kind], 0);
        for (size_t i = 0; i < TRG_COUNT(counts); i++) {
            draw_and_expect(rig, batch, counts[i], (throng_source){elements});
            const throng_stats stats = throng_frame_stats(rig->gpu);
            assert_int_equal(stats.draw_calls, counts[i] > 0);
            assert_true(stats.visible == counts[i] && stats.triangles == counts[i]);
        }
    }
}

static void every_type_reads_as_its_value(void **state) {
    probe *rig = *state;
    const struct {
        throng_value_type type;
        const throng_batch_shader *shader;
        const void *data;
        float expected[4];
    } cases[] = {
        {THRONG_VALUE_HALF,
         &floats_probe,
         (uint16_t[]){0x3c00, 0xc000, 0x3800, 0x7bff},
         {1, -2, 0.5F, 65504}},
        {THRONG_VALUE_UNORM8, &floats_probe, (uint8_t[]){0, 51, 102, 255}, {0, 0.2F, 0.4F, 1}},
        {THRONG_VALUE_SNORM8, &floats_probe, (int8_t[]){-127, 0, 64, 127}, {-1, 0, 64 / 127.0F, 1}},
        {THRONG_VALUE_UNORM16, &floats_probe, (uint16_t[]){0, 13107, 26214, 65535}, {0, 0.2F, 0.4F, 1}},
        {THRONG_VALUE_SNORM16, &floats_probe, (int16_t[]){-32767, 0, 4681, 32767}, {-1, 0, 1 / 7.0F, 1}},
        {THRONG_VALUE_UINT8, &unsigned_probe, (uint8_t[]){0, 1, 128, 255}, {0, 1, 128, 255}},
        {THRONG_VALUE_INT8, &signed_probe, (int8_t[]){-128, -1, 2, 127}, {-128, -1, 2, 127}},
        {THRONG_VALUE_UINT16, &unsigned_probe, (uint16_t[]){0, 1, 300, 65535}, {0, 1, 300, 65535}},
        {THRONG_VALUE_INT16, &signed_probe, (int16_t[]){-32768, -1, 2, 300}, {-32768, -1, 2, 300}},
        {THRONG_VALUE_UINT32, &unsigned_probe, (uint32_t[]){0, 1, 70000, 1U << 31}, {0, 1, 70000, 0x1p31F}},
        {THRONG_VALUE_INT32, &signed_probe, (int32_t[]){-70000, -1, 2, 70000}, {-70000, -1, 2, 70000}},
    };
    for (size_t i = 0; i < TRG_COUNT(cases); i++) {
        // The stride is longer than the data, which shows under AddressSanitizer if too much is copied.
        const throng_batch batch = throng_batch_create(
            rig->gpu, &(throng_batch_desc){cases[i].shader,
                                           {{32, THRONG_STREAM_INSTANCES}},
                                           &(throng_batch_attribute){"value", cases[i].type, 4},
                                           1});
        memcpy(rig->uniforms.expected[0], cases[i].expected, sizeof cases[i].expected);
        draw_and_expect(rig, batch, 1, (throng_source){cases[i].data});
    }
}

static void matrices_come_in_either_order(void **state) {
    probe *rig = *state;
    const float values[16] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 1, 2, 3, 4, 5, 6};
    // The shader multiplies by 1, 10, 100, 1000, so each result spells a row backward.
    const struct {
        uint32_t count;
        bool transposed;
        float expected[4];
    } cases[] = {{16, false, {3951, 4062, 5173, 6284}},
                 {16, true, {4321, 8765, 2109, 6543}},
                 {12, true, {4321, 8765, 2109, 1000}}};
    for (size_t i = 0; i < TRG_COUNT(cases); i++) {
        const throng_batch_attribute model = {"model", .count = cases[i].count,
                                              .transposed = cases[i].transposed};
        const throng_batch batch = throng_batch_create(
            rig->gpu,
            &(throng_batch_desc){&matrix_probe, {{4 * model.count, THRONG_STREAM_INSTANCES}}, &model, 1});
        memcpy(rig->uniforms.expected[0], cases[i].expected, sizeof cases[i].expected);
        draw_and_expect(rig, batch, 1, (throng_source){values});
    }
}

static void steps_hold_from_data_and_from_inside_a_buffer(void **state) {
    probe *rig = *state;
    const throng_buffer buffer =
        throng_buffer_create(rig->gpu, &(throng_buffer_desc){sizeof elements, elements});
    const uint32_t steps[] = {1, 2, 3, 999, UINT32_MAX};
    for (size_t kind = 0; kind < TRG_COUNT(KINDS); kind++) {
        for (size_t i = 0; i < TRG_COUNT(steps); i++) {
            const throng_batch batch = probe_batch(rig, KINDS[kind], rig->uniforms.step = steps[i]);
            draw_and_expect(rig, batch, 1000, (throng_source){elements});
            draw_and_expect(rig, batch, 1501,
                            (throng_source){.buffer = buffer, .offset = sizeof *elements * 3 * PROBE_PERIOD});
        }
    }
}

static void arrays_run_past_one_storage_binding(void **state) {
    probe *rig = *state;
    const uint32_t piece = 1000;
    rig->gpu->driver->limits.storage_bytes = (piece + 64) * sizeof *elements;
    const throng_buffer buffer =
        throng_buffer_create(rig->gpu, &(throng_buffer_desc){sizeof elements, elements});
    for (uint32_t step = 1; step <= 3; step += 2) {
        rig->uniforms.step = step;
        const throng_batch batch = throng_batch_create(
            rig->gpu, &(throng_batch_desc){&both_probe,
                                           {{sizeof *elements, THRONG_STREAM_INSTANCES, step},
                                            [5] = {sizeof *elements, THRONG_STREAM_ARRAY, step}},
                                           &(throng_batch_attribute){"value", .count = 4},
                                           1});
        for (uint32_t count = 4 * piece - 1; count <= 4 * piece + 1; count++) {
            throng_draw draw = probe_draw(rig, count, (throng_source){elements});
            draw.streams[5] = (throng_source){.buffer = buffer, .offset = sizeof *elements * PROBE_PERIOD};
            assert_ok(throng_batch_draw(rig->gpu, batch, &draw));
            probe_expect(rig, count);
            assert_int_equal(throng_frame_stats(rig->gpu).draw_calls, trg_divide_up(count, piece));
        }
    }
}

static void a_reservation_commits_fewer(void **state) {
    probe *rig = *state;
    for (size_t kind = 0; kind < TRG_COUNT(KINDS); kind++) {
        const throng_batch batch = probe_batch(rig, KINDS[kind], rig->uniforms.step = 2);
        probe_element *reserved = throng_batch_reserve(rig->gpu, batch, 0, 100000);
        require(reserved);
        probe_fill(reserved, 50);
        const throng_draw too_many = probe_draw(rig, 200001, (throng_source){0});
        throng_batch_draw(rig->gpu, batch, &too_many);
        assert_error(throng_last_error(rig->gpu), THRONG_ERROR_ARGUMENT,
                     "100001 elements, but 100000 are reserved");
        draw_and_expect(rig, batch, 100, (throng_source){0});
        assert_in_range(throng_frame_stats(rig->gpu).uploaded_bytes, 50 * sizeof *reserved, 2000);
    }
}

static void a_reservation_ends_with_its_draw_or_frame(void **state) {
    const probe *rig = *state;
    const throng_batch batch = probe_batch(rig, THRONG_STREAM_INSTANCES, 1);
    const throng_draw draw = probe_draw(rig, 1, (throng_source){0});
    for (int frame_ends = 0; frame_ends < 2; frame_ends++) {
        probe_element *reserved = throng_batch_reserve(rig->gpu, batch, 0, 1);
        require(reserved);
        probe_fill(reserved, 1);
        assert_ok(frame_ends ? throng_frame_end(rig->gpu) : throng_batch_draw(rig->gpu, batch, &draw));
        assert_int_equal(throng_batch_draw(rig->gpu, batch, &draw), THRONG_ERROR_ARGUMENT);
        assert_error(throng_last_error(rig->gpu), THRONG_ERROR_ARGUMENT, "no reservation");
    }
}

static uint64_t ring_bytes(const probe *rig) {
    return throng_memory_usage(rig->gpu).bytes[THRONG_PLACE_SYSTEM][THRONG_MEMORY_RING];
}

static void a_reservation_outlasts_loading(void **state) {
    const probe *rig = *state;
    const throng_batch batch = probe_batch(rig, THRONG_STREAM_INSTANCES, 1);
    probe_element *reserved = throng_batch_reserve(rig->gpu, batch, 0, 1000);
    require(reserved);
    probe_fill(reserved, 1000);
    static char zeros[1 << 20];
    const throng_buffer buffer = throng_buffer_create(rig->gpu, &(throng_buffer_desc){sizeof zeros});
    const uint64_t submission = rig->gpu->submission;
    for (int i = 0; i < 200; i++)
        assert_ok(throng_buffer_update(rig->gpu, buffer, 0, zeros, sizeof zeros));
    assert_true(rig->gpu->submission > submission + 1);
    assert_in_range(ring_bytes(rig), 1, 80 << 20);
    draw_and_expect(rig, batch, 1000, (throng_source){0});
}

static void reservations_and_batches_leave_nothing_behind(void **state) {
    const probe *rig = *state;
    const throng_batch kept = probe_batch(rig, THRONG_STREAM_INSTANCES, 1);
    const throng_draw draw = probe_draw(rig, 1, (throng_source){0});
    for (int i = 0; i < 100; i++) {
        const throng_batch batch = probe_batch(rig, THRONG_STREAM_INSTANCES, 1);
        probe_element *reserved = throng_batch_reserve(rig->gpu, batch, 0, 100000);
        require(reserved);
        probe_fill(reserved, 1);
        assert_ok(throng_batch_draw(rig->gpu, batch, &draw));
        assert_ok(throng_batch_destroy(rig->gpu, batch));
    }
    assert_int_equal(ring_bytes(rig), 4 << 20);
    assert_int_equal(rig->gpu->pipeline_count, 1);
    for (int i = 0; i < 50; i++) {
        assert_non_null(throng_batch_reserve(rig->gpu, kept, 0, 100000));
        assert_ok(throng_frame_end(rig->gpu));
    }
    assert_in_range(ring_bytes(rig), 1, 12 << 20);
}

static void a_shader_samples_the_slot_that_it_names(void **state) {
    const probe *rig = *state;
    const throng_batch batch =
        throng_batch_create(rig->gpu, &(throng_batch_desc){&textured_probe,
                                                           {{sizeof *elements, THRONG_STREAM_INSTANCES}},
                                                           &(throng_batch_attribute){"value", .count = 4},
                                                           1});
    throng_draw draw = probe_draw(rig, 5, (throng_source){elements});
    draw.textures[2] =
        throng_texture_create(rig->gpu, &(throng_texture_desc){1, 1, &(throng_color){0, 255, 0, 255}});
    assert_ok(throng_batch_draw(rig->gpu, batch, &draw));
    assert_ok(throng_texture_destroy(rig->gpu, draw.textures[2]));
    probe_expect(rig, 5);
}

int main(void) {
    probe_fill(elements, MOST);
    const struct CMUnitTest tests[] = {
        PROBE_TEST(no_count_is_special),
        PROBE_TEST(every_type_reads_as_its_value),
        PROBE_TEST(matrices_come_in_either_order),
        PROBE_TEST(steps_hold_from_data_and_from_inside_a_buffer),
        PROBE_TEST(arrays_run_past_one_storage_binding),
        PROBE_TEST(a_reservation_commits_fewer),
        PROBE_TEST(a_reservation_ends_with_its_draw_or_frame),
        PROBE_TEST(a_reservation_outlasts_loading),
        PROBE_TEST(reservations_and_batches_leave_nothing_behind),
        PROBE_TEST(a_shader_samples_the_slot_that_it_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
