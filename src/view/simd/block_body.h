// The kernels of sphere_block.h, written on the operations of the file that includes this.

// Classifies the spheres of one word of the masks, 1 to 64 of them.
static KERNEL TRG_ALWAYS_INLINE void classify_word(const trg_sphere_block *block, uint32_t word,
                                                   uint32_t count, const trg_sphere_test *test,
                                                   trg_block_mask *masks, uint32_t plane_count,
                                                   uint32_t threshold_count) {
    uint64_t outside = 0, beyond[15];
    for (uint32_t t = 0; t < threshold_count; t++)
        beyond[t] = 0;
    for (uint32_t lane = 0; lane < count; lane += LANES) {
        const size_t i = (size_t)word * 64 + lane;
        const vfloat x = v_sub(v_load(block->x + i), v_all(test->origin[0]));
        const vfloat y = v_sub(v_load(block->y + i), v_all(test->origin[1]));
        const vfloat z = v_sub(v_load(block->z + i), v_all(test->origin[2]));
        if (plane_count > 0) {
            vfloat least = plane_distance(test->planes[0], x, y, z);
            for (uint32_t p = 1; p < plane_count; p++)
                least = v_min(least, plane_distance(test->planes[p], x, y, z));
            const vfloat radius2 = v_mul(v_load(block->stretch2 + i), v_all(test->radius2));
            const vmask out = v_and(v_less(least, v_all(0)), v_less(radius2, v_mul(least, least)));
            outside |= (uint64_t)v_bits(out) << lane;
        }
        const vfloat reach = test->fixed_distance ? v_all(1) : dot3(x, y, z, x, y, z);
        const vfloat scale = test->stretched ? v_load(block->stretch2 + i) : v_all(1);
        for (uint32_t t = 0; t < threshold_count; t++)
            beyond[t] |= (uint64_t)v_bits(v_at_least(reach, v_mul(v_all(test->thresholds[t]), scale)))
                         << lane;
    }
    uint64_t remaining = ~outside & (UINT64_MAX >> (64 - count));
    for (uint32_t t = 0; t < threshold_count; t++) {
        masks[t].words[word] = remaining & ~beyond[t];
        remaining &= beyond[t];
    }
    masks[threshold_count].words[word] = remaining;
}

static KERNEL TRG_ALWAYS_INLINE void classify_words(const trg_sphere_block *block, uint32_t count,
                                                    const trg_sphere_test *test, trg_block_mask *masks,
                                                    uint32_t plane_count, uint32_t threshold_count) {
    for (uint32_t word = 0; word < TRG_BLOCK_SPHERES / 64; word++) {
        if (word * 64 < count)
            classify_word(block, word, TRG_MIN(count - word * 64, 64), test, masks, plane_count,
                          threshold_count);
        else
            for (uint32_t level = 0; level <= threshold_count; level++)
                masks[level].words[word] = 0;
    }
}

// The usual counts get loops of their own, which keep planes and thresholds in registers.
static KERNEL TRG_ALWAYS_INLINE void classify_with_planes(const trg_sphere_block *block, uint32_t count,
                                                          const trg_sphere_test *test, trg_block_mask *masks,
                                                          uint32_t plane_count) {
    if (test->threshold_count == 0)
        classify_words(block, count, test, masks, plane_count, 0);
    else if (test->threshold_count == 1)
        classify_words(block, count, test, masks, plane_count, 1);
    else if (test->threshold_count == 2)
        classify_words(block, count, test, masks, plane_count, 2);
    else if (test->threshold_count == 3)
        classify_words(block, count, test, masks, plane_count, 3);
    else
        classify_words(block, count, test, masks, plane_count, test->threshold_count);
}

static KERNEL void classify(const trg_sphere_block *block, uint32_t count, const trg_sphere_test *test,
                            trg_block_mask *masks) {
    if (test->plane_count == 0)
        classify_with_planes(block, count, test, masks, 0);
    else if (test->plane_count == 1)
        classify_with_planes(block, count, test, masks, 1);
    else if (test->plane_count == 2)
        classify_with_planes(block, count, test, masks, 2);
    else
        classify_with_planes(block, count, test, masks, test->plane_count);
}

static KERNEL void find_range(const float *values, uint32_t count, float *min, float *max) {
    vfloat low = v_all(values[0]), high = low;
    uint32_t i = 0;
    for (; i + LANES <= count; i += LANES) {
        low = v_min(low, v_load(values + i));
        high = v_max(high, v_load(values + i));
    }
    float lows[LANES], highs[LANES];
    v_store(lows, low);
    v_store(highs, high);
    float least = lows[0], most = highs[0];
    for (uint32_t lane = 1; lane < LANES; lane++) {
        least = TRG_MIN(least, lows[lane]);
        most = TRG_MAX(most, highs[lane]);
    }
    for (; i < count; i++) {
        least = TRG_MIN(least, values[i]);
        most = TRG_MAX(most, values[i]);
    }
    *min = least;
    *max = most;
}

static KERNEL trg_block_bounds find_bounds(const trg_sphere_block *block, uint32_t count) {
    trg_block_bounds bounds;
    find_range(block->x, count, &bounds.min[0], &bounds.max[0]);
    find_range(block->y, count, &bounds.min[1], &bounds.max[1]);
    find_range(block->z, count, &bounds.min[2], &bounds.max[2]);
    find_range(block->stretch2, count, &bounds.min_stretch2, &bounds.max_stretch2);
    return bounds;
}
