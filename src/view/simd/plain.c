#include "view/kernels.h"

#define KERNEL
#define LANES 1

typedef float vfloat;
typedef uint32_t vmask;

#define v_all(value) ((float)(value))
#define v_load(address) (*(address))
#define v_store(address, a) (*(address) = (a))
#define v_add(a, b) ((a) + (b))
#define v_sub(a, b) ((a) - (b))
#define v_mul(a, b) ((a) * (b))
#define v_min TRG_MIN
#define v_max TRG_MAX
#define v_less(a, b) ((vmask)((a) < (b)))
#define v_at_least(a, b) ((vmask)((a) >= (b)))
#define v_and(a, b) ((a) & (b))
#define v_bits(mask) (mask)

#include "view/simd/bodies.h"

const trg_kernels *trg_kernels_plain(void) {
    return &KERNELS;
}
