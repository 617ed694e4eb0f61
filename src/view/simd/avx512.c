#include "view/kernels.h"

#ifdef TRG_HAS_AVX
#include <immintrin.h>

#define KERNEL __attribute__((target("avx512f,avx512dq,bmi2,popcnt")))
#define LANES 16

typedef __m512 vfloat;
typedef __mmask16 vmask;
typedef __m512i vcount;

#define v_all _mm512_set1_ps
#define v_load _mm512_loadu_ps
#define v_store _mm512_storeu_ps
#define v_stream _mm512_stream_ps
#define v_add _mm512_add_ps
#define v_sub _mm512_sub_ps
#define v_mul _mm512_mul_ps
#define v_div _mm512_div_ps
#define v_negate(a) _mm512_xor_ps(a, v_all(-0.0F))
#define v_min _mm512_min_ps
#define v_max _mm512_max_ps
#define v_less(a, b) _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ)
#define v_at_least(a, b) _mm512_cmp_ps_mask(a, b, _CMP_GE_OQ)
#define v_and _kand_mask16
#define v_bits _cvtmask16_u32
#define v_no_count _mm512_setzero_si512
#define v_count(count, mask) _mm512_mask_add_epi32(count, mask, count, _mm512_set1_epi32(1))
#define v_store_counts(address, count) _mm_storeu_si128((void *)(address), _mm512_cvtepi32_epi8(count))

static KERNEL inline __m256 load_two_rows(const char *rows, size_t apart) {
    return _mm256_loadu2_m128((const void *)(rows + apart), (const void *)rows);
}

// Within each quarter.
static KERNEL TRG_ALWAYS_INLINE void transpose_fours(const vfloat from[4], vfloat to[4]) {
    const vfloat even[2] = {_mm512_unpacklo_ps(from[0], from[2]), _mm512_unpackhi_ps(from[0], from[2])};
    const vfloat odd[2] = {_mm512_unpacklo_ps(from[1], from[3]), _mm512_unpackhi_ps(from[1], from[3])};
    for (size_t half = 0; half < 2; half++) {
        to[2 * half] = _mm512_unpacklo_ps(even[half], odd[half]);
        to[2 * half + 1] = _mm512_unpackhi_ps(even[half], odd[half]);
    }
}

static KERNEL TRG_ALWAYS_INLINE void v_transpose(const char *rows, size_t stride,
                                                 float columns[4][TRG_FLAT_GROUP], size_t i) {
    vfloat v[4];
    for (size_t row = 0; row < 4; row++)
        v[row] = _mm512_insertf32x8(_mm512_castps256_ps512(load_two_rows(rows + row * stride, 4 * stride)),
                                    load_two_rows(rows + (row + 8) * stride, 4 * stride), 1);
    transpose_fours(v, v);
    for (size_t c = 0; c < 4; c++)
        v_store(columns[c] + i, v[c]);
}

static KERNEL TRG_ALWAYS_INLINE void v_interleave(const vfloat vectors[TRG_AFFINE_FLOATS],
                                                  vfloat out[TRG_AFFINE_FLOATS]) {
    vfloat rows[3][4];
    for (size_t row = 0; row < 3; row++)
        transpose_fours(vectors + 4 * row, rows[row]);
    for (size_t i = 0; i < 12; i += 4) {
        vfloat v[4];
        for (size_t k = 0; k < 4; k++)
            v[k] = rows[(i + k) % 3][(i + k) / 3];
        const vfloat low01 = _mm512_shuffle_f32x4(v[0], v[1], 0x44),
                     high01 = _mm512_shuffle_f32x4(v[0], v[1], 0xEE);
        const vfloat low23 = _mm512_shuffle_f32x4(v[2], v[3], 0x44),
                     high23 = _mm512_shuffle_f32x4(v[2], v[3], 0xEE);
        out[i / 4] = _mm512_shuffle_f32x4(low01, low23, 0x88);
        out[i / 4 + 3] = _mm512_shuffle_f32x4(low01, low23, 0xDD);
        out[i / 4 + 6] = _mm512_shuffle_f32x4(high01, high23, 0x88);
        out[i / 4 + 9] = _mm512_shuffle_f32x4(high01, high23, 0xDD);
    }
}

// Compresses in a register: the instruction that compresses to memory is very slow on AMD's Zen 4.
static KERNEL TRG_ALWAYS_INLINE size_t pack_vector(__m512i values, uint64_t bits, uint32_t *out) {
    _mm512_storeu_si512(out, _mm512_mask_compress_epi32(values, (vmask)bits, values));
    return (size_t)__builtin_popcount((vmask)bits);
}

#define OWN_PACKING
static KERNEL TRG_ALWAYS_INLINE size_t pack_word(const void *values, uint64_t bits, void *out) {
    size_t count = 0;
    for (size_t i = 0; i < 64; i += LANES)
        count +=
            pack_vector(_mm512_loadu_si512((const uint32_t *)values + i), bits >> i, (uint32_t *)out + count);
    return count;
}

static KERNEL TRG_ALWAYS_INLINE size_t pack_indices(uint32_t first, uint64_t bits, uint32_t *out) {
    const __m512i lanes = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
    size_t count = 0;
    for (uint32_t i = 0; i < 64; i += LANES)
        count +=
            pack_vector(_mm512_add_epi32(_mm512_set1_epi32((int)(first + i)), lanes), bits >> i, out + count);
    return count;
}

#include "view/simd/bodies.h"
#endif

const trg_kernels *trg_kernels_avx512(void) {
#ifdef TRG_HAS_AVX
    // VBMI2 is not used. It marks Ice Lake, Zen 4 and later, which keep their clock speed on wide vectors.
    if (__builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512dq") && trg_kernels_avx2())
        return &KERNELS;
#endif
    return NULL;
}
