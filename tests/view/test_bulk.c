// The bulk calls give what the single calls give: in every layout, with every instruction set and any
// threads.
#include <throng/cull.h>

#include "support/test.h"
#include "view/kernels.h"

// Where each of the six values lies, in floats. A sphere uses the first four.
typedef struct layout {
    size_t stride; // 0 for separate arrays
    size_t places[6];
} layout;

static const layout LAYOUTS[] = {
    {0, {0, 1, 2, 3, 4, 5}},   {6, {0, 1, 2, 3, 4, 5}}, {8, {0, 1, 2, 4, 5, 6}},
    {6, {0, 2, 4, 1, 3, 5}},   {6, {5, 4, 3, 2, 1, 0}}, {25, {3, 4, 5, 8, 9, 10}},
    {20, {0, 1, 2, 17, 9, 4}}, {4, {0, 1, 2, 3, 1, 2}}, {3, {0, 1, 2, 0, 1, 2}},
};

typedef struct bounds {
    size_t count;
    float *memory; // ends at the last value, so that AddressSanitizer sees a read past it
    throng_array streams[6];
    bool boxes;
} bounds;

static float odd_or(uint64_t *seed, float value) {
    const float odd[] = {NAN, INFINITY, -INFINITY, -0.0F, 3e38F, 1e-42F, -value};
    const uint32_t pick = test_random(seed) % 256;
    return pick < sizeof odd / sizeof *odd ? odd[pick] : value;
}

// Whole numbers make exact ties, on planes and on thresholds.
static bounds make_bounds(const layout *shape, size_t count, bool boxes, uint64_t *seed) {
    const size_t used = boxes ? 6 : 4, step = shape->stride ? shape->stride : 1;
    const size_t skipped = test_random(seed) % 16; // to start anywhere in a cache line
    size_t starts[6], floats = 1;
    for (size_t s = 0; s < used; s++) {
        starts[s] = skipped + shape->places[s] * (shape->stride ? 1 : count);
        if (count && starts[s] + (count - 1) * step >= floats)
            floats = starts[s] + (count - 1) * step + 1;
    }
    bounds made = {.count = count, .memory = calloc(floats, sizeof(float)), .boxes = boxes};
    require(made.memory);
    for (size_t s = 0; count && s < used; s++) {
        made.streams[s] = (throng_array){made.memory + starts[s], shape->stride * sizeof(float)};
        for (size_t i = 0; i < count; i++) {
            const float low = boxes && s >= 3 ? made.memory[starts[s - 3] + i * step] : 0;
            const float value = s < 3 ? test_uniform(seed, -12, 12) : low + test_uniform(seed, 0, 3);
            made.memory[starts[s] + i * step] = odd_or(seed, i % 2 ? roundf(value) : value);
        }
    }
    return made;
}

static throng_result cull(const throng_cull_desc *desc, const bounds *all, throng_visible *visible,
                          throng_error *error) {
    const throng_array *s = all->streams;
    if (all->boxes)
        return throng_cull_boxes(desc, &(throng_boxes){all->count, {s[0], s[1], s[2]}, {s[3], s[4], s[5]}},
                                 visible, error);
    return throng_cull_spheres(desc, &(throng_spheres){all->count, {s[0], s[1], s[2]}, s[3]}, visible, error);
}

static throng_visible make_visible(size_t count) {
    const size_t room = count ? count : 1;
    const throng_visible visible = {malloc(room * sizeof(uint32_t)), malloc(room), 0};
    require(visible.indices && visible.levels);
    return visible;
}

static throng_visible cull_singly(const throng_cull_desc *desc, const bounds *all) {
    throng_visible visible = make_visible(all->count);
    for (size_t i = 0; i < all->count; i++) {
        float v[6] = {0};
        for (int s = 0; s < (all->boxes ? 6 : 4); s++)
            v[s] = ((const float *)all->streams[s]
                        .data)[all->streams[s].stride ? i * all->streams[s].stride / 4 : i];
        if (desc->frustum && !(all->boxes ? throng_box_visible(desc->frustum, v, v + 3)
                                          : throng_sphere_visible(desc->frustum, v, v[3])))
            continue;
        const float middle[3] = {(v[0] + v[3]) * 0.5F, (v[1] + v[4]) * 0.5F, (v[2] + v[5]) * 0.5F};
        visible.levels[visible.count] = (uint8_t)throng_lod_level(&desc->lod, all->boxes ? middle : v);
        visible.indices[visible.count++] = (uint32_t)i;
    }
    return visible;
}

