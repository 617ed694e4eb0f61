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

enum {
    TRG_TRANSFORM_BATCH = 32
};

// Row by row, a shape that compilers fill with SIMD.
typedef struct trg_transform_batch {
    trg_vec4 rows[3][TRG_TRANSFORM_BATCH];
    uint32_t mirrored[TRG_TRANSFORM_BATCH]; // 0 or 1
} trg_transform_batch;

// Reads as many elements from `first` on as a batch holds, of arrays that passed the check. Returns how many.
uint32_t trg_transforms_read(const throng_instances *arrays, size_t first, trg_transform_batch *batch);

#endif
