// A stable sort of 32-bit keys with 32-bit values on the GPU, smallest key first. Shaders make keys for
// blending with trg_back_to_front() in gpu/sort/key.glsl.
#ifndef TRG_GPU_SORT_H
#define TRG_GPU_SORT_H

#include "gpu/gpu.h"

// Zeroed, it is empty. The owner fills `keys` and `values`, a word for each pair, and finds them sorted there
// afterwards. They serve as storage and as vertex streams. One sorter can serve many sorts in a frame.
typedef struct trg_sorter {
    trg_buffer *keys, *values;
    uint32_t capacity; // pairs
    trg_buffer *spare_keys, *spare_values, *tallies;
} trg_sorter;

// Makes room for `capacity` pairs, at about 17 bytes each; growing loses the contents. More pairs than a
// storage binding has words are THRONG_ERROR_LIMIT. After a failure the sorter is as it was.
throng_result trg_sorter_reserve(throng_context *context, trg_sorter *sorter, throng_memory_kind kind,
                                 size_t capacity);

// Leaves it empty.
void trg_sorter_release(throng_context *context, trg_sorter *sorter);

// Sorts the first `count` pairs, which is at most the capacity. The pairs after them are left alone.
throng_result trg_record_sort(throng_context *context, const trg_sorter *sorter, uint32_t count);

// The same for as many pairs as word number `word` of the storage span `counter` says at this point of the
// frame, or for `most` if that is fewer.
throng_result trg_record_counted_sort(throng_context *context, const trg_sorter *sorter, uint32_t most,
                                      trg_span counter, uint32_t word);

#endif
