// A private copy of stb's PNG, JPEG and TGA code, compiled from its installed headers. A host's own stb, with
// its choice of formats and its flip flags, then has no effect on Throng.
#ifndef TRG_ASSETS_STB_H
#define TRG_ASSETS_STB_H

#include <throng/assets.h>

#include "assets/blocks.h"
#include "assets/file.h"

typedef struct trg_stb_job {
    trg_heap *heap;
    size_t largest_block; // a file that needs more at once is lying about its size
    bool exhausted;       // out: the heap failed
    const char *cause;    // out: static text, after any failure
} trg_stb_job;

// Reads the header alone.
bool trg_stb_measure(trg_stb_job *job, trg_bytes file, uint32_t *width, uint32_t *height);

// The pixels come from the job's heap.
bool trg_stb_decode(trg_stb_job *job, trg_bytes file, throng_image *image);

// The result lies in `memory`. Its data is NULL when memory is exhausted.
trg_bytes trg_stb_encode_png(trg_blocks *memory, const throng_image *image);

#endif
