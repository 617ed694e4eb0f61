// Culling on the CPU. spheres.glsl repeats the arithmetic here to the bit.
#include <math.h>
#include <string.h>

#include "draw/canvas_shared.h"
#include "scene/cull/cull.h"
#include "scene/store/clusters.h"

extern const throng_shader_stage trg_expand_comp;

static const trg_program expand_program = {"expand", .compute = &trg_expand_comp, .constant_count = 1,
                                           .storage_count = 3, .storage_written = 1 << 2};

enum {
    CLUSTERS_PER_JOB = 256,
    ENTRY_WORDS = TRG_CLUSTER_ENTRIES / 64,
};

typedef struct cull_work {
    trg_culler *culler;
    const trg_page *page;
    const trg_cull_view *view;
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

// `*first_tried` is the plane that last rejected a cluster, which most likely rejects its neighbour too.
static bool all_outside(const trg_cull_view *view, const cluster_box *box, float radius2,
                        uint32_t *first_tried) {
    for (uint32_t i = 0, p = *first_tried; i < view->plane_count; i++, p = p == 5 ? 0 : p + 1) {
        const float *plane = view->constants.planes[p];
        float most[3];
        for (int axis = 0; axis < 3; axis++)
            most[axis] = TRG_MAX(plane[axis] * box->low[axis], plane[axis] * box->high[axis]);
        if (is_outside(((most[0] + most[1]) + most[2]) + plane[3], radius2)) {
            *first_tried = p;
            return true;
        }
    }
    return false;
}

// A bit for each plane that some members may be outside of.
static uint8_t cutting_planes(const trg_cull_view *view, const cluster_box *box, float radius2) {
    uint32_t cutting = 0;
    for (uint32_t p = 0; p < view->plane_count; p++) {
        const float *plane = view->constants.planes[p];
        float least[3];
        for (int axis = 0; axis < 3; axis++)
            least[axis] = TRG_MIN(plane[axis] * box->low[axis], plane[axis] * box->high[axis]);
        cutting |= (uint32_t)is_outside(((least[0] + least[1]) + least[2]) + plane[3], radius2) << p;
    }
    return (uint8_t)cutting;
}

// Searches from the coarse end, where most clusters are.
static uint32_t level_at(const trg_group_plan *plan, const float *thresholds, uint32_t level,
                         const float offset[3], float stretch2) {
    const float reach = plan->flags & TRG_FIXED_DISTANCE ? 1 : dot(offset, offset);
    const float scale = plan->flags & TRG_STRETCHED ? stretch2 : 1;
    while (level > 0 && !(reach >= thresholds[level - 1] * scale))
        level--;
    return level;
}

static trg_cpu_verdict judge(const cull_work *work, uint32_t cluster, const trg_group_plan *plan,
                             uint32_t *first_tried) {
    const trg_block_bounds *bounds = &work->culler->cpu.bounds[cluster];
    cluster_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] = bounds->min[axis] - work->view->constants.origin[axis];
        box.high[axis] = bounds->max[axis] - work->view->constants.origin[axis];
    }
    if (plan->level_count == 0 ||
        all_outside(work->view, &box, bounds->max_stretch2 * plan->radius2, first_tried))
        return (trg_cpu_verdict){0};
    float nearest[3], farthest[3];
    for (int axis = 0; axis < 3; axis++) {
        nearest[axis] = TRG_MAX(TRG_MAX(box.low[axis], -box.high[axis]), 0);
        farthest[axis] = TRG_MAX(-box.low[axis], box.high[axis]);
    }
    const uint32_t last =
        level_at(plan, plan->thresholds, plan->level_count - 1, farthest, bounds->min_stretch2);
    const uint32_t first = level_at(plan, plan->fade_ends, last, nearest, bounds->max_stretch2);
    if (plan->drawn_levels >> first == 0)
        return (trg_cpu_verdict){0};
    const uint8_t cutting = cutting_planes(work->view, &box, bounds->min_stretch2 * plan->radius2);
    return (trg_cpu_verdict){.first_level = (uint8_t)first,
                             .level_count = (uint8_t)(last + 1 - first),
                             .cutting = cutting,
                             .whole = first == last && !cutting};
}