// Returns how many are visible.
static size_t check_every_simd(throng_cull_desc desc, const bounds *all) {
    const throng_visible expected = cull_singly(&desc, all), room = make_visible(all->count);
    for (desc.simd = THRONG_SIMD_AUTO; desc.simd < THRONG_SIMD_COUNT; desc.simd++) {
        for (int with_levels = 0; with_levels < 2 && throng_simd_available(desc.simd); with_levels++) {
            memset(room.indices, 0xAB, all->count * sizeof *room.indices);
            memset(room.levels, 0xAB, all->count);
            throng_visible got = {room.indices, with_levels ? room.levels : NULL, SIZE_MAX};
            assert_ok(cull(&desc, all, &got, NULL));
            assert_int_equal(got.count, expected.count);
            assert_true(memcmp(got.indices, expected.indices, got.count * sizeof *got.indices) == 0);
            assert_true(!with_levels || memcmp(got.levels, expected.levels, got.count) == 0);
        }
    }
    free(expected.indices);
    free(expected.levels);
    free(room.indices);
    free(room.levels);
    return expected.count;
}

static const throng_frustum CUBE = {
    {{{1, 0, 0}, 8}, {{-1, 0, 0}, 8}, {{0, 1, 0}, 8}, {{0, -1, 0}, 8}, {{0, 0, 1}, 8}, {{0, 0, -1}, 8}}};
static const float DISTANCES[] = {0, 1, 2, 3, 3, 4, 5, 6, 7, 9, 11, 13, 15, 17, INFINITY};

static throng_frustum random_frustum(uint64_t *seed) {
    throng_look look = {.aspect = 1.5F, .fov_degrees = 100, .far_plane = test_random(seed) % 2 ? 15 : 0};
    for (int axis = 0; axis < 3; axis++)
        look.eye[axis] = test_uniform(seed, -9, 9);
    const throng_camera camera = throng_camera_look(&look);
    throng_frustum frustum;
    assert_ok(throng_frustum_from_camera(&camera, &frustum, NULL));
    return frustum;
}

static void bulk_equals_single_in_every_layout(void **state) {
    (void)state;
    const size_t counts[] = {0, 1, 63, 64, 65, 128, 1023, 1024, 1025, 2500};
    uint64_t seed = 1;
    size_t tested = 0, kept = 0;
    for (size_t shape = 0; shape < sizeof LAYOUTS / sizeof *LAYOUTS; shape++) {
        for (size_t round = 0; round < 2 * sizeof counts / sizeof *counts; round++) {
            const bounds all = make_bounds(&LAYOUTS[shape], counts[round / 2], round % 2, &seed);
            const throng_frustum slanted = random_frustum(&seed), *frustums[] = {&slanted, &CUBE, NULL};
            for (int f = 0; f < 3; f++) {
                const throng_lod lod = {{1, -2, 0}, DISTANCES, test_random(&seed) % 16};
                kept += check_every_simd((throng_cull_desc){.frustum = frustums[f], .lod = lod}, &all);
                tested += all.count;
            }
            free(all.memory);
        }
    }
    assert_in_range(kept, tested / 2, tested * 3 / 4);
}

