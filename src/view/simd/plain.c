#include <string.h>

#include "view/kernels.h"

#define KERNEL
#define LANES 1

typedef float vfloat;
typedef uint32_t vmask;
typedef uint32_t vcount;

#define v_all(value) ((float)(value))
#define v_load(address) (*(address))
#define v_store(address, a) (*(address) = (a))
#define v_add(a, b) ((a) + (b))
#define v_sub(a, b) ((a) - (b))
#define v_mul(a, b) ((a) * (b))
#define v_div(a, b) ((a) / (b))
#define v_negate(a) (-(a))
#define v_min TRG_MIN
#define v_max TRG_MAX
#define v_less(a, b) ((vmask)((a) < (b)))
#define v_at_least(a, b) ((vmask)((a) >= (b)))
#define v_and(a, b) ((a) & (b))
#define v_bits(mask) (mask)
#define v_no_count() 0U
#define v_count(count, mask) ((count) + (mask))
#define v_store_counts(address, count) (*(address) = (uint8_t)(count))
#define v_interleave(vectors, out) memcpy(out, vectors, TRG_AFFINE_FLOATS * sizeof(float))

static inline void v_transpose(const char *rows, size_t stride, float columns[4][TRG_FLAT_GROUP], size_t i) {
    (void)stride;
    for (size_t c = 0; c < 4; c++)
        memcpy(&columns[c][i], rows + c * sizeof(float), sizeof(float));
}

#include "view/simd/bodies.h"

const trg_kernels *trg_kernels_plain(void) {
    return &KERNELS;
}
