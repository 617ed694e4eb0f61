#include "scene/shade/shade.h"

#include <math.h>
#include <string.h>

#include "gpu/shading_shared.h"
#include "gpu/srgb.h"
#include "scene/crowd/bind.h"
#include "scene/raster/choice.h"
#include "scene/shade/programs.h"
#include "view/vectors.h"

throng_result trg_shade_check(const throng_scene *scene) {
    for (uint32_t i = 0; i < scene->drawn_count; i++) {
        const trg_page *page = scene->drawn[i]->page;
        for (uint32_t k = 0; k < page->group_count; k++) {
            const trg_group *group = &page->groups[k];
            const trg_shading *shading =
                group->cluster_count ? trg_library_model(scene->library, group->model)->shading : NULL;
            if (shading && shading->code->attribute_bytes &&
                shading->code->attribute_bytes != page->attribute_bytes)
                return TRG_REPORT(scene->context, THRONG_ERROR_ARGUMENT,
                                  "the attributes of \"%s\" take %u bytes in std430 layout, but the scene's "
                                  "attribute_bytes is %u",
                                  shading->code->code->name, shading->code->attribute_bytes,
                                  page->attribute_bytes);
        }
    }
    return THRONG_OK;
}

static void tint_levels(bool colored, trg_view_constants *constants) {
    for (int level = 0; level < THRONG_MAX_LEVELS; level++) {
        for (int channel = 0; channel < 3; channel++) {
            // Steps of the golden angle keep neighbouring levels' hues apart.
            const float turn = fmodf((float)level * 0.382F + (float)(3 - channel) / 3, 1);
            constants->tints[level][channel] = colored ? fminf(fmaxf(fabsf(6 * turn - 3) - 1, 0.05F), 1) : 1;
        }
    }
}

throng_result trg_lighting_begin(const throng_scene *scene, const trg_view *view, const float level_origin[3],
                                 trg_lighting *lighting) {
    trg_target_info target;
    TRG_TRY(trg_current_target(scene->context, &target));
    trg_view oriented = *view;
    trg_view_set_depth(&oriented, target.reversed_depth);
    const throng_light *light = &scene->light;
    trg_view_constants constants = {
        .eye[3] = view->orthographic ? 0.0F : 1.0F,
        .to_sun[3] = scene->options.unlit ? 1.0F : 0.0F,
        .sun[3] = target.encode_srgb ? 1.0F : 0.0F,
        .sky[3] = target.samples > 1 ? 4.0F : 1.0F,
        .fog[3] = light->fog_distance > 0 ? 1 / fmaxf(light->fog_distance, 1e-15F) : 0,
    };
    memcpy(constants.view_projection, oriented.view_projection, sizeof view->view_projection);
    memcpy(constants.origin, view->origin, sizeof view->origin);
    memcpy(constants.eye, view->orthographic ? view->backward : view->eye, sizeof view->eye);
    trg_vector_store(trg_unit(trg_vector_of(light->to_sun)), constants.to_sun);
    memcpy(constants.sun, light->sun, sizeof light->sun);
    for (int channel = 0; channel < 3; channel++) {
        constants.horizon[channel] = light->sky[channel] / 2 + light->ground[channel] / 2;
        constants.sky[channel] = light->sky[channel] / 2 - light->ground[channel] / 2;
    }
    trg_srgb_decode_color(light->fog_color, constants.fog);
    memcpy(constants.level_origin, level_origin, 3 * sizeof(float));
    tint_levels(scene->options.color_by_level, &constants);
    memcpy(constants.backward, view->backward, sizeof view->backward);
    constants.backward[3] = (float)trg_dot(trg_vector_of(view->backward), trg_vector_of(view->eye));
    *lighting = (trg_lighting){constants, target, .mirrored = view->mirrored,
                               .output = target.has_data ? TRG_OUTPUT_DATA : TRG_OUTPUT_COLOR};
    return trg_empty_depth_map(scene->context, &lighting->shadow_map);
}

throng_result trg_shade_pass(throng_context *context, const trg_lighting *lighting, const char *name) {
    return lighting->aside ? THRONG_OK : trg_continue_pass(context, name);
}

void trg_name_page(const trg_lighting *lighting, const trg_culler *culler, trg_uvec4 naming) {
    naming[0] = 0;
    naming[1] = !lighting->numbers && culler->page->gpu_ids.buffer ? UINT32_MAX : 0;
    naming[2] = culler->first_slot + 1;
    naming[3] = lighting->numbers ? UINT32_MAX : 0;
}

trg_view_constants trg_group_view(const trg_lighting *lighting, const trg_culler *culler, uint32_t group) {
    const trg_group_plan *plan = &culler->plans[group];
    trg_view_constants all = lighting->constants;
    all.origin[3] = plan->flags & TRG_MIRRORED ? -1.0F : 1.0F;
    all.level_origin[3] = plan->flags & TRG_FIXED_DISTANCE ? 1.0F : 0.0F;
    memcpy(all.centre, plan->centre, sizeof plan->centre);
    all.horizon[3] = plan->level_count > 1 ? 1.0F : 0.0F;
    trg_name_page(lighting, culler, all.naming);
    all.centre[3] = plan->flags & TRG_STRETCHED ? 1.0F : 0.0F;
    for (uint32_t level = 0; level < plan->level_count; level++)
        memcpy(all.bands[level], (trg_vec4){-1, 1, 0, 0}, sizeof(trg_vec4));
    for (uint32_t level = 1; level < plan->level_count; level++) {
        // A little inside the band that culling lists both levels in, so that rounding leaves no holes.
        const float start = plan->thresholds[level - 1] * 1.0001F, end = plan->fade_ends[level - 1] * 0.9999F;
        if (end - start > 1e-30F) {
            all.bands[level][0] = all.bands[level - 1][2] = start;
            all.bands[level][1] = all.bands[level - 1][3] = 1 / (end - start);
        }
    }
    return all;
}

