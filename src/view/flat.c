// The public bulk calls: checks, threads, and the elements left over around whole groups.
#include "view/flat.h"

#include <string.h>

#include "base/error.h"
#include "base/workers.h"
#include "view/clip.h"
#include "view/kernels.h"

enum {
    MAX_THREADS = 64,
    MAX_SHARES = 4 * MAX_THREADS,
    MIN_SHARE = 256 * TRG_FLAT_GROUP, // fewer elements take less time than waking a thread
};

struct throng_threads {
    trg_heap heap;
    trg_workers *workers;
    uint32_t count;
};

throng_threads *throng_threads_create(uint32_t count, const throng_allocator *allocator,
                                      throng_error *error) {
    if (count < 1 || count > MAX_THREADS) {
        trg_error_set(error, THRONG_ERROR_ARGUMENT, "the thread count is %u; it must be 1 to %d", count,
                      MAX_THREADS);
        return NULL;
    }
    trg_heap heap = {.allocator = allocator ? *allocator : (throng_allocator){0}};
    if (!heap.allocator.allocate != !heap.allocator.release) {
        trg_error_set(error, THRONG_ERROR_ARGUMENT, "the allocator needs both functions or neither");
        return NULL;
    }
    throng_threads *threads = trg_allocate(&heap, 1, sizeof *threads);
    if (threads) {
        *threads = (throng_threads){.heap = heap, .count = count};
        if (count == 1 || (threads->workers = trg_workers_create(&threads->heap, count)) != NULL)
            return threads;
    }
    throng_threads_destroy(threads);
    trg_error_set(error, THRONG_ERROR_OUT_OF_MEMORY, "could not start %u threads", count);
    return NULL;
}

void throng_threads_destroy(throng_threads *threads) {
    if (!threads)
        return;
    trg_workers_destroy(threads->workers);
    trg_heap heap = threads->heap;
    trg_free(&heap, threads);
}

static throng_result plan_streams(trg_flat_job *job, throng_error *error) {
    static const char *const SPHERE_NAMES[] = {"center[0]", "center[1]", "center[2]", "radius"};
    static const char *const BOX_NAMES[] = {"min[0]", "min[1]", "min[2]", "max[0]", "max[1]", "max[2]"};
    for (uint32_t i = 0; i < job->stream_count; i++) {
        throng_array *stream = &job->streams[i];
        const char *name = job->stream_count == TRG_BOX_STREAMS ? BOX_NAMES[i] : SPHERE_NAMES[i];
        if (!stream->data)
            return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the array %s is NULL", name);
        if (((uintptr_t)stream->data | stream->stride) % sizeof(float) != 0)
            return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                            "the array %s needs an address and a stride (%zu) that are multiples of 4", name,
                            stream->stride);
        if (stream->stride == 0)
            stream->stride = sizeof(float);
    }
    return THRONG_OK;
}

static void plan_runs(trg_flat_job *job) {
    const char *first = job->streams[0].data;
    uintptr_t last = 0;
    for (uint32_t i = 0; i < job->stream_count; i++) {
        if (job->streams[i].stride != job->streams[0].stride)
            return;
        if ((uintptr_t)job->streams[i].data < (uintptr_t)first)
            first = job->streams[i].data;
        last = TRG_MAX(last, (uintptr_t)job->streams[i].data);
    }
    const size_t span = (last - (uintptr_t)first) / sizeof(float) + 1;
    if (span < 4 || span > 8 || span * sizeof(float) > job->streams[0].stride)
        return;
    job->runs[0] = first;
    job->runs[1] = span > 4 ? first + (span - 4) * sizeof(float) : NULL;
    for (uint32_t i = 0; i < job->stream_count; i++) {
        const size_t place = ((uintptr_t)job->streams[i].data - (uintptr_t)first) / sizeof(float);
        job->columns[i] = (uint32_t)(place < 4 ? place : place + 8 - span);
    }
}

static void plan_planes(trg_flat_job *job, const throng_frustum *frustum) {
    for (int i = 0; frustum && i < 6; i++) {
        const throng_plane *given = &frustum->planes[i];
        if (trg_plane_at_infinity(given))
            continue;
        trg_flat_plane *plane = &job->planes[job->plane_count++];
        plane->values[3] = given->offset;
        for (uint32_t axis = 0; axis < 3; axis++) {
            plane->values[axis] = given->normal[axis];
            plane->streams[axis] =
                job->stream_count == TRG_BOX_STREAMS && given->normal[axis] >= 0 ? 3 + axis : axis;
        }
    }
}

static throng_result plan_levels(trg_flat_job *job, const throng_lod *lod, throng_error *error) {
    if (lod->distance_count > THRONG_MAX_LOD_DISTANCES)
        return TRG_FAIL(error, THRONG_ERROR_LIMIT, "there are %u level distances; the limit is %d",
                        lod->distance_count, THRONG_MAX_LOD_DISTANCES);
    if (lod->distance_count && !lod->distances)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "lod.distances is NULL, with a count of %u",
                        lod->distance_count);
    TRG_TRY(trg_check_finite(lod->eye, 3, "lod.eye", error));
    float before = 0;
    for (uint32_t i = 0; i < lod->distance_count; i++) {
        const float distance = lod->distances[i];
        if (!(distance >= before))
            return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "lod.distances[%u] is %g; it must be at least %g",
                            i, (double)distance, (double)before);
        job->thresholds[i] = distance * distance;
        before = distance;
    }
    job->threshold_count = lod->distance_count;
    memcpy(job->eye, lod->eye, sizeof job->eye);
    return THRONG_OK;
}

