// Every instruction set against the arithmetic that sphere_block.h states.
#include "support/test.h"
#include "view/kernels.h"

// Whole numbers make exact ties, on planes and on thresholds.
static float draw(uint64_t *seed, float low, float high, bool whole) {
    const float value = test_uniform(seed, low, high);
    return whole ? roundf(value) : value;
}

static void fill_block(trg_sphere_block *block, uint32_t count, uint64_t *seed, bool whole) {
    memset(block, 0xFF, sizeof *block); // NaN
    for (uint32_t i = 0; i < count; i++) {
        block->x[i] = draw(seed, -6, 6, whole);
        block->y[i] = draw(seed, -6, 6, whole);
        block->z[i] = draw(seed, -6, 6, whole);
        block->stretch2[i] = draw(seed, 0, 4, whole);
    }
}

// -1 when outside.
static int expected_level(const trg_sphere_block *block, uint32_t i, const trg_sphere_test *test) {
    const float x = block->x[i] - test->origin[0], y = block->y[i] - test->origin[1];
    const float z = block->z[i] - test->origin[2];
    for (uint32_t p = 0; p < test->plane_count; p++) {
        const float *plane = test->planes[p];
        const float d = ((plane[0] * x + plane[1] * y) + plane[2] * z) + plane[3];
        if (d < 0 && d * d > block->stretch2[i] * test->radius2)
            return -1;
    }
    const float reach = test->fixed_distance ? 1 : (x * x + y * y) + z * z;
    int level = 0;
    for (uint32_t t = 0; t < test->threshold_count; t++)
        level += reach >= (test->stretched ? test->thresholds[t] * block->stretch2[i] : test->thresholds[t]);
    return level;
}

static void check_classify(const trg_sphere_block *block, uint32_t count, const trg_sphere_test *test) {
    trg_block_mask expected[17] = {0};
    memset(&expected[test->threshold_count + 1], 0xAB, sizeof *expected);
    for (uint32_t i = 0; i < count; i++) {
        const int level = expected_level(block, i, test);
        if (level >= 0)
            expected[level].words[i / 64] |= UINT64_C(1) << (i % 64);
    }
    for (throng_simd simd = THRONG_SIMD_AUTO; simd < THRONG_SIMD_COUNT; simd++) {
        trg_block_mask masks[17];
        memset(masks, 0xAB, sizeof masks);
        if (simd == THRONG_SIMD_AUTO)
            trg_sphere_block_classify(block, count, test, masks);
        else if (throng_simd_available(simd))
            trg_kernels_for(simd)->classify(block, count, test, masks);
        else
            continue;
        assert_memory_equal(masks, expected, (test->threshold_count + 2) * sizeof *masks);
    }
}

static void classify_follows_the_stated_arithmetic(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (uint32_t round = 0; round < 257 * 8; round++) {
        const bool whole = test_random(&seed) & 1;
        _Alignas(64) trg_sphere_block block;
        fill_block(&block, round % 257, &seed, whole);
        float planes[6][4], thresholds[15];
        for (int i = 0; i < 24; i++)
            planes[i / 4][i % 4] = i % 4 == 3 ? draw(&seed, 0, 5, whole) : draw(&seed, -1, 1, whole);
        const bool fixed_distance = test_random(&seed) % 4 == 0;
        for (int t = 0; t < 15; t++)
            thresholds[t] = (t ? thresholds[t - 1] : 0) + draw(&seed, 0, fixed_distance ? 1 : 12, whole);
        const trg_sphere_test test = {
            .origin = {draw(&seed, -2, 2, whole), draw(&seed, -2, 2, whole), draw(&seed, -2, 2, whole)},
            .planes = (const float(*)[4])planes,
            .plane_count = test_random(&seed) % 7,
            .radius2 = draw(&seed, 0, 2, whole),
            .thresholds = thresholds,
            .threshold_count = test_random(&seed) % (round % 2 ? 5 : 16),
            .fixed_distance = fixed_distance,
            .stretched = test_random(&seed) & 1,
        };
        check_classify(&block, round % 257, &test);
    }
}

static void check_range(const float *values, uint32_t count, float min, float max) {
    float least = INFINITY, most = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        least = fminf(least, values[i]);
        most = fmaxf(most, values[i]);
    }
    assert_near(min, least, 0);
    assert_near(max, most, 0);
}

static void bounds_cover_exactly_the_counted_spheres(void **state) {
    (void)state;
    uint64_t seed = 3;
    for (uint32_t count = 1; count <= 256; count++) {
        _Alignas(64) trg_sphere_block block;
        fill_block(&block, count, &seed, false);
        for (throng_simd simd = THRONG_SIMD_AUTO; simd < THRONG_SIMD_COUNT; simd++) {
            if (!throng_simd_available(simd))
                continue;
            const trg_block_bounds bounds = simd == THRONG_SIMD_AUTO
                                                ? trg_sphere_block_bounds(&block, count)
                                                : trg_kernels_for(simd)->bounds(&block, count);
            check_range(block.x, count, bounds.min[0], bounds.max[0]);
            check_range(block.y, count, bounds.min[1], bounds.max[1]);
            check_range(block.z, count, bounds.min[2], bounds.max[2]);
            check_range(block.stretch2, count, bounds.min_stretch2, bounds.max_stretch2);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(classify_follows_the_stated_arithmetic),
        cmocka_unit_test(bounds_cover_exactly_the_counted_spheres),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
