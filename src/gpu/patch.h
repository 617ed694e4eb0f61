// Scatters elements into an array on the GPU.
#ifndef TRG_GPU_PATCH_H
#define TRG_GPU_PATCH_H

#include "gpu/gpu.h"

// Each of the `patches` is an element's index in a word, and then its `stride` bytes, a multiple of 4. No
// index comes twice.
throng_result trg_record_patches(throng_context *context, trg_span array, size_t stride, trg_span patches);

#endif
