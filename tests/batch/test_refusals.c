// Layouts, draws and shaders that do not fit are refused by name.
#include "base/compiler.h"
#include "gpu/reflect.h"
#include "probe.h"

static void expect_refused(const probe *rig, throng_batch_desc desc, throng_result code, const char *words) {
    assert_int_equal(throng_batch_create(rig->gpu, &desc).id, 0);
    assert_error(throng_last_error(rig->gpu), code, words);
}

static void a_mismatch_names_the_attribute(void **state) {
    const struct {
        throng_batch_attribute attribute;
        const char *words;
    } cases[] = {
        {{"valeu%s", .count = 4}, "\"valeu%s\": the shader has no input"},
        {{"value", THRONG_VALUE_UINT8, 4},
         "\"value\": it holds unsigned integers, but the shader reads floats"},
        {{"value", .count = 3}, "\"value\": it has 3 values, but the shader reads 4"},
        {{"value", .count = 4, .offset = 2}, "\"value\": its offset, 2,"},
        {{"value", .count = 4, .offset = 8}, "\"value\": its 16 bytes at 8 run past"},
        {{"value", .count = 4, .offset = UINT32_MAX - 3}, "run past"},
        {{"value", .count = 4, .stream = 1}, "\"value\": its stream, 1,"},
        {{"value", .count = 4, .stream = 99}, "\"value\": its stream, 99,"},
        {{"value", .count = 4, .transposed = true}, "THRONG_MATRIX"},
        {{"value", (throng_value_type)77, 4}, "no value type 77"},
        {{NULL}, "has no name"},
    };
    for (size_t i = 0; i < TRG_COUNT(cases); i++)
        expect_refused(*state, (throng_batch_desc){&floats_probe, {{20}}, &cases[i].attribute, 1},
                       THRONG_ERROR_ARGUMENT, cases[i].words);
}

static void layouts_are_checked_whole(void **state) {
    const throng_batch_attribute twice[] = {{"position", .count = 3}, {"position", .count = 3}};
    const throng_batch_attribute narrow = {"position", THRONG_VALUE_HALF, 3};
    const throng_batch_shader swapped = {"swapped", floats_probe.fragment, floats_probe.vertex};
    const struct {
        throng_batch_desc desc;
        const char *words;
    } cases[] = {
        {{&matrix_probe},
         "\"matrix_probe\": the shader reads the attribute \"model\", which the layout lacks"},
        {{0}, "\"position\", which the layout lacks"},
        {{NULL, {{12}}, twice, 2}, "\"position\": it is given twice"},
        {{NULL, {{12}}, &narrow, 1}, "cannot come in threes"},
        {{NULL, {{14}}, twice, 1}, "stride of 14"},
        {{NULL, {{12, .step = 2}}, twice, 1}, "holds vertices"},
        {{NULL, {{12}, {4}}, twice, 1}, "stream 1 has a stride, but no attribute"},
        {{NULL, {{12}}, twice, 1, .alpha_cutoff = NAN}, "alpha_cutoff"},
        {{&array_probe}, "elements\" as array 0"},
        {{&array_probe, {{16, THRONG_STREAM_ARRAY}}}, "are 20 bytes apart in the shader (std430), but 16"},
        {{&smooth_probe}, "reads \"verdict\" at location 0"},
        {{&swapped}, "not a vertex and a fragment shader"},
    };
    for (size_t i = 0; i < TRG_COUNT(cases); i++)
        expect_refused(*state, cases[i].desc, THRONG_ERROR_ARGUMENT, cases[i].words);
}

static void too_many_attributes_point_to_arrays(void **state) {
    expect_refused(*state, (throng_batch_desc){&crowded_probe}, THRONG_ERROR_LIMIT,
                   "\"bones\" runs past the limit of 16 locations: read per-instance data from an array");
    const throng_batch_attribute many[17] = {0};
    expect_refused(*state, (throng_batch_desc){.attributes = many, .attribute_count = 17}, THRONG_ERROR_LIMIT,
                   "THRONG_STREAM_ARRAY");
}

