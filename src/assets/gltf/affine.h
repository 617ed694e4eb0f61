// Affine transforms in double precision: long chains of nodes and far origins would lose too much in floats.
#ifndef TRG_ASSETS_GLTF_AFFINE_H
#define TRG_ASSETS_GLTF_AFFINE_H

#include <throng/base.h>

typedef struct trg_affine64 {
    double columns[4][3]; // three axes, then the translation
} trg_affine64;

#define TRG_AFFINE64_IDENTITY ((trg_affine64){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}})

// The quaternion may have any length; all zeros is no rotation.
trg_affine64 trg_affine64_compose(const double translation[3], const double rotation[4],
                                  const double scale[3]);

double trg_affine64_determinant(const trg_affine64 *transform);

// Turns normals as `transform` turns surfaces, though not to unit length. It exists for flattened ones too.
trg_affine64 trg_affine64_for_normals(const trg_affine64 *transform);

// Whether it is far enough from flat to be undone without losing a float's precision.
bool trg_affine64_invertible(const trg_affine64 *transform);
trg_affine64 trg_affine64_inverse(const trg_affine64 *transform);

// At least the square of the distance between the places to which `a` and `b` take any point of a box.
double trg_affine64_gap_squared(const trg_affine64 *a, const trg_affine64 *b, const float min[3],
                                const float max[3]);

// As a matrix of the public API. Fails when an entry is out of range.
throng_result trg_affine64_to_matrix(const trg_affine64 *transform, float matrix[16], throng_error *error);

bool trg_affine64_same(const trg_affine64 *a, const trg_affine64 *b);

static inline void trg_cross64(const double a[3], const double b[3], double out[3]) {
    for (int i = 0; i < 3; i++)
        out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

static inline void trg_affine64_apply(const trg_affine64 *transform, const double point[3], double out[3]) {
    const double(*c)[3] = transform->columns;
    for (int i = 0; i < 3; i++)
        out[i] = c[0][i] * point[0] + c[1][i] * point[1] + c[2][i] * point[2] + c[3][i];
}

// `inner` first, then `outer`.
static inline trg_affine64 trg_affine64_multiply(const trg_affine64 *outer, const trg_affine64 *inner) {
    const double(*c)[3] = outer->columns;
    trg_affine64 result;
    for (int column = 0; column < 4; column++) {
        const double *axis = inner->columns[column];
        for (int i = 0; i < 3; i++)
            result.columns[column][i] =
                c[0][i] * axis[0] + c[1][i] * axis[1] + c[2][i] * axis[2] + (column < 3 ? 0 : c[3][i]);
    }
    return result;
}

#endif