static void classify_members(const cull_work *work, uint32_t cluster) {
    const trg_cpu_verdict *verdict = &work->culler->cpu.verdicts[cluster];
    const trg_cluster *header = &work->page->clusters[cluster];
    const trg_group_plan *plan = &work->culler->plans[header->group];
    float planes[6][4];
    trg_sphere_test test = {.planes = (const float(*)[4])planes,
                            .radius2 = plan->radius2,
                            .thresholds = plan->thresholds + verdict->first_level,
                            .threshold_count = verdict->level_count - 1U,
                            .fixed_distance = plan->flags & TRG_FIXED_DISTANCE,
                            .stretched = plan->flags & TRG_STRETCHED};
    memcpy(test.origin, work->view->constants.origin, sizeof test.origin);
    for (uint64_t bits = verdict->cutting; bits; bits &= bits - 1)
        memcpy(planes[test.plane_count++], work->view->constants.planes[trg_lowest_bit(bits)],
               sizeof planes[0]);
    const trg_sphere_block *spheres = &work->culler->cpu.spheres[cluster];
    trg_block_mask *masks = work->culler->cpu.masks[cluster], fading[TRG_LEVELS];
    trg_sphere_block_classify(spheres, header->count, &test, masks);
    if (test.threshold_count == 0 || !work->culler->fades)
        return;
    // Those that have not left the level before theirs are drawn at that too.
    test.plane_count = 0;
    test.thresholds = plan->fade_ends + verdict->first_level;
    trg_sphere_block_classify(spheres, header->count, &test, fading);
    for (uint32_t n = 0; n < test.threshold_count; n++)
        for (uint32_t word = 0; word < ENTRY_WORDS; word++)
            masks[n].words[word] |= masks[n + 1].words[word] & fading[n].words[word];
}

static uint32_t job_end(const cull_work *work, uint32_t job) {
    return TRG_MIN((job + 1) * CLUSTERS_PER_JOB, work->page->cluster_count);
}

static void classify_job(void *user, uint32_t job) {
    const cull_work *work = user;
    trg_culler *culler = work->culler;
    // A cluster that needs its members tested waits for the next such, while its spheres are fetched.
    uint32_t first_tried = 0, waiting = TRG_NONE;
    for (uint32_t cluster = job * CLUSTERS_PER_JOB; cluster < job_end(work, job); cluster++) {
        const trg_cluster *header = &work->page->clusters[cluster];
        trg_cpu_verdict verdict = {0};
        if (header->count) {
            if (work->page->stale_spheres.count)
                refit(work, cluster, &culler->plans[header->group]);
            verdict = judge(work, cluster, &culler->plans[header->group], &first_tried);
        }
        culler->cpu.verdicts[cluster] = verdict;
        if (verdict.level_count && !verdict.whole) {
            trg_prefetch_range(&culler->cpu.spheres[cluster], sizeof(trg_sphere_block));
            if (waiting != TRG_NONE)
                classify_members(work, waiting);
            waiting = cluster;
        }
    }
    if (waiting != TRG_NONE)
        classify_members(work, waiting);
}

static uint32_t count_mask(const trg_block_mask *mask) {
    return trg_count_bits(mask->words[0]) + trg_count_bits(mask->words[1]) + trg_count_bits(mask->words[2]) +
           trg_count_bits(mask->words[3]);
}

static uint32_t count_visible(const cull_work *work, uint32_t cluster, const trg_group_plan *plan) {
    const trg_cpu_verdict verdict = work->culler->cpu.verdicts[cluster];
    const uint32_t counted = plan->counted_levels >> verdict.first_level;
    if (verdict.whole)
        return counted & 1 ? work->page->clusters[cluster].count : 0;
    trg_block_mask any = {0};
    for (uint32_t n = 0; n < verdict.level_count; n++)
        for (uint32_t word = 0; word < ENTRY_WORDS && counted >> n & 1; word++)
            any.words[word] |= work->culler->cpu.masks[cluster][n].words[word];
    return count_mask(&any);
}

static uint32_t survivors(const cull_work *work, uint32_t cluster, uint32_t nth_level) {
    if (work->culler->cpu.verdicts[cluster].whole)
        return work->page->clusters[cluster].count;
    return count_mask(&work->culler->cpu.masks[cluster][nth_level]);
}

// Of the running sums that the plan lays out, only those where a level starts are kept.
static uint32_t *level_start(const trg_culler *culler, const trg_group_plan *plan, uint32_t level) {
    return &culler->cpu.counts[plan->first_count + level * plan->cluster_count];
}

// Works out where each level starts. Returns how many pairs of a cluster and a level may have survivors.
static uint32_t place_levels(const cull_work *work, uint64_t *visible) {
    trg_culler *culler = work->culler;
    uint32_t total = 0, pairs = 0;
    for (uint32_t i = 0; i < work->page->group_count; i++) {
        const trg_group *group = &work->page->groups[i];
        uint32_t counts[TRG_LEVELS] = {0};
        for (uint32_t rank = 0; rank < group->cluster_count; rank++) {
            const trg_cpu_verdict verdict = culler->cpu.verdicts[group->clusters[rank]];
            for (uint32_t n = 0; n < verdict.level_count; n++)
                counts[verdict.first_level + n] += survivors(work, group->clusters[rank], n);
            pairs += verdict.level_count;
            if (verdict.level_count)
                *visible += count_visible(work, group->clusters[rank], &culler->plans[i]);
        }
        for (uint32_t level = 0; level < culler->plans[i].level_count; level++) {
            *level_start(culler, &culler->plans[i], level) = total;
            total += counts[level];
        }
    }
    culler->cpu.counts[culler->count_count] = total;
    return total ? pairs : 0;
}

