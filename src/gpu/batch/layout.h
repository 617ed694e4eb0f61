// A batch's description, checked against its shader.
#ifndef TRG_GPU_BATCH_LAYOUT_H
#define TRG_GPU_BATCH_LAYOUT_H

#include "driver/program.h"

typedef struct trg_batch_stream {
    throng_stream_layout layout; // with its step filled in
    uint32_t used_bytes;         // of an element, to the end of its last attribute
    uint32_t slot;               // of an array
} trg_batch_stream;

typedef struct trg_batch_layout {
    trg_program program;
    trg_batch_stream streams[THRONG_MAX_STREAMS];
    uint32_t streams_used;                // a bit for each
    uint32_t missing, transposed, unorm8; // a bit for each location; see trg_batch_constants
    uint32_t uniform_bytes;
} trg_batch_layout;

// Zeroes the padding of `layout`, so programs can be compared whole.
throng_result trg_batch_layout_of(const throng_batch_desc *desc, trg_batch_layout *layout,
                                  throng_error *error);

#endif
