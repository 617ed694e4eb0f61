// Reads transforms from a caller's arrays.
#ifndef TRG_SCENE_TRANSFORMS_H
#define TRG_SCENE_TRANSFORMS_H

#include <throng/scene.h>

#include "base/compiler.h"
#include "scene/store/store_shared.h"

// One transform, which may be NULL, as arrays of one element that point into it.
throng_instances trg_transform_arrays(const throng_transform *transform);

static inline bool trg_has_transforms(const throng_instances *arrays) {
    return arrays->positions.data || arrays->rotations.data || arrays->scales.data ||
           arrays->uniform_scales.data || arrays->matrices.data;
}

// A message names the first element at fault, when there are several.
throng_result trg_transforms_check(const throng_instances *arrays, throng_error *error);

static inline void trg_affine_from_matrix(const float *matrix, bool transposed, trg_affine *affine) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            affine->rows[row][column] = matrix[transposed ? 4 * row + column : 4 * column + row];
}

static inline void trg_affine_from_parts(const float position[3], const float rotation[4],
                                         const float scale[3], trg_affine *affine) {
    // Doubles hold the square of any float.
    const double x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
    const double length2 = (x * x + y * y) + (z * z + w * w), s = length2 > 0 ? 2 / length2 : 0;
    const double turn[3][3] = {{1 - s * (y * y + z * z), s * (x * y - w * z), s * (x * z + w * y)},
                               {s * (x * y + w * z), 1 - s * (x * x + z * z), s * (y * z - w * x)},
                               {s * (x * z - w * y), s * (y * z + w * x), 1 - s * (x * x + y * y)}};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            affine->rows[row][column] = (float)turn[row][column] * scale[column];
        affine->rows[row][3] = position[row];
    }
}

static inline const float *trg_floats_or(throng_array array, size_t index, size_t count,
                                         const float *absent) {
    return array.data ? trg_element(array, index, count * sizeof(float)) : absent;
}

// Element `index` of arrays that passed the check. Returns whether it mirrors.
static inline bool trg_transform_read(const throng_instances *arrays, size_t index, trg_affine *affine) {
    static const float zeros[4] = {0}, ones[3] = {1, 1, 1};
    if (arrays->matrices.data) {
        trg_affine_from_matrix(trg_element(arrays->matrices, index, 16 * sizeof(float)), arrays->transposed,
                               affine);
        const float *a = affine->rows[0], *b = affine->rows[1], *c = affine->rows[2];
        return a[0] * ((double)b[1] * c[2] - (double)b[2] * c[1]) +
                   a[1] * ((double)b[2] * c[0] - (double)b[0] * c[2]) +
                   a[2] * ((double)b[0] * c[1] - (double)b[1] * c[0]) <
               0;
    }
    const float *scales = trg_floats_or(arrays->scales, index, 3, ones);
    const float uniform = *trg_floats_or(arrays->uniform_scales, index, 1, ones);
    const float scale[3] = {scales[0] * uniform, scales[1] * uniform, scales[2] * uniform};
    trg_affine_from_parts(trg_floats_or(arrays->positions, index, 3, zeros),
                          trg_floats_or(arrays->rotations, index, 4, zeros), scale, affine);
    return (double)scale[0] * scale[1] * scale[2] < 0;
}

#endif
