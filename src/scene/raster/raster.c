#include "scene/raster/raster.h"

#include <math.h>
#include <string.h>

#include "gpu/shading_shared.h"
#include "scene/raster/raster_shared.h"
#include "scene/shade/programs.h"
#include "view/vectors.h"

enum {
    MOST_PARTS = 48, // each takes three dispatches that wait for one another
    MOST_WORKGROUPS = 8192,
};

// An edge's length, at the nearest that its level is drawn.
static const float MOST_PIXELS = 256, MOST_MEAN_PIXELS = 48;
// With these, a triangle that reaches behind the eye is out of view, and none needs clipping.
static const float MOST_RADIANS = 0.5F, MOST_TANGENT = 1.8F;

_Static_assert(sizeof(trg_vertex) == TRG_RASTER_VERTEX_WORDS * sizeof(uint32_t), "the shaders know a vertex");

extern const throng_shader_stage trg_cover_comp, trg_cover_masked_comp, trg_light_comp,
    trg_light_shadowed_comp, trg_merge_vert, trg_merge_frag;

#define COMPUTE(stage, textures)                                                                             \
    {                                                                                                        \
        .name = #stage, .compute = &(stage), .constant_count = 4, .storage_count = 7,                        \
        .texture_count = (textures), .storage_written = 1 << 2                                               \
    }

static const trg_program cover_programs[] = {COMPUTE(trg_cover_comp, 0), COMPUTE(trg_cover_masked_comp, 1)};
static const trg_program light_programs[] = {COMPUTE(trg_light_comp, TRG_MAP_COUNT),
                                             COMPUTE(trg_light_shadowed_comp, TRG_CUSTOM_TEXTURES)};
static const trg_program merge_program = {"merge", &trg_merge_vert, &trg_merge_frag, .constant_count = 1,
                                          .storage_count = 1};

static trg_layer_constants lay_out(throng_rect viewport) {
    const uint32_t pixels = viewport.width * viewport.height;
    const uint32_t row = (uint32_t)trg_divide_up(viewport.width, TRG_RASTER_TILE);
    const uint32_t tiles = row * (uint32_t)trg_divide_up(viewport.height, TRG_RASTER_TILE);
    return (trg_layer_constants){{viewport.x, viewport.y, viewport.width, viewport.height},
                                 {pixels, 2 * pixels, 2 * pixels + tiles, row}};
}

static uint64_t layer_bytes(const trg_layer_constants *layer) {
    return ((uint64_t)layer->places[2] + layer->places[0]) * sizeof(uint32_t);
}