static void a_refused_draw_draws_nothing(void **state) {
    const probe *rig = *state;
    const throng_batch batch = probe_batch(rig, THRONG_STREAM_ARRAY, 1);
    probe_element elements[3];
    probe_fill(elements, 3);
    const throng_buffer buffer =
        throng_buffer_create(rig->gpu, &(throng_buffer_desc){sizeof elements, elements});
    const char *const words[] = {"needs 4 elements of 20 bytes from 0, but its buffer has 60",
                                 "a multiple of neither",
                                 "takes no buffer",
                                 "not whole triangles",
                                 "take 116 bytes",
                                 "an index is 3, but there are 3 vertices",
                                 "the index list has no data",
                                 "camera"};
    throng_draw draws[TRG_COUNT(words)];
    for (size_t i = 0; i < TRG_COUNT(draws); i++)
        draws[i] = probe_draw(rig, 2, (throng_source){.buffer = buffer});
    draws[0].instance_count = 4;
    draws[1].streams[0].offset = 4;
    draws[2].streams[0].data = elements;
    draws[3].vertex_count = 4;
    draws[4].uniform_bytes = 112;
    const uint32_t indices[] = {0, 3, 1};
    draws[5].indices.data = indices;
    draws[5].index_count = draws[6].index_count = 3;
    const throng_camera unset = {0};
    draws[7].camera = &unset;
    for (size_t i = 0; i < TRG_COUNT(draws); i++) {
        assert_int_equal(throng_batch_draw(rig->gpu, batch, &draws[i]), THRONG_ERROR_ARGUMENT);
        assert_error(throng_last_error(rig->gpu), THRONG_ERROR_ARGUMENT, words[i]);
    }
    assert_null(throng_batch_reserve(rig->gpu, batch, 1, 1));
    assert_error(throng_last_error(rig->gpu), THRONG_ERROR_ARGUMENT, "no stream 1");
    assert_ok(throng_batch_destroy(rig->gpu, batch));
    assert_int_equal(throng_batch_draw(rig->gpu, batch, draws), THRONG_ERROR_STALE_HANDLE);
    probe_expect(rig, 0);
}

static void reflection_matches_the_source(void **state) {
    (void)state;
    trg_reflection found;
    assert_ok(trg_reflect(both_probe.vertex, &found, NULL));
    assert_true(found.input_count == 1 && found.output_count == 1);
    assert_string_equal(found.inputs[0].name, "value");
    assert_int_equal(found.constants[1].size, 7 * 16 + 4);
    assert_int_equal(found.storage[0].stride, 20);
    assert_ok(trg_reflect(matrix_probe.vertex, &found, NULL));
    assert_true(found.inputs[0].location == 3 && found.inputs[0].locations == 4);
    assert_ok(trg_reflect(textured_probe.fragment, &found, NULL));
    assert_string_equal(found.textures[2], "image");
    assert_null(found.textures[0]);
    assert_non_null(strstr(textured_probe.fragment->glsl, "layout(binding = 2) uniform sampler2D image;"));
}

static void damaged_stages_are_read_within_bounds(void **state) {
    (void)state;
    const throng_shader_stage *whole = both_probe.vertex;
    uint64_t seed = 3;
    int refused = 0;
    for (int round = 0; round < 2000; round++) {
        const size_t words = 1 + test_random(&seed) % (whole->spirv_bytes / 4);
        uint32_t *copy = malloc(4 * words);
        require(copy);
        memcpy(copy, whole->spirv, 4 * words);
        const size_t at = test_random(&seed) % words;
        copy[at] ^= 1U << test_random(&seed) % 32;
        trg_reflection found;
        refused += trg_reflect(&(throng_shader_stage){copy, 4 * words}, &found, NULL) != THRONG_OK;
        free(copy);
    }
    assert_in_range(refused, 100, 1900);
}

static void creation_survives_each_failed_allocation(void **state) {
    (void)state;
    test_allocator allocator = {0};
    throng_context *gpu =
        test_context_with((throng_context_desc){.allocator = test_allocator_hooks(&allocator)});
    const throng_batch_desc desc = {&array_probe, {{sizeof(probe_element), THRONG_STREAM_ARRAY}}};
    size_t failures = 0;
    for (allocator.fail_at = allocator.calls + 1; !throng_batch_create(gpu, &desc).id;
         allocator.fail_at = allocator.calls + ++failures)
        assert_error(throng_last_error(gpu), THRONG_ERROR_OUT_OF_MEMORY, "batch");
    assert_true(failures >= 2);
    allocator.fail_at = 0;
    test_context_destroy(gpu);
    assert_int_equal(allocator.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PROBE_TEST(a_mismatch_names_the_attribute),
        PROBE_TEST(layouts_are_checked_whole),
        PROBE_TEST(too_many_attributes_point_to_arrays),
        PROBE_TEST(a_refused_draw_draws_nothing),
        cmocka_unit_test(reflection_matches_the_source),
        cmocka_unit_test(damaged_stages_are_read_within_bounds),
        cmocka_unit_test(creation_survives_each_failed_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
