// Small helpers, and the few things that compilers spell differently.
#ifndef TRG_BASE_COMPILER_H
#define TRG_BASE_COMPILER_H

#include <throng/base.h>

#define TRG_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define TRG_MIN(a, b) ((a) < (b) ? (a) : (b))
#define TRG_MAX(a, b) ((a) > (b) ? (a) : (b))

#if defined(__MINGW32__) && !defined(__clang__) // where `printf` means the formats of an old C library
#define TRG_PRINTF(format_index, first_index) __attribute__((format(gnu_printf, format_index, first_index)))
#elif defined(__GNUC__)
#define TRG_PRINTF(format_index, first_index) __attribute__((format(printf, format_index, first_index)))
#else
#define TRG_PRINTF(format_index, first_index)
#endif

#if defined(__GNUC__)
#define TRG_PREFETCH(address) __builtin_prefetch(address)
#define TRG_PREFETCH_OUTER(address) __builtin_prefetch((address), 0, 2)
#elif defined(_M_X64)
#include <intrin.h>
#define TRG_PREFETCH(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#define TRG_PREFETCH_OUTER(address) _mm_prefetch((const char *)(address), _MM_HINT_T1)
#else
#include <intrin.h>
#define TRG_PREFETCH(address) ((void)(address))
#define TRG_PREFETCH_OUTER TRG_PREFETCH
#endif

#ifdef _MSC_VER
#define TRG_THREAD_LOCAL __declspec(thread)
#else
#define TRG_THREAD_LOCAL _Thread_local
#endif

// May point past the end of an array, which a prefetch ignores.
#define TRG_PREFETCH_PAST(address, bytes)                                                                    \
    TRG_PREFETCH((const void *)((uintptr_t)(address) + (bytes))) // NOLINT(performance-no-int-to-ptr)

// The same into the second level of cache, which can wait for more scattered lines at once.
#define TRG_PREFETCH_LATER(address, bytes)                                                                   \
    TRG_PREFETCH_OUTER((const void *)((uintptr_t)(address) + (bytes))) // NOLINT(performance-no-int-to-ptr)

static inline void trg_prefetch_range(const void *memory, size_t size) {
    for (size_t offset = 0; offset < size; offset += 64)
        TRG_PREFETCH((const char *)memory + offset);
}

// `bits` is not 0.
static inline uint32_t trg_lowest_bit(uint64_t bits) {
#if defined(__GNUC__)
    return (uint32_t)__builtin_ctzll(bits);
#else
    unsigned long index;
    _BitScanForward64(&index, bits);
    return index;
#endif
}

static inline uint32_t trg_count_bits(uint64_t bits) {
    bits -= (bits >> 1) & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + ((bits >> 2) & 0x3333333333333333U);
    return (uint32_t)((((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U) >> 56);
}

static inline size_t trg_divide_up(size_t value, size_t divisor) {
    return (value + divisor - 1) / divisor;
}

static inline size_t trg_round_up(size_t value, size_t multiple) {
    return trg_divide_up(value, multiple) * multiple;
}

// Element `index` of a caller's array, whose elements take `packed_size` bytes.
static inline const void *trg_element(throng_array array, size_t index, size_t packed_size) {
    return (const char *)array.data + index * (array.stride ? array.stride : packed_size);
}

#endif
