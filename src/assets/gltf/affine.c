#include "assets/gltf/affine.h"

#include <math.h>

#include "base/error.h"
#include "scene/model_check.h"

trg_affine64 trg_affine64_compose(const double translation[3], const double rotation[4],
                                  const double scale[3]) {
    const double x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
    const double squared = x * x + y * y + z * z + w * w;
    const double s = squared > 0 ? 2 / squared : 0;
    trg_affine64 result = {{
        {1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)},
        {s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)},
        {s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)},
        {translation[0], translation[1], translation[2]},
    }};
    for (int column = 0; column < 3; column++)
        for (int row = 0; row < 3; row++)
            result.columns[column][row] *= scale[column];
    return result;
}

double trg_affine64_determinant(const trg_affine64 *transform) {
    const double(*c)[3] = transform->columns;
    double across[3];
    trg_cross64(c[0], c[1], across);
    return across[0] * c[2][0] + across[1] * c[2][1] + across[2] * c[2][2];
}

trg_affine64 trg_affine64_for_normals(const trg_affine64 *transform) {
    const int next = trg_affine64_determinant(transform) < 0 ? 2 : 1;
    trg_affine64 result = {0};
    for (int i = 0; i < 3; i++)
        trg_cross64(transform->columns[(i + next) % 3], transform->columns[(i + 3 - next) % 3],
                    result.columns[i]);
    return result;
}

bool trg_affine64_invertible(const trg_affine64 *transform) {
    double longest = 0;
    for (int column = 0; column < 3; column++) {
        const double *axis = transform->columns[column];
        longest = TRG_MAX(longest, sqrt(axis[0] * axis[0] + axis[1] * axis[1] + axis[2] * axis[2]));
    }
    const double volume = fabs(trg_affine64_determinant(transform));
    return isnormal(volume) && volume > 1e-6 * longest * longest * longest;
}

trg_affine64 trg_affine64_inverse(const trg_affine64 *transform) {
    const trg_affine64 across = trg_affine64_for_normals(transform);
    const double volume = fabs(trg_affine64_determinant(transform));
    trg_affine64 result = {0};
    for (int column = 0; column < 3; column++) {
        for (int row = 0; row < 3; row++) {
            result.columns[column][row] = across.columns[row][column] / volume;
            result.columns[3][row] -= result.columns[column][row] * transform->columns[3][column];
        }
    }
    return result;
}

double trg_affine64_gap_squared(const trg_affine64 *a, const trg_affine64 *b, const float min[3],
                                const float max[3]) {
    double sum = 0;
    for (int row = 0; row < 3; row++) {
        double at_centre = a->columns[3][row] - b->columns[3][row], spread = 0;
        for (int column = 0; column < 3; column++) {
            const double half = (a->columns[column][row] - b->columns[column][row]) / 2;
            at_centre += half * ((double)max[column] + min[column]);
            spread += fabs(half) * ((double)max[column] - min[column]);
        }
        sum += (fabs(at_centre) + spread) * (fabs(at_centre) + spread);
    }
    return sum;
}

throng_result trg_affine64_to_matrix(const trg_affine64 *transform, float matrix[16], throng_error *error) {
    for (int i = 0; i < 16; i++) {
        const double entry = i % 4 < 3 ? transform->columns[i / 4][i % 4] : i == 15;
        if (!(fabs(entry) <= TRG_MAX_MAGNITUDE))
            return TRG_FAIL(error, THRONG_ERROR_LIMIT, "a node's world matrix holds %g; the limit is %g",
                            entry, TRG_MAX_MAGNITUDE);
        matrix[i] = (float)entry;
    }
    return THRONG_OK;
}

bool trg_affine64_same(const trg_affine64 *a, const trg_affine64 *b) {
    for (int column = 0; column < 4; column++)
        for (int row = 0; row < 3; row++)
            if (a->columns[column][row] != b->columns[column][row])
                return false;
    return true;
}
