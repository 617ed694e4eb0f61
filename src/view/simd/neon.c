#include "view/kernels.h"

#ifdef TRG_HAS_NEON
#include <arm_neon.h>
#include <string.h>

#define KERNEL
#define LANES 4

typedef float32x4_t vfloat;
typedef uint32x4_t vmask;
typedef uint32x4_t vcount;

#define v_all vdupq_n_f32
#define v_load vld1q_f32
#define v_store vst1q_f32
#define v_add vaddq_f32
#define v_sub vsubq_f32
#define v_mul vmulq_f32
#define v_div vdivq_f32
#define v_negate vnegq_f32
#define v_min vminnmq_f32
#define v_max vmaxnmq_f32
#define v_less vcltq_f32
#define v_at_least vcgeq_f32
#define v_and vandq_u32
#define v_no_count() vdupq_n_u32(0)
#define v_count vsubq_u32

static inline uint32_t v_bits(vmask mask) {
    static const uint32_t WEIGHTS[LANES] = {1, 2, 4, 8};
    return vaddvq_u32(vandq_u32(mask, vld1q_u32(WEIGHTS)));
}

static inline void v_store_counts(uint8_t *address, vcount count) {
    const uint16x4_t halves = vmovn_u32(count);
    const uint32_t bytes = vget_lane_u32(vreinterpret_u32_u8(vmovn_u16(vcombine_u16(halves, halves))), 0);
    memcpy(address, &bytes, sizeof bytes);
}

static inline void transpose_four(const vfloat from[4], vfloat to[4]) {
    const float32x4x2_t even = vzipq_f32(from[0], from[2]), odd = vzipq_f32(from[1], from[3]);
    for (size_t half = 0; half < 2; half++) {
        to[2 * half] = vzip1q_f32(even.val[half], odd.val[half]);
        to[2 * half + 1] = vzip2q_f32(even.val[half], odd.val[half]);
    }
}

static inline void v_transpose(const char *rows, size_t stride, float columns[4][TRG_FLAT_GROUP], size_t i) {
    vfloat v[4];
    for (size_t row = 0; row < 4; row++)
        v[row] = v_load((const void *)(rows + row * stride));
    transpose_four(v, v);
    for (size_t c = 0; c < 4; c++)
        v_store(columns[c] + i, v[c]);
}

static inline void v_interleave(const vfloat vectors[TRG_AFFINE_FLOATS], vfloat out[TRG_AFFINE_FLOATS]) {
    for (size_t row = 0; row < 3; row++) {
        vfloat v[4];
        transpose_four(vectors + 4 * row, v);
        for (size_t k = 0; k < 4; k++)
            out[3 * k + row] = v[k];
    }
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
