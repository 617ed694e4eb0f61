#include "scene/shade/impostor.h"

#include <float.h>
#include <string.h>

#include "draw/canvas.h"
#include "gpu/shading_shared.h"
#include "scene/raster/choice.h"
#include "scene/shade/impostor_shared.h"
#include "scene/shade/programs.h"

extern const throng_shader_stage trg_impostor_vert, trg_impostor_relief_vert, trg_impostor_frag,
    trg_impostor_sampled_frag, trg_impostor_shadowed_frag, trg_impostor_sampled_shadowed_frag,
    trg_impostor_data_frag, trg_impostor_depth_frag;

// It binds as many textures as a mesh does, since a shading's own come after those.
#define PROGRAM(vertex_shader, fragment_shader, outputs)                                                     \
    {                                                                                                        \
        .name = #fragment_shader, .vertex = &(vertex_shader), .fragment = &(fragment_shader),                \
        .constant_count = 2, .storage_count = TRG_IMPOSTOR_CORNERS + 1,                                      \
        .texture_count = TRG_CUSTOM_TEXTURES, .output_count = (outputs)                                      \
    }

// By shadows, then by whether a pixel has several samples.
static const trg_program color_programs[2][2] = {
    {PROGRAM(trg_impostor_vert, trg_impostor_frag, 1),
     PROGRAM(trg_impostor_vert, trg_impostor_sampled_frag, 1)},
    {PROGRAM(trg_impostor_relief_vert, trg_impostor_shadowed_frag, 1),
     PROGRAM(trg_impostor_relief_vert, trg_impostor_sampled_shadowed_frag, 1)}};
static const trg_program data_program = PROGRAM(trg_impostor_relief_vert, trg_impostor_data_frag, 2);
static const trg_program depth_program = PROGRAM(trg_impostor_relief_vert, trg_impostor_depth_frag, 1);

static const trg_program *program_for(const trg_lighting *lighting, const trg_shading *shading) {
    const trg_program *const plain[] = {&color_programs[lighting->shadowed][lighting->target.samples > 1],
                                        &data_program, &depth_program};
    return shading ? trg_custom_program(shading, plain[lighting->output], TRG_IMPOSTOR_VERTEX,
                                        TRG_IMPOSTOR_COLOR + lighting->output, false)
                   : plain[lighting->output];
}

throng_result trg_impostor_bind(throng_context *context, const trg_lighting *lighting,
                                const trg_culler *culler, uint32_t group, const trg_model *model,
                                trg_bindings *bindings) {
    const trg_group_plan *plan = &culler->plans[group];
    const trg_impostor *impostor = &model->impostor;
    const size_t record = (plan->first_record + model->range_count) * sizeof(trg_draw_record);
    struct {
        trg_material_constants material;
        trg_impostor_constants impostor;
    } constants = {
        {.emissive[3] = -FLT_MAX,
         .factors = {impostor->metallic, impostor->roughness, 1, impostor->occlusion},
         .flags = {impostor->unlit ? TRG_MATERIAL_UNLIT : 0}},
        {{(float)impostor->views / 2, (float)impostor->views - 1,
          1 / (float)(impostor->views * impostor->view_pixels), impostor->radius},
         {(uint32_t)((record + offsetof(trg_draw_record, instance_count)) / sizeof(uint32_t)),
          (uint32_t)((record + offsetof(trg_draw_record, first_instance)) / sizeof(uint32_t)),
          plan->impostor_level, impostor->views}},
    };
    memcpy(constants.material.base_color, lighting->constants.tints[plan->impostor_level], sizeof(trg_vec4));
    // A surface function can cut pixels out of a masked material, and so out of its impostor.
    for (uint32_t i = 0; i < model->info.material_count; i++)
        if (model->parts[i].alpha_mode == THRONG_ALPHA_MASK)
            constants.material.emissive[3] = 0.5F;
    for (int i = 0; i < TRG_MAP_COUNT; i++) {
        bindings->textures[i] = i == 0 ? impostor->color : i == 1 ? impostor->shape : impostor->relief;
        // Nearest pixels never mix two views.
        bindings->samplers[i] = (throng_sampler){THRONG_WRAP_CLAMP, THRONG_WRAP_CLAMP, THRONG_FILTER_NEAREST,
                                                 THRONG_FILTER_NEAREST};
    }
    bindings->storage[TRG_IMPOSTOR_CORNERS] = trg_buffer_span(impostor->corners);
    TRG_TRY(trg_group_constants(context, lighting, culler, group, &bindings->constants[0]));
    return trg_ring_push(context, TRG_USE_CONSTANT, &constants, sizeof constants, &bindings->constants[1]);
}

static throng_result draw_group(throng_context *context, const trg_lighting *lighting,
                                const trg_culler *culler, uint32_t group, const trg_model *model) {
    const trg_page *page = culler->page;
    const trg_group_plan *plan = &culler->plans[group];
    const size_t record = (plan->first_record + model->range_count + 1) * sizeof(trg_draw_record);
    const trg_span records = culler->records;
    trg_draw draw = {
        .program = program_for(lighting, model->shading),
        .state = {.depth_test = true, .depth_write = true, .color_off = lighting->output == TRG_OUTPUT_DEPTH},
        .bindings.storage = {trg_buffer_span(page->gpu_transforms.buffer),
                             trg_buffer_span(page->gpu_colors.buffer),
                             [TRG_CUSTOM_STORAGE] = trg_buffer_span(page->gpu_attributes.buffer),
                             [TRG_IMPOSTOR_VISIBLE] = culler->visible, [TRG_IMPOSTOR_RECORDS] = records,
                             [TRG_NAMES_STORAGE] = trg_buffer_span(page->gpu_ids.buffer)},
        .records = {records.buffer, records.offset + record, sizeof(trg_draw_record)},
    };
    TRG_TRY(trg_impostor_bind(context, lighting, culler, group, model, &draw.bindings));
    TRG_TRY(trg_canvas_quads(context, 0, &draw));
    TRG_TRY(trg_bind_rest(context, lighting, model->shading, &draw));
    return trg_record_draw(context, &draw);
}

throng_result trg_shade_impostors(const throng_scene *scene, const trg_lighting *lighting) {
    for (uint32_t i = 0; i < scene->drawn_count; i++) {
        const trg_culler *culler = scene->drawn[i];
        for (uint32_t group = 0; group < culler->page->group_count && culler->visible.buffer; group++) {
            const trg_group_plan *plan = &culler->plans[group];
            if (!plan->impostor_level || trg_raster_takes_cards(scene, lighting, culler, group))
                continue;
            const trg_model *model = trg_library_model(scene->library, culler->page->groups[group].model);
            if (!trg_records_may_draw(culler, plan->first_record + model->range_count, 1))
                continue;
            if (!trg_canvas_of(scene->context))
                return THRONG_ERROR_OUT_OF_MEMORY;
            TRG_TRY(trg_shade_pass(scene->context, lighting, "impostors"));
            TRG_TRY(draw_group(scene->context, lighting, culler, group, model));
        }
    }
    return THRONG_OK;
}
