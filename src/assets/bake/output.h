// Bytes that grow into a file. The first failure sticks, and later calls do nothing.
#ifndef TRG_ASSETS_BAKE_OUTPUT_H
#define TRG_ASSETS_BAKE_OUTPUT_H

#include "assets/file.h"

// Set `heap` and zero the rest. Free `data` with trg_free.
typedef struct trg_output {
    trg_heap *heap;
    uint8_t *data;
    size_t size;
    throng_result result;
} trg_output;

void trg_put(trg_output *out, const void *data, size_t size);
void trg_put_word(trg_output *out, uint32_t word);

// Fills up to a multiple of 4 bytes.
void trg_put_padding(trg_output *out, uint8_t filler);

throng_result trg_output_check(const trg_output *out, throng_error *error);

#endif
