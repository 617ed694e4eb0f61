// Reading through the caller's throng_files, which may be NULL. Every reader gets its files here.
#ifndef TRG_ASSETS_FILES_H
#define TRG_ASSETS_FILES_H

#include <throng/files.h>

#include "assets/file.h"

// Up to `wanted` bytes from `offset` on, with a zero after them. Free `*data` with trg_free. Only the disk
// can be read from an offset: the program's own functions then give no bytes.
throng_result trg_files_read_part(trg_heap *heap, const throng_files *files, const char *path, size_t offset,
                                  size_t wanted, uint8_t **data, size_t *size, throng_error *error);

static inline throng_result trg_files_read(trg_heap *heap, const throng_files *files, const char *path,
                                           size_t wanted, uint8_t **data, size_t *size, throng_error *error) {
    return trg_files_read_part(heap, files, path, 0, wanted, data, size, error);
}

// For refusing a file unread. `*length` is 0 after a failure.
throng_result trg_files_measure(trg_heap *heap, const throng_files *files, const char *path, uint64_t *length,
                                throng_error *error);

#endif
