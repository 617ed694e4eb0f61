#include "scene/raster/choice.h"

#include <math.h>

#include "view/vectors.h"

enum {
    MOST_TURNS = 48, // in a page; each takes three dispatches that wait for one another
};

// An edge's length, at the nearest that its level is drawn.
static const float MOST_PIXELS = 256, MOST_MEAN_PIXELS = 48;
// With these, a shape that reaches behind the eye is out of view, and none needs clipping.
static const float MOST_RADIANS = 0.5F, MOST_TANGENT = 1.8F;

// The group's model, unless it needs the stages of a draw.
static const trg_model *plain_model(const throng_scene *scene, const trg_page *page, uint32_t group) {
    if (page->groups[group].cluster_count == 0)
        return NULL;
    const trg_model *model = trg_library_model(scene->library, page->groups[group].model);
    return model->shading || model->by_distance ? NULL : model;
}

// There is so much of it that the dispatches pay for themselves.
static bool is_heavy(const throng_scene *scene, const trg_page *page, uint32_t group,
                     const trg_model *model) {
    const uint64_t triangles = model->info.levels[0].triangles;
    return triangles >= scene->least_for_raster.each &&
           trg_group_size(page, group) * triangles / model->info.material_count >=
               scene->least_for_raster.in_all;
}

static bool suits_triangles(const throng_scene *scene, const trg_page *page, uint32_t group) {
    const trg_model *model = plain_model(scene, page, group);
    return model && !model->skin && is_heavy(scene, page, group, model) &&
           TRG_MAX(model->geometry.vertices.size, model->geometry.indices.size) <=
               trg_context_max_storage_bytes(scene->context);
}

static bool suits_cards(const throng_scene *scene, const trg_page *page, uint32_t group) {
    const trg_model *model = plain_model(scene, page, group);
    return model && model->impostor_error > 0 &&
           (is_heavy(scene, page, group, model) ||
            trg_group_size(page, group) >= scene->least_for_raster.cards);
}

// Of the angle between the line of sight and the view's farthest corner.
static double widest_tangent(const trg_view *view) {
    const float *m = view->view_projection;
    const trg_vector ahead = {m[3], m[7], m[11]};
    double sides[2];
    for (int axis = 0; axis < 2; axis++) {
        const double shift = trg_dot((trg_vector){m[axis], m[4 + axis], m[8 + axis]}, ahead);
        sides[axis] = (1 + fabs(shift) / trg_dot(ahead, ahead)) / view->ndc_per_unit[axis];
    }
    return hypot(sides[0], sides[1]);
}

static uint32_t count_turns(const throng_scene *scene, const trg_page *page) {
    uint32_t turns = 0;
    for (uint32_t group = 0; group < page->group_count; group++) {
        turns += suits_cards(scene, page, group);
        if (suits_triangles(scene, page, group))
            turns += trg_library_model(scene->library, page->groups[group].model)->info.material_count;
    }
    return turns;
}

// Where depth does not decide what is in front, the order of drawing does.
static bool suits_target(const trg_target_info *target) {
    return target->samples <= 1 && target->color_count > 0 && target->depth_range[0] < target->depth_range[1];
}

float trg_raster_scale(const throng_scene *scene, const trg_view *view, const trg_lighting *lighting) {
    if (scene->options.compute_raster_off || scene->frozen || !suits_target(&lighting->target) ||
        (!view->orthographic && widest_tangent(view) > MOST_TANGENT))
        return 0;
    uint32_t turns = 0;
    for (uint32_t i = 0; i < scene->drawn_count; i++) {
        const uint32_t in_page = count_turns(scene, scene->drawn[i]->page);
        if (in_page > MOST_TURNS)
            return 0;
        turns += in_page;
    }
    if (turns == 0 ||
        trg_raster_layer_bytes(&lighting->target, turns) > trg_context_max_storage_bytes(scene->context))
        return 0;
    return (float)trg_pixels_per_unit(view, lighting->target.viewport);
}

static bool looks_small(const trg_lighting *lighting, const trg_group_plan *plan, const trg_range *range) {
    if (range->level == 0)
        return false;
    const bool perspective = !(plan->flags & TRG_FIXED_DISTANCE);
    const float nearest =
        sqrtf(plan->thresholds[range->level - 1]) - (perspective ? sqrtf(plan->radius2) : 0);
    return range->longest_edge * lighting->raster_scale <= MOST_PIXELS * nearest &&
           range->mean_edge * lighting->raster_scale <= MOST_MEAN_PIXELS * nearest &&
           (!perspective || range->longest_edge <= MOST_RADIANS * nearest);
}

uint32_t trg_raster_split(const throng_scene *scene, const trg_lighting *lighting, const trg_culler *culler,
                          uint32_t group, const trg_part *part) {
    uint32_t split = part->range_count;
    if (lighting->raster_scale == 0 || part->alpha_mode == THRONG_ALPHA_BLEND ||
        !suits_triangles(scene, culler->page, group))
        return split;
    const trg_model *model = trg_library_model(scene->library, culler->page->groups[group].model);
    const trg_group_plan *plan = &culler->plans[group];
    const uint32_t meshes = plan->impostor_level ? plan->impostor_level : plan->level_count;
    for (uint32_t i = part->range_count; i-- > 0;) {
        const trg_range *range = &model->ranges[part->first_range + i];
        if (range->level >= meshes)
            continue;
        if (!looks_small(lighting, plan, range))
            break;
        split = i;
    }
    return split;
}

bool trg_raster_takes_cards(const throng_scene *scene, const trg_lighting *lighting, const trg_culler *culler,
                            uint32_t group) {
    const trg_group_plan *plan = &culler->plans[group];
    if (lighting->raster_scale == 0 || !plan->impostor_level || !suits_cards(scene, culler->page, group))
        return false;
    const trg_model *model = trg_library_model(scene->library, culler->page->groups[group].model);
    return looks_small(lighting, plan,
                       &(trg_range){plan->impostor_level, .longest_edge = model->impostor.longest_edge});
}

bool trg_raster_can_wait(const throng_scene *scene, const trg_lighting *lighting) {
    if (lighting->raster_scale == 0)
        return false;
    uint64_t left = 0;
    for (uint32_t i = 0; i < scene->drawn_count; i++) {
        const trg_page *page = scene->drawn[i]->page;
        for (uint32_t group = 0; group < page->group_count; group++)
            if (page->groups[group].cluster_count && !suits_triangles(scene, page, group))
                left +=
                    trg_group_size(page, group) *
                    trg_library_model(scene->library, page->groups[group].model)->info.levels[0].triangles;
    }
    return left <= scene->least_for_occlusion;
}

void trg_raster_postpone(const throng_scene *scene, const trg_lighting *lighting, trg_culler *culler) {
    for (uint32_t group = 0; group < culler->page->group_count; group++) {
        trg_group_plan *plan = &culler->plans[group];
        if (!plan->level_count)
            continue;
        if (trg_raster_takes_cards(scene, lighting, culler, group))
            plan->late_level = plan->impostor_level;
        const trg_model *model = trg_library_model(scene->library, culler->page->groups[group].model);
        for (const trg_part *part = model->parts; part < model->parts + model->info.material_count; part++) {
            const uint32_t split = trg_raster_split(scene, lighting, culler, group, part);
            if (split < part->range_count)
                plan->late_level = TRG_MIN(plan->late_level, model->ranges[part->first_range + split].level);
        }
    }
}