static void threads_change_nothing(void **state) {
    (void)state;
    const uint32_t thread_counts[] = {1, 2, 3, 64};
    const size_t counts[] = {70001, 16384 + 64, 100, 0};
    uint64_t seed = 2;
    test_allocator counted = {0};
    const throng_allocator hooks = test_allocator_hooks(&counted);
    for (int t = 0; t < 4; t++) {
        throng_threads *threads = throng_threads_create(thread_counts[t], &hooks, NULL);
        require(threads);
        const size_t calls = counted.calls;
        for (int c = 0; c < 4; c++) {
            const bounds all = make_bounds(&LAYOUTS[t / 2], counts[c], t % 2, &seed);
            check_every_simd((throng_cull_desc){c == 1 ? NULL : &CUBE, {{0}, DISTANCES, 12}, threads, 0},
                             &all);
            free(all.memory);
        }
        assert_int_equal(counted.calls, calls);
        throng_threads_destroy(threads);
        assert_int_equal(counted.live_bytes, 0);
    }
}

static void threads_that_cannot_start_say_why(void **state) {
    (void)state;
    throng_error error;
    assert_null(throng_threads_create(0, NULL, &error));
    assert_error(&error, THRONG_ERROR_ARGUMENT, "count is 0");
    assert_null(throng_threads_create(65, NULL, &error));
    assert_error(&error, THRONG_ERROR_ARGUMENT, "1 to 64");
    for (size_t failing = 1; failing <= 2; failing++) {
        test_allocator counted = {.fail_at = failing};
        const throng_allocator hooks = test_allocator_hooks(&counted);
        assert_null(throng_threads_create(4, &hooks, &error));
        assert_error(&error, THRONG_ERROR_OUT_OF_MEMORY, "4 threads");
        assert_int_equal(counted.live_bytes, 0);
    }
}

static void expect_refusal(throng_cull_desc desc, bounds all, throng_result code, const char *words) {
    uint32_t indices[2] = {7, 7};
    throng_visible visible = {indices, NULL, 7};
    throng_error error;
    assert_int_equal(cull(&desc, &all, &visible, &error), code);
    assert_error(&error, code, words);
    assert_true(visible.count == 7 && indices[0] == 7);
}

static void bad_calls_are_named_and_write_nothing(void **state) {
    (void)state;
    const float values[4] = {0};
    const throng_array a = {values, 0};
    const bounds good = {.count = 2, .streams = {a, a, a, a}};
    const throng_cull_desc plain = {0};
    expect_refusal(plain, (bounds){.count = 2, .streams = {a, a, a}}, THRONG_ERROR_ARGUMENT,
                   "radius is NULL");
    expect_refusal(plain, (bounds){.count = 2, .streams = {a, a, a, a, {values, 6}, a}, .boxes = true},
                   THRONG_ERROR_ARGUMENT, "max[1] needs");
    expect_refusal(plain, (bounds){.count = (size_t)UINT32_MAX + 1}, THRONG_ERROR_LIMIT, "4294967296");
    expect_refusal((throng_cull_desc){.lod = {{0}, DISTANCES, 16}}, good, THRONG_ERROR_LIMIT, "limit is 15");
    expect_refusal((throng_cull_desc){.lod = {{0}, NULL, 1}}, good, THRONG_ERROR_ARGUMENT,
                   "distances is NULL");
    expect_refusal((throng_cull_desc){.lod = {{0}, (float[]){50, 15}, 2}}, good, THRONG_ERROR_ARGUMENT,
                   "distances[1] is 15");
    expect_refusal((throng_cull_desc){.lod.eye = {0, NAN}}, good, THRONG_ERROR_ARGUMENT, "eye[1]");
    const throng_simd foreign = throng_simd_available(THRONG_SIMD_NEON) ? THRONG_SIMD_AVX2 : THRONG_SIMD_NEON;
    expect_refusal((throng_cull_desc){.simd = foreign}, good, THRONG_ERROR_UNSUPPORTED,
                   throng_simd_name(foreign));
}

enum {
    COMPOSED = 2 * TRG_MOST_LANES
};

// Turns `v` by the quaternion `q`, of any length: v + 2 q x (q x v + w v) / |q|^2.
static void turn(const float q[4], double v[3]) {
    double inner[3], squared = (double)q[3] * q[3];
    for (int k = 0; k < 3; k++) {
        inner[k] = q[(k + 1) % 3] * v[(k + 2) % 3] - q[(k + 2) % 3] * v[(k + 1) % 3] + q[3] * v[k];
        squared += (double)q[k] * q[k];
    }
    for (int k = 0; k < 3; k++)
        v[k] += 2 * (q[(k + 1) % 3] * inner[(k + 2) % 3] - q[(k + 2) % 3] * inner[(k + 1) % 3]) / squared;
}

