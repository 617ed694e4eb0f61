// The part of culling that follows groups, not instances.
#include <float.h>
#include <math.h>
#include <string.h>

#include "scene/cull/cull.h"
#include "view/vectors.h"

// In squares of distance: a fade takes an eighth of the distance at which it starts.
static const float FADE_RATIO = 1.27F;

// With nothing known, the early pass draws what has this radius in clip space.
static const float LARGE_RADIUS = 0.05F;

_Static_assert(TRG_LEVELS == THRONG_MAX_LEVELS, "the shaders know every level");
_Static_assert(TRG_CLUSTER_ENTRIES == TRG_BLOCK_SPHERES, "a cluster is one block of spheres");

static void describe_projection(trg_view view, trg_cull_constants *constants) {
    trg_view_set_depth(&view, true);
    const float *m = memcpy(constants->to_clip, view.view_projection, sizeof constants->to_clip);
    // A box along these hugs a sphere's picture more closely than one along the world's axes.
    const trg_vector backward = trg_vector_of(view.backward);
    const trg_vector up = trg_unit(trg_cross(backward, (trg_vector){m[0], m[4], m[8]}));
    const trg_vector axes[] = {trg_cross(up, backward), up, backward};
    for (int axis = 0; axis < 3; axis++)
        for (int row = 0; row < 4; row++)
            constants->axes[axis][row] =
                (float)trg_dot((trg_vector){m[row], m[4 + row], m[8 + row]}, axes[axis]);
}

double trg_pixels_per_unit(const trg_view *view, throng_rect viewport) {
    return fmax((double)view->ndc_per_unit[0] * viewport.width,
                (double)view->ndc_per_unit[1] * viewport.height) /
           2;
}

trg_cull_view trg_cull_view_of(const trg_view *view, throng_rect viewport,
                               const throng_scene_options *options) {
    trg_cull_view cull = {.constants.viewport = {(float)viewport.width, (float)viewport.height,
                                                 view->ndc_per_unit[1] / LARGE_RADIUS},
                          .plane_count = options->cull == THRONG_CULL_OFF ? 0 : 6,
                          .orthographic = view->orthographic,
                          .options = *options,
                          .errors_per_unit = trg_pixels_per_unit(view, viewport) / options->lod_pixels};
    trg_cull_constants *constants = &cull.constants;
    memcpy(constants->origin, view->origin, sizeof view->origin);
    memcpy(constants->planes, view->planes, cull.plane_count * sizeof view->planes[0]);
    // Far from the world's origin, a sphere's centre is rounded more coarsely than its vertices are.
    constants->origin[3] =
        FLT_EPSILON * (fabsf(view->origin[0]) + fabsf(view->origin[1]) + fabsf(view->origin[2]));
    for (int i = 0; i < 6; i++)
        constants->planes[i][3] += constants->origin[3];
    describe_projection(*view, constants);
    return cull;
}

// A level serves once its error, at the sphere's nearest point, looks no larger than allowed.
static double threshold(const trg_model *model, float error, const trg_cull_view *view) {
    const double distance = error * view->errors_per_unit + (view->orthographic ? 0 : model->radius);
    return distance * distance;
}

// Returns how many levels are meshes. An impostor takes the place of those that are no better.
static uint32_t choose_levels(const trg_model *model, const trg_cull_view *view, trg_group_plan *plan) {
    uint32_t meshes = view->options.lod_off ? 1 : model->info.level_count;
    if (model->impostor_error > 0 && !view->options.lod_off && !view->options.impostors_off) {
        while (meshes == TRG_LEVELS ||
               (meshes > 1 && model->info.levels[meshes - 1].error >= model->impostor_error))
            meshes--;
        plan->impostor_level = meshes;
    }
    plan->level_count = meshes + (plan->impostor_level > 0);
    const uint32_t used = (1U << meshes) - 1, blended = model->part_levels[1] & used;
    const uint32_t opaque = (model->part_levels[0] & used) | (uint32_t)(plan->impostor_level > 0) << meshes;
    plan->drawn_levels =
        (view->parts & THRONG_PART_OPAQUE ? opaque : 0) | (view->parts & THRONG_PART_BLENDED ? blended : 0);
    if (!view->aside)
        plan->counted_levels = view->parts == THRONG_PART_OPAQUE ? opaque : blended & ~opaque;
    return meshes;
}

static void plan_thresholds(const trg_model *model, const trg_cull_view *view, trg_group_plan *plan) {
    const double ratio = view->options.fades_off ? 1 : FADE_RATIO;
    double earliest = 0;
    for (uint32_t level = 1; level < plan->level_count; level++) {
        const double distance = model->info.levels[level].distance;
        const float error =
            level == plan->impostor_level ? model->impostor_error : model->info.levels[level].error;
        // A level chosen by error has faded in where it is good enough, but waits for the fade before it. One
        // chosen by distance starts there, and cuts that fade short.
        const double start =
            model->by_distance ? distance * distance : fmax(threshold(model, error, view) / ratio, earliest);
        earliest = start * ratio;
        plan->thresholds[level - 1] = (float)fmin(start, FLT_MAX);
        plan->fade_ends[level - 1] = (float)fmin(earliest, FLT_MAX);
        if (level > 1)
            plan->fade_ends[level - 2] = fminf(plan->fade_ends[level - 2], plan->thresholds[level - 1]);
    }
}

