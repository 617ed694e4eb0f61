// Culling on the CPU. spheres.glsl repeats the arithmetic here to the bit.
#include <math.h>
#include <string.h>

#include "scene/cull/cull.h"
#include "scene/store/clusters.h"

enum {
    CLUSTERS_PER_JOB = 256,
    ENTRY_WORDS = TRG_CLUSTER_ENTRIES / 64,
};

typedef struct cull_work {
    trg_culler *culler;
    const trg_page *page;
    const trg_cull_view *view;
    uint32_t *visible;
} cull_work;

static float dot(const float a[3], const float b[3]) {
    return (a[0] * b[0] + a[1] * b[1]) + a[2] * b[2];
}

static float column_product(const trg_affine *m, int a, int b) {
    return fabsf((m->rows[0][a] * m->rows[0][b] + m->rows[1][a] * m->rows[1][b]) +
                 m->rows[2][a] * m->rows[2][b]);
}

// Gershgorin's bound on the largest eigenvalue of M'M: exact without shear, and never too small.
static float stretch2_of(const trg_affine *m) {
    const float xy = column_product(m, 0, 1), xz = column_product(m, 0, 2), yz = column_product(m, 1, 2);
    const float x = column_product(m, 0, 0) + (xy + xz), y = column_product(m, 1, 1) + (xy + yz);
    const float z = column_product(m, 2, 2) + (xz + yz);
    return TRG_MAX(TRG_MAX(x, y), z);
}

static void refit(const cull_work *work, uint32_t cluster, const trg_group_plan *plan) {
    const uint64_t *stale = work->page->stale_spheres.bits + (size_t)cluster * ENTRY_WORDS;
    if (!(stale[0] | stale[1] | stale[2] | stale[3]))
        return;
    const uint32_t count = work->page->clusters[cluster].count;
    trg_sphere_block *block = &work->culler->cpu.spheres[cluster];
    for (uint32_t word = 0; word < ENTRY_WORDS; word++) {
        for (uint64_t bits = stale[word]; bits; bits &= bits - 1) {
            const uint32_t i = word * 64 + trg_lowest_bit(bits);
            if (i >= count)
                break;
            const trg_affine *m = &work->page->transforms[trg_cluster_entries(work->page, cluster)[i]];
            block->x[i] = dot(m->rows[0], plan->centre) + m->rows[0][3];
            block->y[i] = dot(m->rows[1], plan->centre) + m->rows[1][3];
            block->z[i] = dot(m->rows[2], plan->centre) + m->rows[2][3];
            block->stretch2[i] = stretch2_of(m);
        }
    }
    work->culler->cpu.bounds[cluster] = trg_sphere_block_bounds(block, count);
}

// A cluster's box, seen from the view's origin. Rounding never reorders values, so an instance's arithmetic
// at the box's corners bounds every member's exactly, with no margin.
typedef struct cluster_box {
    float low[3], high[3];
} cluster_box;

static bool is_outside(float distance, float radius2) {
    return distance < 0 && distance * distance > radius2;
}

// False when all are outside. Otherwise lists the planes that some may be outside of.
static bool find_cutting_planes(const trg_cull_view *view, const cluster_box *box, float least_radius2,
                                float most_radius2, float cutting[6][4], uint32_t *count) {
    for (uint32_t p = 0; p < view->plane_count; p++) {
        const float *plane = view->planes[p];
        float least[3], most[3];
        for (int axis = 0; axis < 3; axis++) {
            const float a = plane[axis] * box->low[axis], b = plane[axis] * box->high[axis];
            least[axis] = TRG_MIN(a, b);
            most[axis] = TRG_MAX(a, b);
        }
        if (is_outside(((most[0] + most[1]) + most[2]) + plane[3], most_radius2))
            return false;
        if (is_outside(((least[0] + least[1]) + least[2]) + plane[3], least_radius2))
            memcpy(cutting[(*count)++], plane, sizeof cutting[0]);
    }
    return true;
}

static uint32_t level_at(const trg_group_plan *plan, uint32_t level, const float offset[3], float stretch2) {
    const float reach = plan->flags & TRG_FIXED_DISTANCE ? 1 : dot(offset, offset);
    const float scale = plan->flags & TRG_STRETCHED ? stretch2 : 1;
    while (level + 1 < plan->level_count && reach >= plan->thresholds[level] * scale)
        level++;
    return level;
}

static trg_cpu_verdict judge(const cull_work *work, uint32_t cluster, const trg_group_plan *plan) {
    const trg_block_bounds *bounds = &work->culler->cpu.bounds[cluster];
    cluster_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] = bounds->min[axis] - work->view->origin[axis];
        box.high[axis] = bounds->max[axis] - work->view->origin[axis];
    }
    float cutting[6][4];
    uint32_t plane_count = 0;
    if (!find_cutting_planes(work->view, &box, bounds->min_stretch2 * plan->radius2,
                             bounds->max_stretch2 * plan->radius2, cutting, &plane_count))
        return (trg_cpu_verdict){0};

    float nearest[3], farthest[3];
    for (int axis = 0; axis < 3; axis++) {
        nearest[axis] = TRG_MAX(TRG_MAX(box.low[axis], -box.high[axis]), 0);
        farthest[axis] = TRG_MAX(-box.low[axis], box.high[axis]);
    }
    const uint32_t first = level_at(plan, 0, nearest, bounds->max_stretch2);
    const uint32_t last = level_at(plan, first, farthest, bounds->min_stretch2);
    const trg_cpu_verdict verdict = {(uint8_t)first, (uint8_t)(last + 1), first == last && plane_count == 0};
    if (!verdict.whole) {
        const float *origin = work->view->origin;
        const trg_sphere_test test = {.origin = {origin[0], origin[1], origin[2]},
                                      .planes = (const float(*)[4])cutting,
                                      .plane_count = plane_count,
                                      .radius2 = plan->radius2,
                                      .thresholds = plan->thresholds + first,
                                      .threshold_count = last - first,
                                      .fixed_distance = plan->flags & TRG_FIXED_DISTANCE,
                                      .stretched = plan->flags & TRG_STRETCHED};
        trg_sphere_block_classify(&work->culler->cpu.spheres[cluster], work->page->clusters[cluster].count,
                                  &test, work->culler->cpu.masks[cluster]);
    }
    return verdict;
}

