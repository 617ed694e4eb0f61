// Files on disk, by UTF-8 paths. Messages give the cause alone; the caller says which file it was.
#ifndef TRG_ASSETS_FILE_H
#define TRG_ASSETS_FILE_H

#include <string.h>

#include "base/error.h"
#include "base/heap.h"

typedef struct trg_bytes {
    const uint8_t *data;
    size_t size;
} trg_bytes;

static inline bool trg_starts_with(trg_bytes bytes, const char *text) {
    return bytes.size >= strlen(text) && memcmp(bytes.data, text, strlen(text)) == 0;
}

static inline trg_bytes trg_after_byte_order_mark(trg_bytes text) {
    return trg_starts_with(text, "\xEF\xBB\xBF") ? (trg_bytes){text.data + 3, text.size - 3} : text;
}

static inline bool trg_is_utf16(trg_bytes text) {
    return trg_starts_with(text, "\xFF\xFE") || trg_starts_with(text, "\xFE\xFF");
}

// For readers in which the first failure sticks.
#define TRG_FAIL_FIRST(error, ...)                                                                           \
    ((error)->code == THRONG_OK ? trg_error_set((error), __VA_ARGS__) : (void)0)

static inline uint32_t trg_little_endian(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

#define TRG_MAX_FILE_BYTES ((size_t)INT32_MAX)

static inline throng_result trg_file_check_length(uint64_t length, throng_error *error) {
    if (length > TRG_MAX_FILE_BYTES)
        return TRG_FAIL(error, THRONG_ERROR_LIMIT, "the file has %llu bytes; the limit is %zu",
                        (unsigned long long)length, TRG_MAX_FILE_BYTES);
    return THRONG_OK;
}

// Fails unless it is a regular file.
throng_result trg_file_measure(const char *path, uint64_t *length, throng_error *error);

// Fails unless the file has all of these bytes.
throng_result trg_file_read(const char *path, size_t offset, uint8_t *data, size_t size, throng_error *error);

// Leaves either the new contents or what was there before. Devices and pipes are simply written to.
throng_result trg_file_write(const char *path, trg_bytes bytes, throng_error *error);

#endif
