// Affine transforms in double precision: long chains of nodes and far origins would lose too much in floats.
#ifndef TRG_ASSETS_GLTF_AFFINE_H
#define TRG_ASSETS_GLTF_AFFINE_H

#include <throng/base.h>

typedef struct trg_affine {
    double columns[4][3]; // three axes, then the translation
} trg_affine;

#define TRG_AFFINE_IDENTITY ((trg_affine){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}})

// The quaternion may have any length; all zeros is no rotation.
trg_affine trg_affine_compose(const double translation[3], const double rotation[4], const double scale[3]);

// `inner` first, then `outer`.
trg_affine trg_affine_multiply(const trg_affine *outer, const trg_affine *inner);

double trg_affine_determinant(const trg_affine *transform);

// Turns normals as `transform` turns surfaces, though not to unit length. It exists for flattened ones too.
trg_affine trg_affine_for_normals(const trg_affine *transform);

// Whether it is far enough from flat to be undone without losing a float's precision.
bool trg_affine_invertible(const trg_affine *transform);
trg_affine trg_affine_inverse(const trg_affine *transform);

// At least the square of the distance between the places to which `a` and `b` take any point of a box.
double trg_affine_gap_squared(const trg_affine *a, const trg_affine *b, const float min[3],
                              const float max[3]);

// As a matrix of the public API. Fails when an entry is out of range.
throng_result trg_affine_to_matrix(const trg_affine *transform, float matrix[16], throng_error *error);

bool trg_affine_same(const trg_affine *a, const trg_affine *b);

static inline void trg_cross(const double a[3], const double b[3], double out[3]) {
    for (int i = 0; i < 3; i++)
        out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

static inline void trg_affine_apply(const trg_affine *transform, const double point[3], double out[3]) {
    const double(*c)[3] = transform->columns;
    for (int i = 0; i < 3; i++)
        out[i] = c[0][i] * point[0] + c[1][i] * point[1] + c[2][i] * point[2] + c[3][i];
}

#endif
