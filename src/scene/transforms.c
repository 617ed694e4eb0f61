#include "scene/transforms.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "scene/model_check.h"

enum {
    PREFETCH_AHEAD = 2 * TRG_TRANSFORM_BATCH
};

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

// Whether no value of `count` elements is NaN or too large. As integers, magnitudes keep their order, and
// NaN comes last; adding what the limit lacks of the sign bit sets that bit for those past it.
static inline bool all_in_range(throng_array array, size_t first, size_t count, size_t floats) {
    const float limit = TRG_MAX_MAGNITUDE;
    uint32_t limit_bits, past = 0;
    memcpy(&limit_bits, &limit, sizeof limit);
    for (size_t i = first; array.data && i < first + count; i++) {
        const char *element = trg_element(array, i, floats * sizeof(float));
        for (size_t k = 0; k < floats; k++) {
            uint32_t bits;
            memcpy(&bits, element + k * sizeof bits, sizeof bits);
            past |= (bits & INT32_MAX) + (INT32_MAX - limit_bits);
        }
    }
    return past <= INT32_MAX;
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
    return all_in_range((throng_array){products, 0}, 0, 1, 3);
}

#define OUT_OF_RANGE " is NaN, infinite or larger than 1e15"

static const char *fault_in(const throng_instances *arrays, size_t first, size_t count) {
    if (!all_in_range(arrays->matrices, first, count, 16))
        return "an entry of the matrix" OUT_OF_RANGE;
    for (size_t i = first; arrays->matrices.data && i < first + count; i++)
        if (!is_affine(trg_element(arrays->matrices, i, 16 * sizeof(float)), arrays->transposed))
            return "the matrix is not affine: its last row is not 0, 0, 0, 1 (is it transposed?)";
    if (!all_in_range(arrays->positions, first, count, 3))
        return "the position" OUT_OF_RANGE;
    if (!all_in_range(arrays->rotations, first, count, 4))
        return "the rotation" OUT_OF_RANGE;
    bool fit = all_in_range(arrays->scales, first, count, 3) &&
               all_in_range(arrays->uniform_scales, first, count, 1);
    for (size_t i = first; arrays->scales.data && arrays->uniform_scales.data && i < first + count; i++)
        fit &= scales_fit(arrays, i);
    return fit ? NULL : "the scale" OUT_OF_RANGE;
}

// Asks for a later batch, so that memory works while this one is computed.
static void prefetch(const throng_instances *arrays, size_t first) {
    const throng_array leading = arrays->matrices.data ? arrays->matrices : arrays->positions;
    if (leading.data && leading.stride && first + TRG_TRANSFORM_BATCH <= arrays->count)
        for (size_t i = first; i < first + TRG_TRANSFORM_BATCH; i++)
            TRG_PREFETCH(trg_element(leading, i, 0));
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
    for (size_t first = 0; first < arrays->count; first += TRG_TRANSFORM_BATCH) {
        prefetch(arrays, first + PREFETCH_AHEAD);
        if (!fault_in(arrays, first, TRG_MIN(arrays->count - first, TRG_TRANSFORM_BATCH)))
            continue;
        while (!fault_in(arrays, first, 1))
            first++;
        const char *fault = fault_in(arrays, first, 1);
        return arrays->count > 1 ? TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "element %zu: %s", first, fault)
                                 : TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "%s", fault);
    }
    return THRONG_OK;
}

static void read_matrix(const float *matrix, bool transposed, trg_transform_batch *batch, uint32_t i) {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            batch->rows[row][i][column] = matrix[transposed ? 4 * row + column : 4 * column + row];
    const float *a = batch->rows[0][i], *b = batch->rows[1][i], *c = batch->rows[2][i];
    const double determinant = a[0] * ((double)b[1] * c[2] - (double)b[2] * c[1]) +
                               a[1] * ((double)b[2] * c[0] - (double)b[0] * c[2]) +
                               a[2] * ((double)b[0] * c[1] - (double)b[1] * c[0]);
    batch->mirrored[i] = determinant < 0;
}

typedef float lanes[TRG_TRANSFORM_BATCH];

typedef struct parts {
    lanes position[3], rotation[4], scale[3], uniform_scale;
} parts;

static inline void gather(throng_array array, size_t first, uint32_t count, size_t floats, float absent,
                          lanes *restrict out) {
    if (!array.data) {
        for (size_t k = 0; k < floats; k++)
            for (uint32_t i = 0; i < count; i++)
                out[k][i] = absent;
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        for (size_t k = 0; k < floats; k++)
            out[k][i] = ((const float *)trg_element(array, first + i, floats * sizeof(float)))[k];
}

static inline void set_row(trg_vec4 row, float x, float y, float z, float w) {
    row[0] = x;
    row[1] = y;
    row[2] = z;
    row[3] = w;
}

static void compose(const parts *restrict given, uint32_t count, trg_transform_batch *restrict batch) {
    for (size_t i = 0; i < count; i++) {
        const float x = given->rotation[0][i], y = given->rotation[1][i], z = given->rotation[2][i];
        const float w = given->rotation[3][i], all = given->uniform_scale[i];
        const float a = given->scale[0][i] * all, b = given->scale[1][i] * all, c = given->scale[2][i] * all;
        // The last term turns a zero quaternion into no rotation, and is lost in any other.
        const float s = 2 / ((x * x + y * y) + (z * z + w * w) + 1e-37F);
        const float xx = s * x * x, yy = s * y * y, zz = s * z * z, xy = s * x * y, xz = s * x * z;
        const float yz = s * y * z, xw = s * x * w, yw = s * y * w, zw = s * z * w;
        set_row(batch->rows[0][i], (1 - yy - zz) * a, (xy - zw) * b, (xz + yw) * c, given->position[0][i]);
        set_row(batch->rows[1][i], (xy + zw) * a, (1 - xx - zz) * b, (yz - xw) * c, given->position[1][i]);
        set_row(batch->rows[2][i], (xz - yw) * a, (yz + xw) * b, (1 - xx - yy) * c, given->position[2][i]);
        batch->mirrored[i] = (uint32_t)((a < 0) ^ (b < 0) ^ (c < 0));
    }
}

uint32_t trg_transforms_read(const throng_instances *arrays, size_t first, trg_transform_batch *batch) {
    const uint32_t count = (uint32_t)TRG_MIN(arrays->count - first, TRG_TRANSFORM_BATCH);
    prefetch(arrays, first + PREFETCH_AHEAD);
    if (arrays->matrices.data) {
        for (uint32_t i = 0; i < count; i++)
            read_matrix(trg_element(arrays->matrices, first + i, 16 * sizeof(float)), arrays->transposed,
                        batch, i);
        return count;
    }
    parts given;
    gather(arrays->positions, first, count, 3, 0, given.position);
    gather(arrays->rotations, first, count, 4, 0, given.rotation);
    gather(arrays->scales, first, count, 3, 1, given.scale);
    gather(arrays->uniform_scales, first, count, 1, 1, &given.uniform_scale);
    compose(&given, count, batch);
    return count;
}