static void every_instruction_set_composes_the_same_transforms(void **state) {
    (void)state;
    float given[COMPOSED][TRG_FACTORS][4];
    _Alignas(64) float plain[COMPOSED][3][4], found[COMPOSED][3][4], shifted[COMPOSED + 1][3][4];
    float(*copy)[3][4] = shifted + 1; // aligned to no wide vector
    trg_cursor factors[TRG_FACTORS];
    uint64_t seed = 5;
    for (int factor = 0; factor < TRG_FACTORS; factor++) {
        factors[factor] = (trg_cursor){(const char *)given[0][factor], sizeof *given};
        for (int i = 0; i < 4 * COMPOSED; i++)
            given[i / 4][factor][i % 4] = (float)(test_random(&seed) % 400) / 100 - 1.995F;
    }
    const uint32_t mirrored =
        trg_kernels_plain()->compose(factors, COMPOSED, &(trg_affine_sink){.array = plain});
    for (int i = 0; i < COMPOSED; i++) {
        double volume = 1;
        for (int axis = 0; axis < 3; axis++) {
            double column[3] = {0};
            column[axis] = (double)given[i][TRG_FACTOR_SCALE][axis] * given[i][TRG_FACTOR_UNIFORM_SCALE][0];
            volume *= column[axis];
            turn(given[i][TRG_FACTOR_ROTATION], column);
            for (int row = 0; row < 3; row++)
                assert_near(plain[i][row][axis], column[row], 1e-5);
            assert_near(plain[i][axis][3], given[i][TRG_FACTOR_POSITION][axis], 0);
        }
        assert_int_equal(mirrored >> i & 1, volume < 0);
    }
    for (throng_simd simd = THRONG_SIMD_PLAIN; simd < THRONG_SIMD_COUNT; simd++) {
        if (!throng_simd_available(simd))
            continue;
        memset(found, 0, sizeof found);
        memset(shifted, 0, sizeof shifted);
        assert_int_equal(
            trg_kernels_for(simd)->compose(factors, COMPOSED, &(trg_affine_sink){found, true, copy}),
            mirrored);
        assert_memory_equal(found, plain, sizeof plain);
        assert_memory_equal(copy, plain, sizeof plain);
    }
}

static void every_instruction_set_finds_a_value_out_of_range_in_any_lane(void **state) {
    (void)state;
    const float tried[] = {8, -8, NAN, -INFINITY, 8.001F, -8.001F};
    for (throng_simd simd = THRONG_SIMD_PLAIN; simd < THRONG_SIMD_COUNT; simd++) {
        for (size_t i = 0; throng_simd_available(simd) && i < 4 * (size_t)COMPOSED * TRG_COUNT(tried); i++) {
            const size_t which = i % TRG_COUNT(tried), place = i / TRG_COUNT(tried);
            float values[4 * COMPOSED] = {0};
            values[place] = tried[which];
            const trg_cursor elements = {(const char *)values, 4 * sizeof(float)};
            assert_int_equal(trg_kernels_for(simd)->all_within(elements, COMPOSED, 3, 8),
                             which < 2 || place % 4 == 3);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bulk_equals_single_in_every_layout),
        cmocka_unit_test(every_instruction_set_composes_the_same_transforms),
        cmocka_unit_test(every_instruction_set_finds_a_value_out_of_range_in_any_lane),
        cmocka_unit_test(threads_change_nothing),
        cmocka_unit_test(threads_that_cannot_start_say_why),
        cmocka_unit_test(bad_calls_are_named_and_write_nothing),
    };
    print_message("The best instruction set here is %s.\n", throng_simd_name(throng_simd_best()));
    return cmocka_run_group_tests(tests, NULL, NULL);
}