static uint32_t *count_of(const cull_work *work, const trg_cluster *header, uint32_t level) {
    const trg_group_plan *plan = &work->culler->plans[header->group];
    return &work->culler->cpu.counts[plan->first_count + level * plan->cluster_count + header->rank];
}

static uint32_t job_end(const cull_work *work, uint32_t job) {
    return TRG_MIN((job + 1) * CLUSTERS_PER_JOB, work->page->cluster_count);
}

static void classify_job(void *user, uint32_t job) {
    const cull_work *work = user;
    for (uint32_t cluster = job * CLUSTERS_PER_JOB; cluster < job_end(work, job); cluster++) {
        const trg_cluster *header = &work->page->clusters[cluster];
        trg_cpu_verdict verdict = {0};
        if (header->count) {
            if (work->page->stale_spheres.count)
                refit(work, cluster, &work->culler->plans[header->group]);
            verdict = judge(work, cluster, &work->culler->plans[header->group]);
        }
        work->culler->cpu.verdicts[cluster] = verdict;
        for (uint32_t level = verdict.first_level; level < verdict.end_level; level++) {
            const uint64_t *words = work->culler->cpu.masks[cluster][level - verdict.first_level].words;
            *count_of(work, header, level) = verdict.whole
                                                 ? header->count
                                                 : trg_count_bits(words[0]) + trg_count_bits(words[1]) +
                                                       trg_count_bits(words[2]) + trg_count_bits(words[3]);
        }
    }
}

static void gather_job(void *user, uint32_t job) {
    const cull_work *work = user;
    for (uint32_t cluster = job * CLUSTERS_PER_JOB; cluster < job_end(work, job); cluster++) {
        const trg_cpu_verdict verdict = work->culler->cpu.verdicts[cluster];
        const trg_cluster *header = &work->page->clusters[cluster];
        const uint32_t *entries = trg_cluster_entries(work->page, cluster);
        for (uint32_t level = verdict.first_level; level < verdict.end_level; level++) {
            uint32_t *out = work->visible + *count_of(work, header, level);
            if (verdict.whole)
                memcpy(out, entries, header->count * sizeof *out);
            else
                trg_block_compress(entries, &work->culler->cpu.masks[cluster][level - verdict.first_level],
                                   out);
        }
    }
}

// Leaves the total after the last count.
static uint32_t sum_counts(uint32_t *counts, uint32_t count) {
    uint32_t sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t before = sum;
        sum += counts[i];
        counts[i] = before;
    }
    return counts[count] = sum;
}

static throng_result write_records(throng_context *context, trg_culler *culler) {
    void *memory;
    TRG_TRY(trg_ring_allocate(context, TRG_USE_INDIRECT, culler->request_count * sizeof(trg_draw_record),
                              &culler->records, &memory));
    throng_stats *stats = trg_recording_stats(context);
    for (uint32_t i = 0; i < culler->request_count; i++) {
        const trg_request *request = &culler->requests[i];
        const uint32_t first = culler->cpu.counts[request->first_count];
        const uint32_t count = culler->cpu.counts[request->end_count] - first;
        ((trg_draw_record *)memory)[i] =
            (trg_draw_record){request->index_count, count, request->first_index, 0, first};
        stats->visible += request->leads_level ? count : 0;
        stats->triangles += (uint64_t)count * (request->index_count / 3);
    }
    return THRONG_OK;
}

throng_result trg_cull_on_cpu(throng_context *context, trg_culler *culler, trg_page *page,
                              const trg_cull_view *view) {
    if (culler->request_count == 0)
        return THRONG_OK;
    if (!TRG_RESERVE(page->heap, culler->cpu.spheres, page->cluster_count) ||
        !TRG_RESERVE(page->heap, culler->cpu.bounds, page->cluster_count) ||
        !TRG_RESERVE(page->heap, culler->cpu.verdicts, page->cluster_count) ||
        !TRG_RESERVE(page->heap, culler->cpu.masks, page->cluster_count) ||
        !TRG_RESERVE(page->heap, culler->cpu.counts, (size_t)culler->count_count + 1))
        return TRG_REPORT(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory to cull %u instances",
                          page->slot_count);
    cull_work work = {culler, page, view, NULL};
    const uint32_t jobs = (uint32_t)trg_divide_up(page->cluster_count, CLUSTERS_PER_JOB);
    memset(culler->cpu.counts, 0, culler->count_count * sizeof(uint32_t));
    trg_workers_run(trg_context_workers(context), jobs, classify_job, &work);
    trg_dirty_clear(&page->stale_spheres);

    const uint32_t visible = sum_counts(culler->cpu.counts, culler->count_count);
    if (visible == 0)
        return THRONG_OK;
    void *memory;
    TRG_TRY(
        trg_ring_allocate(context, TRG_USE_VERTEX, visible * sizeof(uint32_t), &culler->visible, &memory));
    work.visible = memory;
    trg_workers_run(trg_context_workers(context), jobs, gather_job, &work);
    return write_records(context, culler);
}
