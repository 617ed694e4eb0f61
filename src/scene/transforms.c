#include "scene/transforms.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "scene/model_check.h"
#include "view/kernels.h"

enum {
    CHECKED_TOGETHER = 128
};

_Static_assert(sizeof(trg_affine) == TRG_AFFINE_FLOATS * sizeof(float), "the kernels write a trg_affine");

throng_instances trg_transform_arrays(const throng_transform *transform) {
    static const float origin[3] = {0};
    if (!transform)
        return (throng_instances){.count = 1, .positions = {origin, 0}};
    if (transform->matrix)
        return (throng_instances){.count = 1, .matrices = {transform->matrix, 0}};
    const float *scale = transform->scale;
    return (throng_instances){.count = 1,
                              .positions = {transform->position, 0},
                              .rotations = {transform->rotation, 0},
                              .scales = {scale[0] != 0 || scale[1] != 0 || scale[2] != 0 ? scale : NULL, 0}};
}

static trg_cursor cursor_at(throng_array array, size_t first, size_t floats) {
    const size_t stride = array.stride ? array.stride : floats * sizeof(float);
    return (trg_cursor){(const char *)array.data + first * stride, stride};
}

// How many of `count` elements from `first` on can go to the widest kernels. Reading four floats from one of
// the last three could pass the end of an array.
static size_t count_wide(const throng_instances *arrays, size_t first, size_t count) {
    const size_t left = arrays->count - first;
    return TRG_MIN(count, left - TRG_MIN(left, 3)) / TRG_MOST_LANES * TRG_MOST_LANES;
}

static bool is_in_range(float value) {
    return fabsf(value) <= TRG_MAX_MAGNITUDE;
}

// Whether no value of `count` elements of one of the arrays is NaN or too large.
static bool all_in_range(const throng_instances *arrays, throng_array array, size_t first, size_t count,
                         size_t floats) {
    if (!array.data)
        return true;
    const trg_cursor elements = cursor_at(array, first, floats);
    const size_t wide = count_wide(arrays, first, count);
    bool fit = true;
    for (size_t k = 0; wide && k < floats; k += 4)
        fit &= trg_kernels_for(THRONG_SIMD_AUTO)
                   ->all_within((trg_cursor){elements.at + k * sizeof(float), elements.stride}, wide,
                                TRG_MIN(floats, 4), TRG_MAX_MAGNITUDE);
    for (size_t i = wide; i < count; i++)
        for (size_t k = 0; k < floats; k++)
            fit &= is_in_range(((const float *)trg_element(array, first + i, floats * sizeof(float)))[k]);
    return fit;
}

static bool is_affine(const float *matrix, bool transposed) {
    const float *last = transposed ? matrix + 12 : matrix + 3;
    const size_t step = transposed ? 1 : 4;
    // A general inverse leaves rounding in the last row.
    return fabsf(last[0]) + fabsf(last[step]) + fabsf(last[2 * step]) + fabsf(last[3 * step] - 1) <= 1e-4F;
}

static bool scales_fit(const throng_instances *arrays, size_t index) {
    const float *scales = trg_element(arrays->scales, index, 3 * sizeof(float));
    const float uniform = *(const float *)trg_element(arrays->uniform_scales, index, sizeof(float));
    return is_in_range(scales[0] * uniform) && is_in_range(scales[1] * uniform) &&
           is_in_range(scales[2] * uniform);
}

#define OUT_OF_RANGE " is NaN, infinite or larger than 1e15"

static const char *fault_in(const throng_instances *arrays, size_t first, size_t count) {
    if (!all_in_range(arrays, arrays->matrices, first, count, 16))
        return "an entry of the matrix" OUT_OF_RANGE;
    for (size_t i = first; arrays->matrices.data && i < first + count; i++)
        if (!is_affine(trg_element(arrays->matrices, i, 16 * sizeof(float)), arrays->transposed))
            return "the matrix is not affine: its last row is not 0, 0, 0, 1 (is it transposed?)";
    if (!all_in_range(arrays, arrays->positions, first, count, 3))
        return "the position" OUT_OF_RANGE;
    if (!all_in_range(arrays, arrays->rotations, first, count, 4))
        return "the rotation" OUT_OF_RANGE;
    bool fit = all_in_range(arrays, arrays->scales, first, count, 3) &&
               all_in_range(arrays, arrays->uniform_scales, first, count, 1);
    for (size_t i = first; arrays->scales.data && arrays->uniform_scales.data && i < first + count; i++)
        fit &= scales_fit(arrays, i);
    return fit ? NULL : "the scale" OUT_OF_RANGE;
}

