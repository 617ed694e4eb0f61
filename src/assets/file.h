// Whole files, in and out, by UTF-8 paths. Messages give the cause alone; the caller says which file it was.
#ifndef TRG_ASSETS_FILE_H
#define TRG_ASSETS_FILE_H

#include <string.h>

#include "base/heap.h"

typedef struct trg_bytes {
    const uint8_t *data;
    size_t size;
} trg_bytes;

static inline bool trg_starts_with(trg_bytes bytes, const char *text) {
    return bytes.size >= strlen(text) && memcmp(bytes.data, text, strlen(text)) == 0;
}

static inline uint32_t trg_little_endian(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

#define TRG_MAX_FILE_BYTES ((size_t)INT32_MAX)

// Reads a regular file, or its first `wanted` bytes when it is longer. Free `*data` with trg_free.
throng_result trg_file_read(trg_heap *heap, const char *path, size_t wanted, uint8_t **data, size_t *size,
                            throng_error *error);

// 0 unless it is a regular file.
uint64_t trg_file_length(const char *path);

// Leaves either the new contents or what was there before. Devices and pipes are simply written to.
throng_result trg_file_write(const char *path, trg_bytes bytes, throng_error *error);

// Room for a file's contents, within the limit.
throng_result trg_file_allocate(trg_heap *heap, uint64_t length, uint8_t **data, throng_error *error);

#endif
