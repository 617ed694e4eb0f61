#include "view/kernels.h"

#ifdef TRG_HAS_NEON
#include <arm_neon.h>

#define KERNEL
#define LANES 4

typedef float32x4_t vfloat;
typedef uint32x4_t vmask;

#define v_all vdupq_n_f32
#define v_load vld1q_f32
#define v_store vst1q_f32
#define v_add vaddq_f32
#define v_sub vsubq_f32
#define v_mul vmulq_f32
#define v_min vminq_f32
#define v_max vmaxq_f32
#define v_less vcltq_f32
#define v_at_least vcgeq_f32
#define v_and vandq_u32

static inline uint32_t v_bits(vmask mask) {
    static const uint32_t WEIGHTS[LANES] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(WEIGHTS)));
}

#include "view/simd/bodies.h"
#endif

const trg_kernels *trg_kernels_neon(void) {
#ifdef TRG_HAS_NEON
    return &KERNELS;
#else
    return NULL;
#endif
}