static trg_block_mask first_entries(uint32_t count) {
    trg_block_mask mask;
    for (uint32_t word = 0; word < ENTRY_WORDS; word++)
        mask.words[word] = (count / 64 > word ? UINT64_MAX : 0) |
                           (uint64_t)(count / 64 == word) * (((uint64_t)1 << count % 64) - 1);
    return mask;
}

static trg_survivors *list_survivors(const cull_work *work, uint32_t index, trg_survivors *out) {
    const trg_culler *culler = work->culler;
    const trg_group *group = &work->page->groups[index];
    uint32_t next[TRG_LEVELS] = {0};
    for (uint32_t level = 0; level < culler->plans[index].level_count; level++)
        next[level] = *level_start(culler, &culler->plans[index], level);
    for (uint32_t rank = 0; rank < group->cluster_count; rank++) {
        const uint32_t cluster = group->clusters[rank];
        const trg_cpu_verdict verdict = culler->cpu.verdicts[cluster];
        for (uint32_t n = 0; n < verdict.level_count; n++, out++) {
            const trg_block_mask mask = verdict.whole ? first_entries(work->page->clusters[cluster].count)
                                                      : culler->cpu.masks[cluster][n];
            out->first_entry = cluster * TRG_CLUSTER_ENTRIES;
            out->first_visible = next[verdict.first_level + n];
            memcpy(out->mask, &mask, sizeof mask);
            next[verdict.first_level + n] += survivors(work, cluster, n);
        }
    }
    return out;
}

static throng_result expand(throng_context *context, const cull_work *work, trg_page *page, uint32_t pairs) {
    TRG_TRY(trg_culler_reserve_visible(context, work->culler, page));
    TRG_TRY(trg_mirror_flush(context, &page->gpu_entries, page->entries, sizeof *page->entries));
    work->culler->visible = trg_buffer_span(work->culler->gpu.visible);
    trg_bindings bindings = {
        .storage = {{0}, trg_buffer_span(page->gpu_entries.buffer), work->culler->visible}};
    void *memory;
    TRG_TRY(trg_ring_allocate(context, TRG_USE_STORAGE, pairs * sizeof(trg_survivors), &bindings.storage[0],
                              &memory));
    for (uint32_t i = 0; i < page->group_count; i++)
        memory = list_survivors(work, i, memory);
    const uint32_t sizes[4] = {pairs};
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, sizes, sizeof sizes, &bindings.constants[0]));
    return trg_record_dispatch(context, &expand_program, &bindings, pairs);
}

static throng_result write_records(throng_context *context, trg_culler *culler) {
    void *memory;
    TRG_TRY(trg_ring_allocate(context, TRG_USE_STORAGE, culler->request_count * sizeof(trg_draw_record),
                              &culler->records, &memory));
    throng_stats *stats = trg_recording_stats(context);
    for (uint32_t i = 0; i < culler->request_count; i++) {
        const trg_request *request = &culler->requests[i];
        const uint32_t first = culler->cpu.counts[request->first_count];
        const uint32_t count = culler->cpu.counts[request->end_count] - first;
        ((trg_draw_record *)memory)[i] =
            request->quads ? (trg_draw_record){6 * TRG_MIN(count, TRG_QUADS_PER_INSTANCE),
                                               (uint32_t)trg_divide_up(count, TRG_QUADS_PER_INSTANCE)}
                           : (trg_draw_record){request->index_count, count, request->first_index, 0, first};
        stats->triangles += (uint64_t)count * (request->index_count / 3);
    }
    return THRONG_OK;
}

throng_result trg_cull_on_cpu(throng_context *context, trg_culler *culler, const trg_cull_view *view) {
    trg_page *page = culler->page;
    culler->cpu.used = true;
    if (culler->request_count == 0)
        return THRONG_OK;
    if (!TRG_RESERVE(page->heap, culler->cpu.spheres, page->cluster_count) ||
        !TRG_RESERVE(page->heap, culler->cpu.bounds, page->cluster_count) ||
        !TRG_RESERVE(page->heap, culler->cpu.verdicts, page->cluster_count) ||
        !TRG_RESERVE(page->heap, culler->cpu.masks, page->cluster_count) ||
        !TRG_RESERVE(page->heap, culler->cpu.counts, (size_t)culler->count_count + 1))
        return TRG_REPORT(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory to cull %u instances",
                          page->slot_count);
    if (!page->has_spheres)
        trg_dirty_mark_range(&page->stale_spheres, 0, page->cluster_count * TRG_CLUSTER_ENTRIES);
    page->has_spheres = true;
    cull_work work = {culler, page, view};
    const uint32_t jobs = (uint32_t)trg_divide_up(page->cluster_count, CLUSTERS_PER_JOB);
    trg_workers_run(trg_context_workers(context), jobs, classify_job, &work);
    trg_dirty_clear(&page->stale_spheres);

    const uint32_t pairs = place_levels(&work, &trg_recording_stats(context)->visible);
    if (pairs == 0)
        return THRONG_OK;
    TRG_TRY(expand(context, &work, page, pairs));
    return write_records(context, culler);
}
