#include "scene/transforms.h"

#include <math.h>

#include "base/error.h"
#include "scene/model_check.h"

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

static inline bool in_range(throng_array array, size_t index, size_t count) {
    if (!array.data)
        return true;
    const float *values = trg_element(array, index, count * sizeof(float));
    bool fine = true;
    for (size_t i = 0; i < count; i++)
        fine &= fabsf(values[i]) <= TRG_MAX_MAGNITUDE;
    return fine;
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
    const float products[3] = {scales[0] * uniform, scales[1] * uniform, scales[2] * uniform};
    return in_range((throng_array){products, 0}, 0, 3);
}

#define OUT_OF_RANGE " is NaN, infinite or larger than 1e15"

static const char *fault_in(const throng_instances *arrays, size_t index) {
    if (arrays->matrices.data) {
        if (!in_range(arrays->matrices, index, 16))
            return "an entry of the matrix" OUT_OF_RANGE;
        return is_affine(trg_element(arrays->matrices, index, 16 * sizeof(float)), arrays->transposed)
                   ? NULL
                   : "the matrix is not affine: its last row is not 0, 0, 0, 1 (is it transposed?)";
    }
    if (!in_range(arrays->positions, index, 3))
        return "the position" OUT_OF_RANGE;
    if (!in_range(arrays->rotations, index, 4))
        return "the rotation" OUT_OF_RANGE;
    if (!in_range(arrays->scales, index, 3) || !in_range(arrays->uniform_scales, index, 1) ||
        (arrays->scales.data && arrays->uniform_scales.data && !scales_fit(arrays, index)))
        return "the scale" OUT_OF_RANGE;
    return NULL;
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
    const throng_instances local = *arrays;
    for (size_t i = 0; i < local.count; i++) {
        const char *fault = fault_in(&local, i);
        if (fault)
            return local.count > 1 ? TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "element %zu: %s", i, fault)
                                   : TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "%s", fault);
    }
    return THRONG_OK;
}
