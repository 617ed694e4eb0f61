// The kernel of the public bulk calls, written on the operations of the file that includes this. It repeats
// the arithmetic of frustum.c to the bit.

enum {
    GROUP = TRG_FLAT_GROUP,
    HELD = TRG_MIN(8, GROUP / LANES), // vectors that stay in registers while the planes pass over them
    BATCH = 16 * GROUP,               // elements whose survivors get their levels together
    AHEAD = 4 * GROUP,                // elements between a prefetch and its use
};

// Points `streams` at one group's values: in place where they are packed, else copied to `staged`.
static KERNEL TRG_ALWAYS_INLINE void fetch_group(const trg_flat_job *job, uint32_t stream_count, size_t first,
                                                 size_t upcoming, float staged[8][GROUP],
                                                 const float **streams) {
    if (job->runs[0]) {
        const size_t stride = job->streams[0].stride;
        prefetch_elements(job->runs[0], stride, upcoming, GROUP);
        for (size_t run = 0; run < 2 && job->runs[run]; run++)
            for (size_t i = 0; i < GROUP; i += LANES)
                v_transpose(job->runs[run] + (first + i) * stride, stride, &staged[4 * run], i);
        for (uint32_t s = 0; s < stream_count; s++)
            streams[s] = staged[job->columns[s]];
        return;
    }
    for (uint32_t s = 0; s < stream_count; s++) {
        const float *data = job->streams[s].data;
        const size_t step = job->streams[s].stride / sizeof(float);
        if (step == 1) {
            prefetch_elements(data, sizeof(float), upcoming, GROUP);
            streams[s] = data + first;
            continue;
        }
        for (size_t i = 0; i < GROUP; i++)
            staged[s][i] = data[(first + i) * step];
        streams[s] = staged[s];
    }
}

// Of the HELD vectors from `first`.
static KERNEL TRG_ALWAYS_INLINE uint64_t outside_bits(const trg_flat_job *job, bool boxes,
                                                      const float *const *streams, size_t first) {
    vfloat least[HELD];
    for (size_t k = 0; k < HELD; k++)
        least[k] = v_all(0);
    for (uint32_t p = 0; p < job->plane_count; p++) {
        const trg_flat_plane *plane = &job->planes[p];
        const float *x = streams[plane->streams[0]] + first, *y = streams[plane->streams[1]] + first;
        const float *z = streams[plane->streams[2]] + first;
        for (size_t k = 0, i = 0; k < HELD; k++, i += LANES)
            least[k] =
                v_min(plane_distance(plane->values, v_load(x + i), v_load(y + i), v_load(z + i)), least[k]);
    }
    uint64_t bits = 0;
    for (size_t k = 0, i = 0; k < HELD; k++, i += LANES) {
        vmask outside = v_less(least[k], v_all(0));
        if (!boxes)
            outside = v_and(outside, v_less(v_load(streams[3] + first + i), v_negate(least[k])));
        bits |= (uint64_t)v_bits(outside) << i;
    }
    return bits;
}

static KERNEL TRG_ALWAYS_INLINE vfloat from_eye(const trg_flat_job *job, bool boxes,
                                                const float *const *streams, size_t axis, size_t i) {
    vfloat centre = v_load(streams[axis] + i);
    if (boxes)
        centre = v_mul(v_add(centre, v_load(streams[3 + axis] + i)), v_all(0.5F));
    return v_sub(centre, v_all(job->eye[axis]));
}

static KERNEL TRG_ALWAYS_INLINE void squared_distances(const trg_flat_job *job, bool boxes,
                                                       const float *const *streams, float squared[GROUP]) {
    for (size_t i = 0; i < GROUP; i += LANES) {
        const vfloat x = from_eye(job, boxes, streams, 0, i), y = from_eye(job, boxes, streams, 1, i);
        const vfloat z = from_eye(job, boxes, streams, 2, i);
        v_store(squared + i, dot3(x, y, z, x, y, z));
    }
}

// Reads and writes up to the end of a vector.
static KERNEL void pick_levels(const trg_flat_job *job, const float *squared, size_t count, uint8_t *levels) {
    for (size_t i = 0; i < count; i += LANES) {
        const vfloat distance = v_load(squared + i);
        vcount level = v_no_count();
        for (uint32_t t = 0; t < job->threshold_count; t++)
            level = v_count(level, v_at_least(distance, v_all(job->thresholds[t])));
        v_store_counts(levels + i, level);
    }
}

static KERNEL TRG_ALWAYS_INLINE size_t cull_batches(const trg_flat_job *job, bool boxes, size_t first,
                                                    size_t end, uint32_t *indices, uint8_t *levels) {
    _Alignas(TRG_CACHE_LINE) float staged[8][GROUP], squared[GROUP], kept_squared[BATCH] = {0};
    size_t total = 0;
    while (first < end) {
        size_t kept = 0;
        for (const size_t batch_end = first + TRG_MIN(end - first, BATCH); first < batch_end;
             first += GROUP) {
            const float *streams[TRG_BOX_STREAMS];
            const size_t upcoming = first + TRG_MIN(AHEAD, end - GROUP - first);
            fetch_group(job, boxes ? TRG_BOX_STREAMS : TRG_SPHERE_STREAMS, first, upcoming, staged, streams);
            uint64_t inside = UINT64_MAX;
            for (size_t i = 0; i < GROUP; i += HELD * LANES)
                inside ^= outside_bits(job, boxes, streams, i) << i;
            if (!inside)
                continue;
            if (levels) {
                squared_distances(job, boxes, streams, squared);
                pack_word(squared, inside, kept_squared + kept);
            }
            kept += pack_indices((uint32_t)first, inside, indices + total + kept);
        }
        if (levels)
            pick_levels(job, kept_squared, kept, levels + total);
        total += kept;
    }
    return total;
}

static KERNEL size_t cull_flat(const trg_flat_job *job, size_t first, size_t count, uint32_t *indices,
                               uint8_t *levels) {
    if (job->stream_count == TRG_BOX_STREAMS)
        return cull_batches(job, true, first, first + count, indices, levels);
    return cull_batches(job, false, first, first + count, indices, levels);
}
