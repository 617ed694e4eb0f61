// The kernels that check and compose transforms, written on the operations of the file that includes this.

enum {
    ELEMENTS_AHEAD = 128 // between a prefetch and its use
};

static KERNEL bool all_within(trg_cursor elements, size_t count, size_t floats, float limit) {
    _Alignas(TRG_CACHE_LINE) float columns[4][TRG_FLAT_GROUP];
    vmask within = v_at_least(v_all(0), v_all(0));
    for (size_t i = 0; i < count; i += LANES, elements.at += LANES * elements.stride) {
        if (floats > 1)
            prefetch_elements(elements.at, elements.stride, ELEMENTS_AHEAD, LANES);
        v_transpose(elements.at, elements.stride, columns, 0);
        for (size_t k = 0; k < floats; k++) {
            const vfloat value = v_load(columns[k]);
            within = v_and(within, v_and(v_at_least(v_all(limit), value), v_at_least(value, v_all(-limit))));
        }
    }
    return v_bits(within) == (1U << LANES) - 1;
}

// Row `u` of the rotation matrix. `s` is 2 over the quaternion's squared length.
static KERNEL TRG_ALWAYS_INLINE void rotation_row(const vfloat q[4], vfloat s, size_t u, vfloat row[3]) {
    const size_t v = (u + 1) % 3, w = (u + 2) % 3;
    const vfloat su = v_mul(s, q[u]), sv = v_mul(s, q[v]), sw = v_mul(s, q[w]);
    row[u] = v_sub(v_all(1), v_add(v_mul(sv, q[v]), v_mul(sw, q[w])));
    row[v] = v_sub(v_mul(su, q[v]), v_mul(sw, q[3]));
    row[w] = v_add(v_mul(su, q[w]), v_mul(sv, q[3]));
}

// One element in each lane.
static KERNEL TRG_ALWAYS_INLINE uint32_t compose_lanes(float columns[TRG_FACTORS][4][TRG_FLAT_GROUP],
                                                       vfloat out[TRG_AFFINE_FLOATS]) {
    // Starting above zero turns a zero quaternion into no rotation, and is lost in any other.
    vfloat q[4], scales[3], squared = v_all(1e-37F);
    for (size_t k = 0; k < 4; k++) {
        q[k] = v_load(columns[TRG_FACTOR_ROTATION][k]);
        squared = v_add(squared, v_mul(q[k], q[k]));
    }
    uint32_t mirrored = 0;
    for (size_t k = 0; k < 3; k++) {
        scales[k] = v_mul(v_load(columns[TRG_FACTOR_SCALE][k]), v_load(columns[TRG_FACTOR_UNIFORM_SCALE][0]));
        mirrored ^= v_bits(v_less(scales[k], v_all(0)));
    }
    const vfloat s = v_div(v_all(2), squared);
    vfloat entries[TRG_AFFINE_FLOATS];
    for (size_t u = 0; u < 3; u++) {
        vfloat *row = entries + 4 * u;
        rotation_row(q, s, u, row);
        for (size_t k = 0; k < 3; k++)
            row[k] = v_mul(row[k], scales[k]);
        row[3] = v_load(columns[TRG_FACTOR_POSITION][u]);
    }
    v_interleave(entries, out);
    return mirrored;
}

// As trg_stream_aligned. Fewer stores leave the processor more room to work while they wait.
static KERNEL inline void stream_lanes(void *to, const void *from, size_t size) {
#ifdef v_stream
    if ((uintptr_t)to % sizeof(vfloat) == 0) {
        for (size_t i = 0; i < size / sizeof(float); i += LANES)
            v_stream((float *)to + i, v_load((const float *)from + i));
        return;
    }
#endif
    trg_stream_aligned(to, from, size);
}

static KERNEL uint32_t compose(const trg_cursor factors[TRG_FACTORS], size_t count, trg_affine_sink *sink) {
    _Alignas(TRG_CACHE_LINE) float columns[TRG_FACTORS][4][TRG_FLAT_GROUP];
    uint32_t mirrored = 0;
    // Fetching and storing a little at a time lets memory work while the next lanes are computed.
    for (size_t i = 0; i < count; i += LANES) {
        for (size_t factor = 0; factor < TRG_FACTORS; factor++) {
            const trg_cursor next = {factors[factor].at + i * factors[factor].stride, factors[factor].stride};
            if (factor == TRG_FACTOR_POSITION)
                prefetch_elements(next.at, next.stride, ELEMENTS_AHEAD, LANES);
            if (next.stride || i == 0)
                v_transpose(next.at, next.stride, columns[factor], 0);
        }
        vfloat out[TRG_AFFINE_FLOATS];
        mirrored |= compose_lanes(columns, out) << i;
        trg_sink_put(sink, out, LANES, stream_lanes);
    }
    return mirrored;
}