throng_result trg_transforms_check(const throng_instances *arrays, throng_error *error) {
    const throng_array all[] = {arrays->positions, arrays->rotations, arrays->scales, arrays->uniform_scales,
                                arrays->matrices};
    for (size_t i = 0; i < TRG_COUNT(all); i++) {
        if (all[i].data && ((uintptr_t)all[i].data | all[i].stride) % sizeof(float))
            return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "an array of floats is not aligned to 4 bytes");
        if (all[i].data && arrays->matrices.data && i + 1 < TRG_COUNT(all))
            return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                            "give either matrices, or positions, rotations and scales, not both");
    }
    for (size_t first = 0; first < arrays->count; first += CHECKED_TOGETHER) {
        if (!fault_in(arrays, first, TRG_MIN(arrays->count - first, CHECKED_TOGETHER)))
            continue;
        while (!fault_in(arrays, first, 1))
            first++;
        const char *fault = fault_in(arrays, first, 1);
        return arrays->count > 1 ? TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "element %zu: %s", first, fault)
                                 : TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "%s", fault);
    }
    return THRONG_OK;
}

static bool read_matrix(const float *matrix, bool transposed, trg_affine_sink *sink) {
    trg_affine affine;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            affine.rows[row][column] = matrix[transposed ? 4 * row + column : 4 * column + row];
    trg_sink_put(sink, &affine, 1, trg_stream_aligned);
    const float *a = affine.rows[0], *b = affine.rows[1], *c = affine.rows[2];
    const double determinant = a[0] * ((double)b[1] * c[2] - (double)b[2] * c[1]) +
                               a[1] * ((double)b[2] * c[0] - (double)b[0] * c[2]) +
                               a[2] * ((double)b[0] * c[1] - (double)b[1] * c[0]);
    return determinant < 0;
}

static const size_t FACTOR_FLOATS[TRG_FACTORS] = {3, 4, 3, 1};

// An absent array repeats its default.
static void find_factors(const throng_instances *arrays, size_t first, trg_cursor factors[TRG_FACTORS]) {
    static const float defaults[TRG_FACTORS][4] = {
        [TRG_FACTOR_SCALE] = {1, 1, 1}, [TRG_FACTOR_UNIFORM_SCALE] = {1}};
    const throng_array given[TRG_FACTORS] = {arrays->positions, arrays->rotations, arrays->scales,
                                             arrays->uniform_scales};
    for (size_t i = 0; i < TRG_FACTORS; i++)
        factors[i] = given[i].data ? cursor_at(given[i], first, FACTOR_FLOATS[i])
                                   : (trg_cursor){(const char *)defaults[i], 0};
}

static bool compose_one(const throng_instances *arrays, size_t index, trg_affine_sink *sink) {
    trg_cursor factors[TRG_FACTORS];
    float padded[TRG_FACTORS][4] = {0};
    find_factors(arrays, index, factors);
    for (size_t i = 0; i < TRG_FACTORS; i++) {
        memcpy(padded[i], factors[i].at, FACTOR_FLOATS[i] * sizeof(float));
        factors[i] = (trg_cursor){(const char *)padded[i], 0};
    }
    return trg_kernels_plain()->compose(factors, 1, sink);
}

uint32_t trg_transforms_read(const throng_instances *arrays, size_t first, uint32_t count,
                             trg_affine_sink sink) {
    const size_t wide = arrays->matrices.data ? 0 : count_wide(arrays, first, count);
    uint32_t mirrored = 0;
    if (wide) {
        trg_cursor factors[TRG_FACTORS];
        find_factors(arrays, first, factors);
        mirrored = trg_kernels_for(THRONG_SIMD_AUTO)->compose(factors, wide, &sink);
    }
    for (size_t i = wide; i < count; i++) {
        const bool mirrors = arrays->matrices.data
                                 ? read_matrix(trg_element(arrays->matrices, first + i, 16 * sizeof(float)),
                                               arrays->transposed, &sink)
                                 : compose_one(arrays, first + i, &sink);
        mirrored |= (uint32_t)mirrors << i;
    }
    return mirrored;
}
