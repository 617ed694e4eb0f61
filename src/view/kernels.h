// The loops that are compiled once for each instruction set. Each file in simd/ defines a few operations on
// vectors, then includes the shared bodies.
#ifndef TRG_VIEW_KERNELS_H
#define TRG_VIEW_KERNELS_H

#include "view/compose.h"
#include "view/flat.h"
#include "view/sphere_block.h"

#if defined(__x86_64__) || defined(_M_X64)
#define TRG_HAS_SSE2
#endif
#if defined(__x86_64__) && defined(__GNUC__)
#define TRG_HAS_AVX
#endif
#if defined(__aarch64__) || defined(_M_ARM64)
#define TRG_HAS_NEON
#endif

// For bodies that are specialised by constant arguments.
#if defined(__GNUC__)
#define TRG_ALWAYS_INLINE inline __attribute__((always_inline))
#else
#define TRG_ALWAYS_INLINE __forceinline
#endif

typedef struct trg_kernels {
    void (*classify)(const trg_sphere_block *block, uint32_t count, const trg_sphere_test *test,
                     trg_block_mask *masks);
    trg_block_bounds (*bounds)(const trg_sphere_block *block, uint32_t count);
    // `count` is whole groups, and both arrays have room for it. `levels` is optional. Returns how many
    // passed.
    size_t (*cull_flat)(const trg_flat_job *job, size_t first, size_t count, uint32_t *indices,
                        uint8_t *levels);
    // For these two, `count` is a multiple of TRG_MOST_LANES, unless the kernels are the plain ones.
    // Whether the first `floats` of each element, at most 4, are numbers of no greater magnitude than
    // `limit`.
    bool (*all_within)(trg_cursor elements, size_t count, size_t floats, float limit);
    // At most 32. Returns a bit for each that mirrors.
    uint32_t (*compose)(const trg_cursor factors[TRG_FACTORS], size_t count, trg_affine_sink *sink);
} trg_kernels;

// NULL when this build or this processor lacks the instruction set.
const trg_kernels *trg_kernels_for(throng_simd simd);

const trg_kernels *trg_kernels_plain(void);
const trg_kernels *trg_kernels_sse2(void);
const trg_kernels *trg_kernels_avx2(void);
const trg_kernels *trg_kernels_avx512(void);
const trg_kernels *trg_kernels_neon(void);

#endif