throng_result trg_group_constants(throng_context *context, const trg_lighting *lighting,
                                  const trg_culler *culler, uint32_t group, trg_span *constants) {
    const trg_view_constants all = trg_group_view(lighting, culler, group);
    return trg_ring_push(context, TRG_USE_CONSTANT, &all, sizeof all, constants);
}

typedef struct group_draw {
    const throng_scene *scene;
    const trg_lighting *lighting;
    const trg_model *model;
    bool fades;
    trg_span records;
    trg_draw draw;
} group_draw;

static throng_result draw_part(group_draw *group, const trg_part *part, uint32_t ranges, trg_output output) {
    throng_context *context = group->scene->context;
    const bool depth_only = output == TRG_OUTPUT_DEPTH,
               blend = part->alpha_mode == THRONG_ALPHA_BLEND && !depth_only;
    trg_draw *draw = &group->draw;
    draw->program =
        trg_mesh_program(group->scene->library, group->model, part, group->lighting, output, group->fades);
    // A wall casts whichever side of it the light is on.
    draw->state = (trg_draw_state){draw->state.clockwise, .cull_back = !part->double_sided && !depth_only,
                                   .depth_test = true,    .depth_write = !blend,
                                   .blend = blend,        .color_off = depth_only};
    draw->bindings.constants[1] = part->constants;
    memcpy(draw->bindings.textures, part->textures, sizeof part->textures);
    memcpy(draw->bindings.samplers, part->samplers, sizeof part->samplers);
    TRG_TRY(trg_bind_rest(context, group->lighting, group->model->shading, draw));
    draw->records =
        (trg_span){group->records.buffer, group->records.offset + part->first_range * sizeof(trg_draw_record),
                   ranges * sizeof(trg_draw_record)};
    return trg_record_draw(context, draw);
}

static throng_result begin_group(const trg_culler *culler, uint32_t index, group_draw *group) {
    const trg_page *page = culler->page;
    const trg_group_plan *plan = &culler->plans[index];
    group->fades = culler->fades && plan->level_count > 1;
    group->records = culler->records;
    group->records.offset += plan->first_record * sizeof(trg_draw_record);
    group->draw =
        (trg_draw){.state.clockwise = group->lighting->mirrored != page->groups[index].mirrored,
                   .bindings.storage = {trg_buffer_span(page->gpu_transforms.buffer),
                                        trg_buffer_span(page->gpu_colors.buffer),
                                        [TRG_CUSTOM_STORAGE] = trg_buffer_span(page->gpu_attributes.buffer),
                                        [TRG_NAMES_STORAGE] = trg_buffer_span(page->gpu_ids.buffer)},
                   .streams = {group->model->geometry.vertices, culler->visible},
                   .indices = trg_buffer_span(group->model->geometry.indices.buffer)};
    if (group->model->skin)
        trg_crowd_bind(page, group->model, &group->draw);
    return trg_group_constants(group->scene->context, group->lighting, culler, index,
                               &group->draw.bindings.constants[0]);
}

static throng_result shade_group(const throng_scene *scene, const trg_lighting *lighting,
                                 const trg_culler *culler, uint32_t index, throng_alpha_mode mode) {
    static const char *const names[] = {"opaque", "masked", "blended"};
    group_draw group;
    group.scene = scene;
    group.lighting = lighting;
    group.model = trg_library_model(scene->library, culler->page->groups[index].model);
    bool begun = false;
    for (uint32_t material = 0; material < group.model->info.material_count; material++) {
        const trg_part *part = &group.model->parts[material];
        const uint32_t ranges =
            part->alpha_mode == mode ? trg_raster_split(scene, lighting, culler, index, part) : 0;
        if (ranges == 0 ||
            !trg_records_may_draw(culler, culler->plans[index].first_record + part->first_range, ranges))
            continue;
        TRG_TRY(trg_shade_pass(scene->context, lighting, names[mode]));
        if (!begun)
            TRG_TRY(begin_group(culler, index, &group));
        begun = true;
        if (mode == THRONG_ALPHA_BLEND && lighting->output == TRG_OUTPUT_DATA && !lighting->numbers)
            TRG_TRY(draw_part(&group, part, ranges, TRG_OUTPUT_COLOR));
        TRG_TRY(draw_part(&group, part, ranges, lighting->output));
    }
    return THRONG_OK;
}

throng_result trg_shade(const throng_scene *scene, const trg_lighting *lighting, throng_alpha_mode mode) {
    const bool queues = mode == THRONG_ALPHA_BLEND && lighting->output != TRG_OUTPUT_DEPTH;
    for (uint32_t i = 0; i < scene->drawn_count; i++) {
        const trg_culler *culler = scene->drawn[i];
        for (uint32_t k = 0; k < culler->page->group_count && culler->visible.buffer; k++)
            if (culler->plans[k].level_count &&
                !(queues && scene->blend.batches.models[culler->page->groups[k].model].member_count))
                TRG_TRY(shade_group(scene, lighting, culler, k, mode));
    }
    return THRONG_OK;
}
