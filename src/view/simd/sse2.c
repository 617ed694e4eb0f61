#include "view/kernels.h"

#ifdef TRG_HAS_SSE2
#include <emmintrin.h>

#define KERNEL
#define LANES 4

typedef __m128 vfloat;
typedef __m128 vmask;

#define v_all _mm_set1_ps
#define v_load _mm_loadu_ps
#define v_store _mm_storeu_ps
#define v_add _mm_add_ps
#define v_sub _mm_sub_ps
#define v_mul _mm_mul_ps
#define v_min _mm_min_ps
#define v_max _mm_max_ps
#define v_less _mm_cmplt_ps
#define v_at_least _mm_cmpge_ps
#define v_and _mm_and_ps
#define v_bits(mask) ((uint32_t)_mm_movemask_ps(mask))

#include "view/simd/bodies.h"
#endif

const trg_kernels *trg_kernels_sse2(void) {
#ifdef TRG_HAS_SSE2
    return &KERNELS;
#else
    return NULL;
#endif
}
