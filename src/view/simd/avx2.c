#include "view/kernels.h"

#if defined(TRG_HAS_AVX)
#define KERNEL __attribute__((target("avx2,bmi2,popcnt")))
#define IS_SUPPORTED (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
#elif defined(_M_X64) && defined(__AVX2__) // MSVC, which is given /arch:AVX2 for this file
#include <windows.h>
#define KERNEL
#define IS_SUPPORTED IsProcessorFeaturePresent(PF_AVX2_INSTRUCTIONS_AVAILABLE)
#endif

#ifdef KERNEL
#include <immintrin.h>

#define LANES 8

typedef __m256 vfloat;
typedef __m256 vmask;
typedef __m256i vcount;

#define v_all _mm256_set1_ps
#define v_load _mm256_loadu_ps
#define v_store _mm256_storeu_ps
#define v_stream _mm256_stream_ps
#define v_add _mm256_add_ps
#define v_sub _mm256_sub_ps
#define v_mul _mm256_mul_ps
#define v_div _mm256_div_ps
#define v_negate(a) _mm256_xor_ps(a, v_all(-0.0F))
#define v_min _mm256_min_ps
#define v_max _mm256_max_ps
#define v_less(a, b) _mm256_cmp_ps(a, b, _CMP_LT_OQ)
#define v_at_least(a, b) _mm256_cmp_ps(a, b, _CMP_GE_OQ)
#define v_and _mm256_and_ps
#define v_bits(mask) ((uint32_t)_mm256_movemask_ps(mask))
#define v_no_count _mm256_setzero_si256
#define v_count(count, mask) _mm256_sub_epi32(count, _mm256_castps_si256(mask))

static KERNEL inline void v_store_counts(uint8_t *address, vcount count) {
    const __m128i halves = _mm_packs_epi32(_mm256_castsi256_si128(count), _mm256_extracti128_si256(count, 1));
    _mm_storel_epi64((void *)address, _mm_packus_epi16(halves, halves));
}

// Within each half.
static KERNEL TRG_ALWAYS_INLINE void transpose_fours(const vfloat from[4], vfloat to[4]) {
    const vfloat low01 = _mm256_unpacklo_ps(from[0], from[1]), high01 = _mm256_unpackhi_ps(from[0], from[1]);
    const vfloat low23 = _mm256_unpacklo_ps(from[2], from[3]), high23 = _mm256_unpackhi_ps(from[2], from[3]);
    to[0] = _mm256_shuffle_ps(low01, low23, 0x44);
    to[1] = _mm256_shuffle_ps(low01, low23, 0xEE);
    to[2] = _mm256_shuffle_ps(high01, high23, 0x44);
    to[3] = _mm256_shuffle_ps(high01, high23, 0xEE);
}

static KERNEL TRG_ALWAYS_INLINE void v_transpose(const char *rows, size_t stride,
                                                 float columns[4][TRG_FLAT_GROUP], size_t i) {
    vfloat v[4];
    for (size_t row = 0; row < 4; row++)
        v[row] = _mm256_loadu2_m128((const void *)(rows + (row + 4) * stride),
                                    (const void *)(rows + row * stride));
    transpose_fours(v, v);
    for (size_t c = 0; c < 4; c++)
        v_store(columns[c] + i, v[c]);
}

static KERNEL TRG_ALWAYS_INLINE void v_interleave(const vfloat vectors[TRG_AFFINE_FLOATS],
                                                  vfloat out[TRG_AFFINE_FLOATS]) {
    vfloat rows[3][4];
    for (size_t row = 0; row < 3; row++)
        transpose_fours(vectors + 4 * row, rows[row]);
    for (size_t i = 0; i < 12; i += 2) {
        const vfloat a = rows[i % 3][i / 3], b = rows[(i + 1) % 3][(i + 1) / 3];
        out[i / 2] = _mm256_permute2f128_ps(a, b, 0x20);
        out[i / 2 + 6] = _mm256_permute2f128_ps(a, b, 0x31);
    }
}

// For each 8-bit mask, the numbers of its set bits, one a byte from the lowest.
#define PICK0(rest) (rest), (rest) << 8
#define PICK1(rest) PICK0(rest), PICK0((rest) << 8 | 1)
#define PICK2(rest) PICK1(rest), PICK1((rest) << 8 | 2)
#define PICK3(rest) PICK2(rest), PICK2((rest) << 8 | 3)
#define PICK4(rest) PICK3(rest), PICK3((rest) << 8 | 4)
#define PICK5(rest) PICK4(rest), PICK4((rest) << 8 | 5)
#define PICK6(rest) PICK5(rest), PICK5((rest) << 8 | 6)
static const uint64_t PICKED_LANES[256] = {PICK6(UINT64_C(0)), PICK6(UINT64_C(7))};

static KERNEL TRG_ALWAYS_INLINE __m256i picked_lanes(uint32_t bits) {
    return _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)&PICKED_LANES[bits]));
}

#define OWN_PACKING
static KERNEL TRG_ALWAYS_INLINE size_t pack_word(const void *values, uint64_t bits, void *out) {
    size_t count = 0;
    for (size_t i = 0; i < 64; i += LANES) {
        const uint32_t picked = (bits >> i) & 0xFF;
        const __m256i group = _mm256_loadu_si256((const void *)((const uint32_t *)values + i));
        _mm256_storeu_si256((void *)((uint32_t *)out + count),
                            _mm256_permutevar8x32_epi32(group, picked_lanes(picked)));
        count += (size_t)_mm_popcnt_u32(picked);
    }
    return count;
}

static KERNEL TRG_ALWAYS_INLINE size_t pack_indices(uint32_t first, uint64_t bits, uint32_t *out) {
    size_t count = 0;
    __m256i base = _mm256_set1_epi32((int)first);
    for (size_t i = 0; i < 64; i += LANES) {
        const uint32_t picked = (bits >> i) & 0xFF;
        _mm256_storeu_si256((void *)(out + count), _mm256_add_epi32(base, picked_lanes(picked)));
        base = _mm256_add_epi32(base, _mm256_set1_epi32(LANES));
        count += (size_t)_mm_popcnt_u32(picked);
    }
    return count;
}

#include "view/simd/bodies.h"
#endif

const trg_kernels *trg_kernels_avx2(void) {
#ifdef KERNEL
    if (IS_SUPPORTED)
        return &KERNELS;
#endif
    return NULL;
}
