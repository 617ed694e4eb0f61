// Makes KERNELS, the table of one instruction set. The file that includes this first defines:
//     LANES, KERNEL (the attributes of its functions), and the types vfloat and vmask
//     v_all, v_load, v_store                  loads and stores need no alignment
//     v_add, v_sub, v_mul, v_min, v_max       each rounded by itself
//     v_less, v_at_least                      false for NaN
//     v_and, v_bits                           v_bits gives lane i as bit i
// With OWN_PACKING it also defines pack_word.
#include <string.h>

#include "base/compiler.h"

#ifndef OWN_PACKING
// Copies those of 64 values that `bits` picks, and returns how many. May write all 64 places.
static inline size_t pack_word(const uint32_t *values, uint64_t bits, uint32_t *out) {
    size_t count = 0;
    for (; bits; bits &= bits - 1)
        out[count++] = values[trg_lowest_bit(bits)];
    return count;
}
#endif

#include "view/simd/block_body.h"

static const trg_kernels KERNELS = {classify, compress, find_bounds};