// The group's model, if there is so much of it that the dispatches pay for themselves.
static const trg_model *heavy_model(const throng_scene *scene, const trg_page *page, uint32_t group) {
    if (page->groups[group].cluster_count == 0)
        return NULL;
    const trg_model *model = trg_library_model(scene->library, page->groups[group].model);
    const uint64_t count = page->fed ? page->slot_capacity / 2 : page->groups[group].count;
    const uint64_t triangles = model->info.levels[0].triangles;
    const bool suits = !model->shading && !model->skin && !model->by_distance &&
                       TRG_MAX(model->geometry.vertices.size, model->geometry.indices.size) <=
                           trg_context_max_storage_bytes(scene->context);
    return suits && triangles >= scene->least_for_raster.each &&
                   count * triangles >= scene->least_for_raster.in_all
               ? model
               : NULL;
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

float trg_raster_scale(const throng_scene *scene, const trg_view *view, const trg_lighting *lighting) {
    const throng_rect viewport = lighting->target.viewport;
    const trg_layer_constants layer = lay_out(viewport);
    if (lighting->target.hosted || lighting->target.samples > 1 || lighting->output != TRG_OUTPUT_COLOR ||
        scene->frozen || layer_bytes(&layer) > trg_context_max_storage_bytes(scene->context) ||
        (!view->orthographic && widest_tangent(view) > MOST_TANGENT))
        return 0;
    uint64_t parts = 0;
    for (uint32_t i = 0; i < scene->drawn_count; i++) {
        for (uint32_t group = 0; group < scene->drawn[i]->page->group_count; group++) {
            const trg_model *model = heavy_model(scene, scene->drawn[i]->page, group);
            parts += model ? model->info.material_count : 0;
        }
    }
    if (parts == 0 || parts > MOST_PARTS)
        return 0;
    return fmaxf(view->ndc_per_unit[0] * (float)viewport.width,
                 view->ndc_per_unit[1] * (float)viewport.height) /
           2;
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
    const trg_model *model = lighting->raster_scale > 0 && part->alpha_mode != THRONG_ALPHA_BLEND
                                 ? heavy_model(scene, culler->page, group)
                                 : NULL;
    const trg_group_plan *plan = &culler->plans[group];
    const uint32_t meshes = plan->impostor_level ? plan->impostor_level : plan->level_count;
    uint32_t split = part->range_count;
    for (uint32_t i = part->range_count; model && i-- > 0;) {
        const trg_range *range = &model->ranges[part->first_range + i];
        if (range->level >= meshes)
            continue;
        if (!looks_small(lighting, plan, range))
            break;
        split = i;
    }
    return split;
}

// One material of one group.
typedef struct turn {
    const trg_culler *culler;
    const trg_model *model;
    const trg_part *part;
    trg_span view;
    trg_raster_constants constants;
} turn;

typedef struct turns {
    throng_scene *scene;
    const trg_lighting *lighting;
    trg_layer_constants layer;
    turn items[MOST_PARTS];
    uint32_t count;
} turns;

static throng_result list_turns(turns *all, const trg_culler *culler, uint32_t group) {
    const trg_group *members = &culler->page->groups[group];
    const trg_model *model = trg_library_model(all->scene->library, members->model);
    const uint64_t instances = culler->page->fed ? culler->page->slot_capacity : members->count;
    const uint64_t workgroups = instances * model->info.levels[0].triangles / TRG_RASTER_THREADS + 1;
    trg_span view = {0};
    for (const trg_part *part = model->parts; part < model->parts + model->info.material_count; part++) {
        const uint32_t split = trg_raster_split(all->scene, all->lighting, culler, group, part);
        const uint32_t first = culler->plans[group].first_record + part->first_range + split;
        if (split == part->range_count || !trg_records_may_draw(culler, first, part->range_count - split))
            continue;
        if (!view.buffer)
            TRG_TRY(trg_group_constants(all->scene->context, all->lighting, culler, group, &view));
        const trg_raster_constants constants = {
            all->layer,
            {first, part->range_count - split, (uint32_t)(model->geometry.indices.offset / sizeof(uint32_t)),
             (uint32_t)TRG_MIN(workgroups, MOST_WORKGROUPS)},
            {0, !part->double_sided, all->lighting->mirrored != members->mirrored}};
        all->items[all->count++] = (turn){culler, model, part, view, constants};
    }
    return THRONG_OK;
}

static uint32_t tile_count(const trg_layer_constants *layer) {
    return layer->places[2] - layer->places[1];
}

// With `number` 0 it finds depths. Otherwise it finds the pixels that the turn owns, and lights them.
static throng_result take_turn(const turns *all, const turn *its, uint32_t number) {
    throng_context *context = all->scene->context;
    const trg_page *page = its->culler->page;
    trg_bindings bindings = {
        .constants = {its->view, its->part->constants, [3] = its->view},
        .storage = {trg_buffer_span(page->gpu_transforms.buffer), trg_buffer_span(page->gpu_colors.buffer),
                    trg_buffer_span(all->scene->layer), its->culler->visible, its->culler->records,
                    its->model->geometry.vertices, its->model->geometry.indices},
        .textures[TRG_SHADOW_TEXTURE] = all->lighting->shadow_map,
        .compared_textures = 1U << TRG_SHADOW_TEXTURE};
    memcpy(bindings.textures, its->part->textures, sizeof its->part->textures);
    memcpy(bindings.samplers, its->part->samplers, sizeof its->part->samplers);
    trg_raster_constants constants = its->constants;
    constants.state[0] = number;
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, &constants, sizeof constants, &bindings.constants[2]));
    TRG_TRY(trg_record_dispatch(context, &cover_programs[its->part->alpha_mode == THRONG_ALPHA_MASK],
                                &bindings, constants.ranges[3]));
    return trg_record_dispatch(context, &light_programs[all->lighting->shadowed], &bindings,
                               number ? tile_count(&all->layer) : 0);
}

static throng_result merge(const turns *all) {
    trg_draw draw = {.program = &merge_program,
                     .state = {.depth_test = true, .depth_write = true},
                     .bindings.storage = {trg_buffer_span(all->scene->layer)},
                     .direct = {.index_count = 6 * tile_count(&all->layer), .instance_count = 1}};
    TRG_TRY(trg_ring_push(all->scene->context, TRG_USE_CONSTANT, &all->layer, sizeof all->layer,
                          &draw.bindings.constants[0]));
    return trg_record_draw(all->scene->context, &draw);
}

throng_result trg_raster_draw(throng_scene *scene, const trg_lighting *lighting) {
    throng_context *context = scene->context;
    turns all = {scene, lighting, lay_out(lighting->target.viewport)};
    for (uint32_t i = 0; i < scene->drawn_count; i++) {
        const trg_culler *culler = scene->drawn[i];
        for (uint32_t group = 0; group < culler->page->group_count && culler->visible.buffer; group++)
            if (culler->plans[group].level_count)
                TRG_TRY(list_turns(&all, culler, group));
    }
    if (all.count == 0)
        return THRONG_OK;
    TRG_TRY(trg_record_pass(context, "small"));
    TRG_TRY(trg_buffer_reserve(context, &scene->layer, TRG_USE_STORAGE, (size_t)layer_bytes(&all.layer),
                               TRG_DISCARD));
    TRG_TRY(trg_record_zero(context, (trg_span){scene->layer, 0, all.layer.places[2] * sizeof(uint32_t)}));
    for (uint32_t i = 0; i < all.count; i++)
        TRG_TRY(take_turn(&all, &all.items[i], 0));
    for (uint32_t i = 0; i < all.count; i++)
        TRG_TRY(take_turn(&all, &all.items[i], i + 1));
    return merge(&all);
}
