// The little geometry that cameras need in double precision, which cglm lacks.
#ifndef TRG_VIEW_VECTORS_H
#define TRG_VIEW_VECTORS_H

#include <math.h>

typedef struct trg_vector {
    double x, y, z;
} trg_vector;

static inline trg_vector trg_vector_of(const float v[3]) {
    return (trg_vector){v[0], v[1], v[2]};
}

static inline void trg_vector_store(trg_vector v, float out[3]) {
    out[0] = (float)v.x;
    out[1] = (float)v.y;
    out[2] = (float)v.z;
}

// Returns what was stored. GCC 12's vectoriser drops the rounding of floats that are plainly read back.
static inline trg_vector trg_store_rounded(trg_vector v, float out[3]) {
    trg_vector_store(v, out);
    const volatile float *stored = out;
    return (trg_vector){stored[0], stored[1], stored[2]};
}

static inline trg_vector trg_scale(trg_vector v, double factor) {
    return (trg_vector){v.x * factor, v.y * factor, v.z * factor};
}

// a + b * factor
static inline trg_vector trg_add_scaled(trg_vector a, trg_vector b, double factor) {
    return (trg_vector){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static inline double trg_dot(trg_vector a, trg_vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline trg_vector trg_cross(trg_vector a, trg_vector b) {
    return (trg_vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double trg_length(trg_vector v) {
    return sqrt(trg_dot(v, v));
}

static inline trg_vector trg_unit(trg_vector v) {
    return trg_scale(v, 1 / trg_length(v));
}

#endif
