// Generates detail levels and measures their error. Needs no GPU.
#ifndef TRG_ASSETS_LEVELS_H
#define TRG_ASSETS_LEVELS_H

#include <throng/assets.h>

#include "base/heap.h"

typedef struct trg_level_source {
    const throng_mesh *meshes; // level 0, already checked: finite values, indices in range
    uint32_t mesh_count;
    const throng_material *materials; // at least one; of their texture handles, only which are set matters
    uint32_t material_count;
    const throng_material_images *images; // optional: one for each material
    bool quick;                           // fewer and looser levels, in a small part of the time
    const throng_skin *skin;              // optional, and already checked
} trg_level_source;

typedef struct trg_levels trg_levels;

// Frees everything it allocated when it fails.
throng_result trg_levels_generate(trg_heap *heap, const trg_level_source *source, trg_levels **levels,
                                  throng_error *error);

// Level 0 and the coarser ones, with the materials they use, for throng_model_create. The source's materials
// come first, unchanged. It points into `levels`, and may point into the source.
throng_model_desc trg_levels_model(const trg_levels *levels);

void trg_levels_free(trg_heap *heap, trg_levels *levels); // NULL is allowed

// How far `coarse` strays from `fine`, in model units: for levels that a file brings without a measure.
// `skin` is optional.
throng_result trg_level_measure(trg_heap *heap, const throng_level *fine, const throng_level *coarse,
                                const throng_skin *skin, float *measured, throng_error *error);

#endif
