// Makes KERNELS, the table of one instruction set. The file that includes this first defines:
//     LANES, KERNEL (the attributes of its functions), and the types vfloat, vmask and vcount
//     v_all, v_load, v_store                  loads and stores need no alignment
//     v_add, v_sub, v_mul, v_div, v_negate    each rounded by itself
//     v_min, v_max                            the second operand when the first is NaN
//     v_less, v_at_least                      false for NaN
//     v_and, v_bits                           v_bits gives lane i as bit i
//     v_no_count, v_count, v_store_counts     add 1 where a mask is set; store one byte a lane
//     v_transpose(rows, stride, columns, i)   float c of LANES rows of four goes to columns[c] + i
//     v_interleave(vectors, out)              12 vectors' first lanes, then their second, and so on
// With OWN_PACKING it also defines pack_word and pack_indices. It may define v_stream, a store past the
// caches that is aligned to a vector.
#include <string.h>

#include "base/compiler.h"

#ifndef OWN_PACKING
// Copies those of 64 four-byte values that `bits` picks, and returns how many. May write all 64 places.
static inline size_t pack_word(const void *values, uint64_t bits, void *out) {
    size_t count = 0;
    for (; bits; bits &= bits - 1)
        memcpy((uint32_t *)out + count++, (const uint32_t *)values + trg_lowest_bit(bits), sizeof(uint32_t));
    return count;
}

// The same for the values that count up from `first`.
static inline size_t pack_indices(uint32_t first, uint64_t bits, uint32_t *out) {
    size_t count = 0;
    for (; bits; bits &= bits - 1)
        out[count++] = first + trg_lowest_bit(bits);
    return count;
}
#endif

static KERNEL TRG_ALWAYS_INLINE void prefetch_elements(const void *array, size_t stride, size_t first,
                                                       size_t count) {
    for (size_t offset = 0; offset < count * stride; offset += TRG_MAX(stride, TRG_CACHE_LINE))
        TRG_PREFETCH_PAST(array, first * stride + offset);
}

static KERNEL TRG_ALWAYS_INLINE vfloat dot3(vfloat ax, vfloat ay, vfloat az, vfloat bx, vfloat by,
                                            vfloat bz) {
    return v_add(v_add(v_mul(ax, bx), v_mul(ay, by)), v_mul(az, bz));
}

static KERNEL TRG_ALWAYS_INLINE vfloat plane_distance(const float plane[4], vfloat x, vfloat y, vfloat z) {
    return v_add(dot3(v_all(plane[0]), v_all(plane[1]), v_all(plane[2]), x, y, z), v_all(plane[3]));
}

#include "view/simd/block_body.h"
#include "view/simd/compose_body.h"
#include "view/simd/flat_body.h"

static const trg_kernels KERNELS = {classify, find_bounds, cull_flat, all_within, compose};
