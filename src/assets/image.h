// PNG, JPEG and TGA files in memory.
#ifndef TRG_ASSETS_IMAGE_H
#define TRG_ASSETS_IMAGE_H

#include <throng/assets.h>

#include "assets/files.h"

enum {
    TRG_MAX_IMAGE_SIDE = 32768,
    TRG_MAX_IMAGE_PIXELS = 16384 * 16384,
};

// Reads the header and checks it against the limits, without decoding.
throng_result trg_image_measure(trg_heap *heap, trg_bytes file, uint32_t *width, uint32_t *height,
                                throng_error *error);

// Free the pixels with trg_free.
throng_result trg_image_decode(trg_heap *heap, trg_bytes file, throng_image *image, throng_error *error);

// Reads and decodes. The message leaves the path out.
throng_result trg_image_read(trg_heap *heap, const throng_files *files, const char *path, throng_image *image,
                             throng_error *error);

#endif
