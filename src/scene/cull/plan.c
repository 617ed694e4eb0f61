// The part of culling that follows groups, not instances.
#include <float.h>
#include <math.h>
#include <string.h>

#include "scene/cull/cull.h"

_Static_assert(TRG_LEVELS == THRONG_MAX_LEVELS, "the shaders know every level");
_Static_assert(TRG_CLUSTER_ENTRIES == TRG_BLOCK_SPHERES, "a cluster is one block of spheres");

trg_cull_view trg_cull_view_of(const trg_view *view, throng_rect viewport,
                               const throng_scene_options *options) {
    const double pixels_per_unit = fmax((double)view->ndc_per_unit[0] * viewport.width,
                                        (double)view->ndc_per_unit[1] * viewport.height) /
                                   2;
    trg_cull_view cull = {.plane_count = options->cull == THRONG_CULL_OFF ? 0 : 6,
                          .orthographic = view->orthographic,
                          .lod_off = options->lod_off,
                          .errors_per_unit = pixels_per_unit / options->lod_pixels};
    memcpy(cull.origin, view->origin, sizeof cull.origin);
    memcpy(cull.planes, view->planes, cull.plane_count * sizeof cull.planes[0]);
    // Far from the world's origin, a sphere's centre is rounded more coarsely than its vertices are.
    const float rounding =
        FLT_EPSILON * (fabsf(view->origin[0]) + fabsf(view->origin[1]) + fabsf(view->origin[2]));
    for (int i = 0; i < 6; i++)
        cull.planes[i][3] += rounding;
    return cull;
}

// A level serves once its error, at the sphere's nearest point, looks no larger than allowed.
static float threshold(const trg_model *model, uint32_t level, const trg_cull_view *view) {
    const double error = model->info.levels[level].error * view->errors_per_unit;
    const double distance = model->by_distance   ? model->info.levels[level].distance
                            : view->orthographic ? error
                                                 : error + model->radius;
    return (float)fmin(distance * distance, FLT_MAX);
}

static void plan_levels(const trg_model *model, const trg_cull_view *view, trg_group_plan *plan) {
    memcpy(plan->centre, model->centre, sizeof plan->centre);
    const float radius = model->radius + (model->shading ? model->shading->margin : 0);
    plan->radius2 = radius * radius;
    if (model->scene_parts & view->parts)
        plan->level_count = view->lod_off ? 1 : model->info.level_count;
    if (!model->by_distance)
        plan->flags = TRG_STRETCHED | (view->orthographic ? TRG_FIXED_DISTANCE : 0);
    for (uint32_t level = 1; level < plan->level_count; level++)
        plan->thresholds[level - 1] = threshold(model, level, view);
}

static void plan_requests(const trg_model *model, const trg_part *part, const trg_group_plan *plan,
                          const trg_cull_view *view, trg_request *requests) {
    const uint32_t levels = trg_scene_part_of(part->alpha_mode) & view->parts ? plan->level_count : 0;
    for (uint32_t i = part->first_range; i < part->first_range + part->range_count; i++) {
        const trg_range *range = &model->ranges[i];
        const uint32_t first = TRG_MIN(range->level, levels), end = TRG_MIN(range->level + 1, levels);
        requests[i] = (trg_request){range->index_count, range->first_index,
                                    plan->first_count + first * plan->cluster_count,
                                    plan->first_count + end * plan->cluster_count, range->leads_level};
    }
}

throng_result trg_cull_plan(trg_culler *culler, const trg_library *library, const trg_cull_view *view) {
    const trg_page *page = culler->page;
    culler->cpu.used = false;
    culler->count_count = culler->request_count = 0;
    culler->visible = culler->records = (trg_span){0};
    if (!TRG_RESERVE(page->heap, culler->plans, page->group_count))
        return TRG_REPORT(library->context, THRONG_ERROR_OUT_OF_MEMORY,
                          "no memory to plan the scene's draws");
    for (uint32_t i = 0; i < page->group_count; i++) {
        trg_group_plan *plan = &culler->plans[i];
        *plan = (trg_group_plan){.first_count = culler->count_count,
                                 .cluster_count = page->groups[i].cluster_count,
                                 .first_record = culler->request_count};
        if (plan->cluster_count == 0)
            continue;
        const trg_model *model = trg_library_model(library, page->groups[i].model);
        if (!TRG_RESERVE(page->heap, culler->requests, (size_t)culler->request_count + model->range_count))
            return TRG_REPORT(library->context, THRONG_ERROR_OUT_OF_MEMORY,
                              "no memory for the scene's draws");
        plan_levels(model, view, plan);
        plan->flags |= (page->fed ? TRG_FED : 0) | (page->groups[i].mirrored ? TRG_MIRRORED : 0);
        if (plan->level_count == 0)
            continue;
        for (uint32_t k = 0; k < model->info.material_count; k++)
            plan_requests(model, &model->parts[k], plan, view, culler->requests + culler->request_count);
        culler->count_count += plan->level_count * plan->cluster_count;
        culler->request_count += model->range_count;
    }
    return THRONG_OK;
}

bool trg_records_may_draw(const trg_culler *culler, uint32_t first, uint32_t count) {
    if (!culler->cpu.used)
        return true;
    for (const trg_request *request = culler->requests + first; count > 0; count--, request++)
        if (culler->cpu.counts[request->end_count] != culler->cpu.counts[request->first_count])
            return true;
    return false;
}

throng_result trg_culler_reserve_visible(throng_context *context, trg_culler *culler, const trg_page *page) {
    return trg_buffer_reserve(context, &culler->gpu.visible, TRG_USE_STORAGE | TRG_USE_VERTEX,
                              page->slot_capacity * sizeof(uint32_t), TRG_DISCARD);
}

void trg_culler_free(trg_culler *culler, throng_context *context) {
    void *const arrays[] = {culler->plans,        culler->requests,  culler->cpu.spheres, culler->cpu.bounds,
                            culler->cpu.verdicts, culler->cpu.masks, culler->cpu.counts};
    for (size_t i = 0; i < TRG_COUNT(arrays); i++)
        trg_free(trg_context_heap(context, THRONG_MEMORY_INSTANCES), arrays[i]);
    trg_buffer *const buffers[] = {culler->gpu.plans,  culler->gpu.bounds, culler->gpu.verdicts,
                                   culler->gpu.counts, culler->gpu.sums,   culler->gpu.visible,
                                   culler->gpu.records};
    for (size_t i = 0; i < TRG_COUNT(buffers); i++)
        trg_buffer_release(context, buffers[i]);
}
