// The SIMD core of scene culling: a block of spheres of one model against a frustum and level thresholds.
#ifndef TRG_VIEW_SPHERE_BLOCK_H
#define TRG_VIEW_SPHERE_BLOCK_H

#include <throng/base.h>

enum {
    TRG_BLOCK_SPHERES = 256
};

// Aligned to 64 bytes. Lanes past the count may be read and may hold anything.
typedef struct trg_sphere_block {
    float x[TRG_BLOCK_SPHERES], y[TRG_BLOCK_SPHERES], z[TRG_BLOCK_SPHERES]; // world-space centres
    float stretch2[TRG_BLOCK_SPHERES]; // the square of the most that the instance's transform stretches
} trg_sphere_block;

typedef struct trg_block_mask {
    uint64_t words[TRG_BLOCK_SPHERES / 64];
} trg_block_mask;

// The compute path repeats this arithmetic to the bit, so every kernel uses these operations in this order,
// with no fused multiply-add:
//     p = centre - origin
//     d = ((a * p.x + b * p.y) + c * p.z) + w                      for each plane a, b, c, w
//     outside = min(d) < 0 && min(d) * min(d) > stretch2 * radius2
//     reach = fixed_distance ? 1 : (p.x * p.x + p.y * p.y) + p.z * p.z
//     level = how many thresholds t have reach >= (stretched ? t * stretch2 : t)
typedef struct trg_sphere_test {
    float origin[3];
    const float (*planes)[4];
    uint32_t plane_count;     // 0 to 6
    float radius2;            // of the model's sphere
    const float *thresholds;  // ascending
    uint32_t threshold_count; // 0 to 15
    bool fixed_distance, stretched;
} trg_sphere_test;

// Writes threshold_count + 1 masks: for each level, which of the first `count` spheres are inside and at it.
void trg_sphere_block_classify(const trg_sphere_block *block, uint32_t count, const trg_sphere_test *test,
                               trg_block_mask *masks);

typedef struct trg_block_bounds {
    float min[3], max[3]; // of the centres
    float min_stretch2, max_stretch2;
} trg_block_bounds;

// `count` is at least 1.
trg_block_bounds trg_sphere_block_bounds(const trg_sphere_block *block, uint32_t count);

#endif
