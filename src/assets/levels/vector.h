// Three floats, passed by value.
#ifndef TRG_ASSETS_LEVELS_VECTOR_H
#define TRG_ASSETS_LEVELS_VECTOR_H

#include <math.h>

#include "base/compiler.h"

typedef struct trg_v3 {
    float x, y, z;
} trg_v3;

static inline trg_v3 v3_add(trg_v3 a, trg_v3 b) {
    return (trg_v3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline trg_v3 v3_sub(trg_v3 a, trg_v3 b) {
    return (trg_v3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline trg_v3 v3_scale(trg_v3 a, float factor) {
    return (trg_v3){a.x * factor, a.y * factor, a.z * factor};
}

static inline trg_v3 v3_add_scaled(trg_v3 a, trg_v3 b, float factor) {
    return v3_add(a, v3_scale(b, factor));
}

static inline trg_v3 v3_min(trg_v3 a, trg_v3 b) {
    return (trg_v3){TRG_MIN(a.x, b.x), TRG_MIN(a.y, b.y), TRG_MIN(a.z, b.z)};
}

static inline trg_v3 v3_max(trg_v3 a, trg_v3 b) {
    return (trg_v3){TRG_MAX(a.x, b.x), TRG_MAX(a.y, b.y), TRG_MAX(a.z, b.z)};
}

static inline float v3_dot(trg_v3 a, trg_v3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline trg_v3 v3_cross(trg_v3 a, trg_v3 b) {
    return (trg_v3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float v3_length(trg_v3 a) {
    return sqrtf(v3_dot(a, a));
}

static inline float v3_distance_squared(trg_v3 a, trg_v3 b) {
    return v3_dot(v3_sub(a, b), v3_sub(a, b));
}

// Zero for a vector too short to have a direction.
static inline trg_v3 v3_unit(trg_v3 a) {
    const float length = v3_length(a);
    return v3_scale(a, length > 1e-18F ? 1 / length : 0);
}

// A unit vector at a right angle to the unit vector `a`.
static inline trg_v3 v3_perpendicular(trg_v3 a) {
    return v3_unit(v3_cross(a, fabsf(a.y) < 0.8F ? (trg_v3){0.3F, 1, 0.1F} : (trg_v3){1, 0, 0.3F}));
}

// The triangle's normal, as long as twice its area.
static inline trg_v3 v3_span(trg_v3 a, trg_v3 b, trg_v3 c) {
    return v3_cross(v3_sub(b, a), v3_sub(c, a));
}

// `weights` holds one weight for each of the three.
static inline trg_v3 v3_mix(trg_v3 a, trg_v3 b, trg_v3 c, const float weights[3]) {
    return v3_add_scaled(v3_add_scaled(v3_scale(a, weights[0]), b, weights[1]), c, weights[2]);
}

static inline float trg_clamp(float value, float low, float high) {
    return value > low ? TRG_MIN(value, high) : low;
}

#endif
