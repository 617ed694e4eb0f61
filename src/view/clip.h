// A map from points to clip space, held as its four rows in double precision.
#ifndef TRG_VIEW_CLIP_H
#define TRG_VIEW_CLIP_H

#include <throng/camera.h>

#include "view/vectors.h"

// The function dot(normal, p) + offset: one row of a matrix, or a plane.
typedef struct trg_row {
    trg_vector normal;
    double offset;
} trg_row;

// A point is inside where |x| <= w, |y| <= w and 0 <= z <= w. The near plane is z = w.
typedef struct trg_clip {
    trg_row x, y, z, w;
} trg_clip;

static inline double trg_row_at(trg_row row, trg_vector point) {
    return trg_dot(row.normal, point) + row.offset;
}

// a * a_factor + b * b_factor
static inline trg_row trg_row_mix(trg_row a, double a_factor, trg_row b, double b_factor) {
    return (trg_row){trg_add_scaled(trg_scale(a.normal, a_factor), b.normal, b_factor),
                     a.offset * a_factor + b.offset * b_factor};
}

trg_row trg_matrix_row(const float matrix[16], int row, bool transposed);

// Refuses a value that is not finite, calling the array `name`.
throng_result trg_check_finite(const float *values, int count, const char *name, throng_error *error);

// Reads a finite matrix, and turns its depth range into 1 (near) to 0 (far).
throng_result trg_clip_from_matrix(const float matrix[16], bool transposed, throng_depth_range depth,
                                   trg_clip *clip, throng_error *error);

// Positive when triangles keep their winding, negative when they are mirrored.
double trg_clip_determinant(const trg_clip *clip);

// Left, right, bottom, top, near and far, with unit normals inward. A plane at infinity is 0, 0, 0, 1.
void trg_clip_planes(const trg_clip *clip, float planes[6][4]);

#endif
