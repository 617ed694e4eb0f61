// PNG, JPEG and TGA files in memory.
#ifndef TRG_ASSETS_IMAGE_H
#define TRG_ASSETS_IMAGE_H

#include <throng/assets.h>

#include "assets/files.h"

enum {
    TRG_MAX_IMAGE_SIDE = 32768,
    TRG_MAX_IMAGE_PIXELS = 16384 * 16384,
};

// `most` is the device's max_texture_size.
throng_result trg_image_check_texture(uint32_t width, uint32_t height, uint32_t most, throng_error *error);

// Gives up to `wanted` bytes from the start of an image's file, which last until the next call.
typedef throng_result trg_opening_reader(void *user, size_t wanted, trg_bytes *opening, throng_error *error);

// The size in the header, checked against the limits, from as little of the file as holds it. It is 0 x 0 for
// a damaged file, which is left for decoding to refuse.
throng_result trg_image_peek(trg_heap *heap, trg_opening_reader *read, void *user, uint32_t *width,
                             uint32_t *height, throng_error *error);

// The same for an image that starts at `offset` in a file. The message leaves the path out.
throng_result trg_image_peek_file(trg_heap *heap, const throng_files *files, const char *path, size_t offset,
                                  uint32_t *width, uint32_t *height, throng_error *error);

// Reads the header and checks it against the limits, without decoding.
throng_result trg_image_measure(trg_heap *heap, trg_bytes file, uint32_t *width, uint32_t *height,
                                throng_error *error);

// Free the pixels with trg_free.
throng_result trg_image_decode(trg_heap *heap, trg_bytes file, throng_image *image, throng_error *error);

// Peeks, reads and decodes. The message leaves the path out.
throng_result trg_image_read(trg_heap *heap, const throng_files *files, const char *path, throng_image *image,
                             throng_error *error);

#endif
