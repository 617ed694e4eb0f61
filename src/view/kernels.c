// Chooses an instruction set. Asking the processor costs a few loads, so nothing is remembered.
#include "view/kernels.h"

throng_simd throng_simd_best(void) {
    if (trg_kernels_avx512())
        return THRONG_SIMD_AVX512;
    if (trg_kernels_avx2())
        return THRONG_SIMD_AVX2;
    if (trg_kernels_sse2())
        return THRONG_SIMD_SSE2;
    return trg_kernels_neon() ? THRONG_SIMD_NEON : THRONG_SIMD_PLAIN;
}

const trg_kernels *trg_kernels_for(throng_simd simd) {
    switch (simd == THRONG_SIMD_AUTO ? throng_simd_best() : simd) {
    case THRONG_SIMD_PLAIN:
        return trg_kernels_plain();
    case THRONG_SIMD_SSE2:
        return trg_kernels_sse2();
    case THRONG_SIMD_AVX2:
        return trg_kernels_avx2();
    case THRONG_SIMD_AVX512:
        return trg_kernels_avx512();
    case THRONG_SIMD_NEON:
        return trg_kernels_neon();
    default:
        return NULL;
    }
}

bool throng_simd_available(throng_simd simd) {
    return trg_kernels_for(simd) != NULL;
}

const char *throng_simd_name(throng_simd simd) {
    static const char *const NAMES[THRONG_SIMD_COUNT] = {"auto", "plain", "sse2", "avx2", "avx512", "neon"};
    return (size_t)simd < THRONG_SIMD_COUNT ? NAMES[simd] : "unknown";
}

void trg_sphere_block_classify(const trg_sphere_block *block, uint32_t count, const trg_sphere_test *test,
                               trg_block_mask *masks) {
    trg_kernels_for(THRONG_SIMD_AUTO)->classify(block, count, test, masks);
}

trg_block_bounds trg_sphere_block_bounds(const trg_sphere_block *block, uint32_t count) {
    return trg_kernels_for(THRONG_SIMD_AUTO)->bounds(block, count);
}
