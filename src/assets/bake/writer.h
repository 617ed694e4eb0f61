// Bytes that grow into a file. The first failure sticks, and later calls do nothing.
#ifndef TRG_ASSETS_BAKE_WRITER_H
#define TRG_ASSETS_BAKE_WRITER_H

#include "assets/file.h"

// Set `heap` and zero the rest. Free `data` with trg_free.
typedef struct trg_writer {
    trg_heap *heap;
    uint8_t *data;
    size_t size;
    throng_result result;
} trg_writer;

void trg_put(trg_writer *out, const void *data, size_t size);
void trg_put_word(trg_writer *out, uint32_t word);

// Fills up to a multiple of 4 bytes.
void trg_put_padding(trg_writer *out, uint8_t filler);

throng_result trg_writer_check(const trg_writer *out, throng_error *error);

#endif
