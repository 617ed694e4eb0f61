// Reads transforms from a caller's arrays.
#ifndef TRG_SCENE_TRANSFORMS_H
#define TRG_SCENE_TRANSFORMS_H

#include <throng/scene.h>

#include "scene/store/store_shared.h"
#include "view/compose.h"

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

// Reads `count` elements from `first` on, at most a batch, of arrays that passed the check. Returns a bit for
// each that mirrors.
uint32_t trg_transforms_read(const throng_instances *arrays, size_t first, uint32_t count,
                             trg_affine_sink sink);

#endif