static void cull_one(const trg_flat_job *job, const throng_cull_desc *desc, size_t index,
                     throng_visible *visible) {
    float values[TRG_BOX_STREAMS] = {0};
    for (uint32_t i = 0; i < job->stream_count; i++)
        values[i] = *(const float *)trg_element(job->streams[i], index, sizeof(float));
    const bool box = job->stream_count == TRG_BOX_STREAMS;
    if (desc->frustum && !(box ? throng_box_visible(desc->frustum, values, values + 3)
                               : throng_sphere_visible(desc->frustum, values, values[3])))
        return;
    for (int axis = 0; box && axis < 3; axis++)
        values[axis] = (values[axis] + values[3 + axis]) * 0.5F;
    if (visible->levels)
        visible->levels[visible->count] = (uint8_t)throng_lod_level(&desc->lod, values);
    visible->indices[visible->count++] = (uint32_t)index;
}

// Each share writes its results where its own elements start. The gaps are closed afterwards.
typedef struct shared_cull {
    const trg_flat_job *job;
    const trg_kernels *kernels;
    throng_visible *visible;
    size_t first, end, share_size;
    size_t kept[MAX_SHARES];
} shared_cull;

static void cull_share(void *user, uint32_t index) {
    shared_cull *shared = user;
    const throng_visible *visible = shared->visible;
    const size_t first = shared->first + index * shared->share_size;
    const size_t place = index == 0 ? visible->count : first;
    shared->kept[index] = shared->kernels->cull_flat(
        shared->job, first, TRG_MIN(shared->share_size, shared->end - first), visible->indices + place,
        visible->levels ? visible->levels + place : NULL);
}

static void cull_groups(shared_cull *shared, const throng_threads *threads) {
    trg_workers *workers = threads ? threads->workers : NULL;
    const size_t count = shared->end - shared->first;
    const size_t even_size = trg_divide_up(count, workers ? 4 * threads->count : 1);
    shared->share_size = TRG_MAX(trg_round_up(even_size, TRG_FLAT_GROUP), MIN_SHARE);
    const uint32_t share_count = (uint32_t)trg_divide_up(count, shared->share_size);
    trg_workers_run(workers, share_count, cull_share, shared);

    throng_visible *visible = shared->visible;
    visible->count += shared->kept[0];
    for (uint32_t i = 1; i < share_count; i++) {
        const size_t place = shared->first + i * shared->share_size, kept = shared->kept[i];
        memmove(visible->indices + visible->count, visible->indices + place, kept * sizeof *visible->indices);
        if (visible->levels)
            memmove(visible->levels + visible->count, visible->levels + place, kept);
        visible->count += kept;
    }
}

// A load that straddles two cache lines costs two, and large arrays tend to start at the same place in one.
static size_t count_before_cache_line(const trg_flat_job *job) {
    const throng_array stream = job->streams[0];
    return stream.stride == sizeof(float) ? (0 - (uintptr_t)stream.data) % TRG_CACHE_LINE / sizeof(float) : 0;
}

static throng_result cull(const throng_cull_desc *desc, trg_flat_job *job, size_t count,
                          throng_visible *visible, throng_error *error) {
    if (!desc || !visible)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "%s is NULL", desc ? "visible" : "desc");
    if (count > UINT32_MAX)
        return TRG_FAIL(error, THRONG_ERROR_LIMIT, "there are %zu bounds; the limit is %u", count,
                        UINT32_MAX);
    const trg_kernels *kernels = trg_kernels_for(desc->simd);
    if (!kernels)
        return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED, "the instruction set \"%s\" is not available here",
                        throng_simd_name(desc->simd));
    TRG_TRY(plan_levels(job, &desc->lod, error));
    if (count == 0) {
        visible->count = 0;
        return THRONG_OK;
    }
    if (!visible->indices)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "visible->indices is NULL");
    TRG_TRY(plan_streams(job, error));
    plan_runs(job);
    plan_planes(job, desc->frustum);

    const size_t first = TRG_MIN(count_before_cache_line(job), count);
    shared_cull shared = {job, kernels, visible, first, .end = count - (count - first) % TRG_FLAT_GROUP};
    visible->count = 0;
    for (size_t i = 0; i < first; i++)
        cull_one(job, desc, i, visible);
    cull_groups(&shared, desc->threads);
    for (size_t i = shared.end; i < count; i++)
        cull_one(job, desc, i, visible);
    return THRONG_OK;
}

throng_result throng_cull_spheres(const throng_cull_desc *desc, const throng_spheres *spheres,
                                  throng_visible *visible, throng_error *error) {
    if (!spheres)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "spheres is NULL");
    trg_flat_job job = {
        .streams = {spheres->center[0], spheres->center[1], spheres->center[2], spheres->radius},
        .stream_count = TRG_SPHERE_STREAMS};
    return cull(desc, &job, spheres->count, visible, error);
}

throng_result throng_cull_boxes(const throng_cull_desc *desc, const throng_boxes *boxes,
                                throng_visible *visible, throng_error *error) {
    if (!boxes)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "boxes is NULL");
    trg_flat_job job = {
        .streams = {boxes->min[0], boxes->min[1], boxes->min[2], boxes->max[0], boxes->max[1], boxes->max[2]},
        .stream_count = TRG_BOX_STREAMS};
    return cull(desc, &job, boxes->count, visible, error);
}