static trg_request request_level(const trg_group_plan *plan, uint32_t level, uint32_t levels) {
    return (trg_request){.first_count = plan->first_count + TRG_MIN(level, levels) * plan->cluster_count,
                         .end_count = plan->first_count + TRG_MIN(level + 1, levels) * plan->cluster_count};
}

// Returns how many requests there are.
static uint32_t plan_model(const trg_model *model, const trg_cull_view *view, trg_group_plan *plan,
                           trg_request *requests) {
    memcpy(plan->centre, model->centre, sizeof plan->centre);
    const float radius = model->radius + (model->shading ? model->shading->margin : 0);
    plan->radius2 = radius * radius;
    if (!(model->scene_parts & view->parts) || (view->parts == THRONG_PART_ALL && model->casts_nothing))
        return 0;
    if (!model->by_distance)
        plan->flags |= TRG_STRETCHED | (view->orthographic ? TRG_FIXED_DISTANCE : 0);
    const uint32_t meshes = choose_levels(model, view, plan);
    plan_thresholds(model, view, plan);
    const trg_box *box = &model->boxes[meshes - 1];
    for (int axis = 0; axis < 3; axis++) {
        plan->box_centre[axis] = (box->min[axis] + box->max[axis]) / 2;
        plan->box_extent[axis] = (box->max[axis] - box->min[axis]) / 2 + (radius - model->radius) +
                                 1e-5F * (radius + fabsf(plan->box_centre[axis]));
    }
    for (const trg_part *part = model->parts; part < model->parts + model->info.material_count; part++) {
        const uint32_t levels = trg_scene_part_of(part->alpha_mode) & view->parts ? meshes : 0;
        for (uint32_t i = part->first_range; i < part->first_range + part->range_count; i++) {
            requests[i] = request_level(plan, model->ranges[i].level, levels);
            requests[i].index_count = model->ranges[i].index_count;
            requests[i].first_index = model->ranges[i].first_index;
        }
    }
    if (!plan->impostor_level)
        return model->range_count;
    // The first says where the impostors are listed, and the second draws them.
    trg_request *pair = requests + model->range_count;
    pair[0] = pair[1] = request_level(plan, meshes, view->parts & THRONG_PART_OPAQUE ? plan->level_count : 0);
    pair[0].index_count = 6;
    pair[1].quads = 1;
    return model->range_count + 2;
}

throng_result trg_cull_plan(trg_culler *culler, const trg_library *library, const trg_cull_view *view) {
    const trg_page *page = culler->page;
    culler->cpu.used = culler->fades = false;
    culler->count_count = culler->request_count = 0;
    culler->visible = culler->records = (trg_span){0};
    if (!TRG_RESERVE(page->heap, culler->plans, page->group_count))
        return TRG_REPORT(library->context, THRONG_ERROR_OUT_OF_MEMORY,
                          "no memory to plan the scene's draws");
    for (uint32_t i = 0; i < page->group_count; i++) {
        trg_group_plan *plan = &culler->plans[i];
        *plan = (trg_group_plan){.first_count = culler->count_count,
                                 .cluster_count = page->groups[i].cluster_count,
                                 .first_record = culler->request_count,
                                 .late_level = TRG_LEVELS};
        if (plan->cluster_count == 0)
            continue;
        const trg_model *model = trg_library_model(library, page->groups[i].model);
        if (!TRG_RESERVE(page->heap, culler->requests,
                         (size_t)culler->request_count + model->range_count + 2))
            return TRG_REPORT(library->context, THRONG_ERROR_OUT_OF_MEMORY,
                              "no memory for the scene's draws");
        plan->flags = (page->fed ? TRG_FED : 0) | (page->groups[i].mirrored ? TRG_MIRRORED : 0);
        culler->request_count += plan_model(model, view, plan, culler->requests + culler->request_count);
        culler->count_count += plan->level_count * plan->cluster_count;
        culler->fades |= plan->level_count > 1 && !view->options.fades_off;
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
                              page->slot_capacity * sizeof(uint32_t) * (1U + culler->fades), TRG_DISCARD);
}

void trg_culler_free(trg_culler *culler, throng_context *context) {
    void *const arrays[] = {culler->plans,        culler->requests,  culler->cpu.spheres, culler->cpu.bounds,
                            culler->cpu.verdicts, culler->cpu.masks, culler->cpu.counts};
    for (size_t i = 0; i < TRG_COUNT(arrays); i++)
        trg_free(trg_context_heap(context, THRONG_MEMORY_INSTANCES), arrays[i]);
    trg_buffer *const buffers[] = {culler->gpu.plans, culler->gpu.verdicts, culler->gpu.counts,
                                   culler->gpu.sums,  culler->gpu.visible,  culler->gpu.records};
    for (size_t i = 0; i < TRG_COUNT(buffers); i++)
        trg_buffer_release(context, buffers[i]);
}
