#include "view/kernels.h"

#ifdef TRG_HAS_SSE2
#include <emmintrin.h>
#include <string.h>

#define KERNEL
#define LANES 4

typedef __m128 vfloat;
typedef __m128 vmask;
typedef __m128i vcount;

#define v_all _mm_set1_ps
#define v_load _mm_loadu_ps
#define v_store _mm_storeu_ps
#define v_add _mm_add_ps
#define v_sub _mm_sub_ps
#define v_mul _mm_mul_ps
#define v_div _mm_div_ps
#define v_negate(a) _mm_xor_ps(a, v_all(-0.0F))
#define v_min _mm_min_ps
#define v_max _mm_max_ps
#define v_less _mm_cmplt_ps
#define v_at_least _mm_cmpge_ps
#define v_and _mm_and_ps
#define v_bits(mask) ((uint32_t)_mm_movemask_ps(mask))
#define v_no_count _mm_setzero_si128
#define v_count(count, mask) _mm_sub_epi32(count, _mm_castps_si128(mask))

static inline void v_store_counts(uint8_t *address, vcount count) {
    const __m128i halves = _mm_packs_epi32(count, count);
    const int bytes = _mm_cvtsi128_si32(_mm_packus_epi16(halves, halves));
    memcpy(address, &bytes, sizeof bytes);
}

static inline void v_transpose(const char *rows, size_t stride, float columns[4][TRG_FLAT_GROUP], size_t i) {
    vfloat v[4];
    for (size_t row = 0; row < 4; row++)
        v[row] = v_load((const void *)(rows + row * stride));
    _MM_TRANSPOSE4_PS(v[0], v[1], v[2], v[3]);
    for (size_t c = 0; c < 4; c++)
        v_store(columns[c] + i, v[c]);
}

static inline void v_interleave(const vfloat vectors[TRG_AFFINE_FLOATS], vfloat out[TRG_AFFINE_FLOATS]) {
    for (size_t row = 0; row < 3; row++) {
        for (size_t k = 0; k < 4; k++)
            out[3 * k + row] = vectors[4 * row + k];
        _MM_TRANSPOSE4_PS(out[row], out[3 + row], out[6 + row], out[9 + row]);
    }
}

#include "view/simd/bodies.h"
#endif

const trg_kernels *trg_kernels_sse2(void) {
#ifdef TRG_HAS_SSE2
    return &KERNELS;
#else
    return NULL;
#endif
}
