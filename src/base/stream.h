// Copies that go past the caches. For megabytes that will not be read soon, they are two to three times as
// fast as memcpy, which first reads each line that it is about to overwrite.
#ifndef TRG_BASE_STREAM_H
#define TRG_BASE_STREAM_H

#include <string.h>

#include "base/compiler.h"

#if defined(__x86_64__) || defined(_M_X64)
#include <emmintrin.h>

// `to` is aligned to 16 bytes, and `size` a multiple of that. Other threads see it after trg_stream_end.
static inline void trg_stream_aligned(void *to, const void *from, size_t size) {
    for (size_t i = 0; i < size / 16; i++)
        _mm_stream_si128((__m128i *)to + i, _mm_loadu_si128((const __m128i *)from + i));
}

// The same for `count` words, each of 4 bytes and aligned to that.
static inline void trg_stream_words(void *to, const void *from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        int word;
        memcpy(&word, (const char *)from + 4 * i, sizeof word);
        _mm_stream_si32((int *)to + i, word);
    }
}

static inline void trg_stream_end(void) {
    _mm_sfence();
}
#else
static inline void trg_stream_aligned(void *to, const void *from, size_t size) {
    memcpy(to, from, size);
}

static inline void trg_stream_words(void *to, const void *from, size_t count) {
    memcpy(to, from, 4 * count);
}

static inline void trg_stream_end(void) {
}
#endif

// For a walk through memory that has come to these bytes: hardware stops prefetching at the end of each page.
static inline void trg_prefetch_ahead(const void *memory, size_t size) {
    for (size_t offset = 0; offset < size; offset += 64)
        TRG_PREFETCH_PAST(memory, offset + 4096);
}

// As memcpy.
void trg_stream_copy(void *to, const void *from, size_t size);

#endif
