#include "scene/transforms.h"

#include <cglm/mat4.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/stream.h"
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
    const size_t ahead = PREFETCH_AHEAD * (array.stride ? array.stride : floats * sizeof(float));
    uint32_t limit_bits, past = 0;
    memcpy(&limit_bits, &limit, sizeof limit);
    for (size_t i = first; array.data && i < first + count; i++) {
        const char *element = trg_element(array, i, floats * sizeof(float));
        if (floats >= 3)
            TRG_PREFETCH_PAST(element, ahead);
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

static bool read_matrix(const float *matrix, bool transposed, trg_affine *out) {
    trg_affine affine;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            affine.rows[row][column] = matrix[transposed ? 4 * row + column : 4 * column + row];
    *out = affine;
    const float *a = affine.rows[0], *b = affine.rows[1], *c = affine.rows[2];
    const double determinant = a[0] * ((double)b[1] * c[2] - (double)b[2] * c[1]) +
                               a[1] * ((double)b[2] * c[0] - (double)b[0] * c[2]) +
                               a[2] * ((double)b[0] * c[1] - (double)b[1] * c[0]);
    return determinant < 0;
}

// An array in which every element is there: an absent one repeats its default.
typedef struct cursor {
    const char *at;
    size_t stride;
} cursor;

typedef struct parts {
    cursor position, rotation, scale, uniform_scale;
} parts;

static cursor cursor_at(throng_array array, size_t first, size_t floats, const float *absent,
                        bool advancing) {
    if (!array.data)
        return (cursor){(const char *)absent, 0};
    const size_t stride = array.stride ? array.stride : floats * sizeof(float);
    return (cursor){(const char *)array.data + first * stride, advancing ? stride : 0};
}

static parts parts_at(const throng_instances *arrays, size_t first, bool advancing) {
    static const float zeros[4] = {0}, ones[3] = {1, 1, 1};
    return (parts){cursor_at(arrays->positions, first, 3, zeros, advancing),
                   cursor_at(arrays->rotations, first, 4, zeros, advancing),
                   cursor_at(arrays->scales, first, 3, ones, advancing),
                   cursor_at(arrays->uniform_scales, first, 1, ones, advancing)};
}

static inline const float *element(cursor array, size_t index) {
    return (const float *)(const void *)(array.at + index * array.stride);
}

// Component `k` of four elements.
static inline void across(cursor array, size_t first, int k, vec4 out) {
    vec4 values = {element(array, first)[k], element(array, first + 1)[k], element(array, first + 2)[k],
                   element(array, first + 3)[k]};
    glm_vec4_copy(values, out);
}

// A row of a rotation matrix, for four elements: `u` is the row's own axis, and `v` and `w` the next ones.
static inline void rotation_row(mat4 q, vec4 s, int u, int v, int w, mat4 row) {
    vec4 su, sv, sw, product;
    glm_vec4_mul(s, q[u], su);
    glm_vec4_mul(s, q[v], sv);
    glm_vec4_mul(s, q[w], sw);
    glm_vec4_mul(sv, q[v], product);
    glm_vec4_muladd(sw, q[w], product);
    glm_vec4_sub(GLM_VEC4_ONE, product, row[u]);
    glm_vec4_mul(su, q[v], row[v]);
    glm_vec4_mul(sw, q[3], product);
    glm_vec4_sub(row[v], product, row[v]);
    glm_vec4_mul(su, q[w], row[w]);
    glm_vec4_muladd(sv, q[3], row[w]);
}

// Four elements at once, one in each lane.
static inline uint32_t compose_four(const parts *given, size_t first, trg_affine *out) {
    mat4 q, scales;
    for (size_t i = 0; i < 4; i++)
        memcpy(q[i], element(given->rotation, first + i), sizeof(vec4));
    glm_mat4_transpose(q);
    // Starting above zero turns a zero quaternion into no rotation, and is lost in any other.
    vec4 s = {1e-37F, 1e-37F, 1e-37F, 1e-37F};
    for (int k = 0; k < 4; k++)
        glm_vec4_muladd(q[k], q[k], s);
    glm_vec4_div((vec4){2, 2, 2, 2}, s, s);
    across(given->uniform_scale, first, 0, scales[3]);
    for (int k = 0; k < 3; k++) {
        if (given->scale.stride)
            across(given->scale, first, k, scales[k]);
        else
            glm_vec4_broadcast(element(given->scale, 0)[k], scales[k]);
        glm_vec4_mul(scales[k], scales[3], scales[k]);
    }
    for (int u = 0; u < 3; u++) {
        mat4 row;
        rotation_row(q, s, u, (u + 1) % 3, (u + 2) % 3, row);
        for (int k = 0; k < 3; k++)
            glm_vec4_mul(row[k], scales[k], row[k]);
        across(given->position, first, u, row[3]);
        glm_mat4_transpose(row);
        for (int i = 0; i < 4; i++)
            memcpy(out[i].rows[u], row[i], sizeof(vec4));
    }
    // Underflow keeps the product's sign.
    glm_vec4_mul(scales[0], scales[1], s);
    glm_vec4_mul(s, scales[2], s);
    uint32_t mirrored = 0;
    for (int i = 0; i < 4; i++)
        mirrored |= (uint32_t)(signbit(s[i]) != 0) << i;
    return mirrored;
}

static uint32_t compose(parts given, uint32_t fours, trg_affine *out, bool uncached) {
    uint32_t mirrored = 0;
    // Fetching and storing a little at a time lets memory work while the next four are computed.
    for (size_t i = 0; i < 4 * (size_t)fours; i += 4) {
        for (size_t k = 0; k < 4; k++)
            TRG_PREFETCH_PAST(element(given.position, i + k), PREFETCH_AHEAD * given.position.stride);
        trg_affine four[4];
        mirrored |= compose_four(&given, i, four) << i;
        if (uncached)
            trg_stream_aligned(out + i, four, sizeof four);
        else
            memcpy(out + i, four, sizeof four);
    }
    return mirrored;
}

uint32_t trg_transforms_read(const throng_instances *arrays, size_t first, uint32_t count, trg_affine *out,
                             bool uncached) {
    uint32_t mirrored = 0;
    if (arrays->matrices.data) {
        for (uint32_t i = 0; i < count; i++)
            mirrored |= (uint32_t)read_matrix(trg_element(arrays->matrices, first + i, 16 * sizeof(float)),
                                              arrays->transposed, &out[i])
                        << i;
        return mirrored;
    }
    mirrored = compose(parts_at(arrays, first, true), count / 4, out, uncached);
    for (uint32_t i = count / 4 * 4; i < count; i++) {
        trg_affine copies[4];
        mirrored |= (compose(parts_at(arrays, first + i, false), 1, copies, false) & 1) << i;
        out[i] = copies[0];
    }
    return mirrored;
}
