// Getting arrays into device memory.
#ifndef TRG_GPU_UPLOAD_H
#define TRG_GPU_UPLOAD_H

#include "base/dirty.h"
#include "gpu/gpu.h"

// Copies `to.size` bytes, in pieces that fit the ring's blocks.
throng_result trg_upload(throng_context *context, trg_span to, const void *data);

// Copies the elements of `array` that `indices` names, at least one and in any order, to their places in
// `to`. `stride` is a multiple of 4, and an index may come twice.
throng_result trg_upload_scattered(throng_context *context, trg_span to, const void *array, size_t stride,
                                   const uint32_t *indices, uint32_t count);

typedef enum trg_contents {
    TRG_DISCARD,
    TRG_KEEP,
} trg_contents;

// Makes `*buffer`, which is NULL at first, hold at least `size` bytes. On failure nothing changes.
throng_result trg_buffer_reserve(throng_context *context, trg_buffer **buffer, uint32_t uses, size_t size,
                                 trg_contents contents);

// The same with half as much again when it has to grow, for sizes that creep upward.
throng_result trg_buffer_reserve_ample(throng_context *context, trg_buffer **buffer, uint32_t uses,
                                       size_t size, trg_contents contents);

// The GPU's copy of an array that lives on the CPU. Zeroed, it is empty.
typedef struct trg_mirror {
    trg_buffer *buffer;
    trg_dirty dirty; // elements that the GPU has yet to see
} trg_mirror;

// Brings the copy up to date with `array`, a whole trg_allocate block of elements of `stride` bytes, a
// multiple of 4. Long runs are copied, and a shader scatters the rest.
throng_result trg_mirror_flush(throng_context *context, trg_mirror *mirror, const void *array, size_t stride);

void trg_mirror_free(throng_context *context, trg_mirror *mirror);

#endif
