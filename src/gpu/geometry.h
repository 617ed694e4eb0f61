// Vertices and indices of all models, in a few large buffers that shaders can read too.
#ifndef TRG_GPU_GEOMETRY_H
#define TRG_GPU_GEOMETRY_H

#include "gpu/gpu.h"

// One model's share of a pool: both spans are in the same page, whose buffers may be larger.
typedef struct trg_geometry {
    trg_span vertices; // TRG_USE_VERTEX | TRG_USE_STORAGE
    trg_span indices;  // TRG_USE_INDEX | TRG_USE_STORAGE
} trg_geometry;

// Both sizes are above 0. Fill the spans with trg_record_upload. Begins with trg_bound_memory.
throng_result trg_geometry_allocate(throng_context *context, size_t vertex_bytes, size_t index_bytes,
                                    trg_geometry *geometry);

// Never fails. Draws already recorded still see the old contents. A zeroed `geometry` is allowed.
void trg_geometry_release(throng_context *context, const trg_geometry *geometry);

#endif
