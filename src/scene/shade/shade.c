#include "scene/shade/shade.h"

#include <math.h>
#include <string.h>

#include "gpu/shading_shared.h"
#include "view/vectors.h"

extern const throng_shader_stage trg_plain_vert, trg_plain_frag, trg_plain_masked_frag;
extern const throng_shader_stage trg_textured_vert, trg_textured_frag, trg_textured_masked_frag,
    trg_sampled_frag;
extern const throng_shader_stage trg_lean_vert, trg_lean_frag, trg_lean_masked_frag;

#define COLOR                                                                                                \
    { TRG_ATTRIBUTE_UNORM16X4, 0, offsetof(trg_vertex, color) }
#define UVS(format)                                                                                          \
    { format, 0, offsetof(trg_vertex, uvs) }
#define PROGRAM(vertex_shader, fragment_shader, textures, ...)                                               \
    {                                                                                                        \
        .name = #fragment_shader, .vertex = &(vertex_shader), .fragment = &(fragment_shader),                \
        .constant_count = 2, .storage_count = 2, .texture_count = (textures),                                \
        .attributes = {{TRG_ATTRIBUTE_UINT, 1, 0},                                                           \
                       {TRG_ATTRIBUTE_FLOAT3, 0, offsetof(trg_vertex, position)},                            \
                       {TRG_ATTRIBUTE_SNORM16X4, 0, offsetof(trg_vertex, normal)},                           \
                       __VA_ARGS__},                                                                         \
        .streams = {{sizeof(trg_vertex), false}, {sizeof(uint32_t), true}},                                  \
    }
#define PLAIN(fragment_shader) PROGRAM(trg_plain_vert, fragment_shader, 0, COLOR)
#define TEXTURED(fragment_shader)                                                                            \
    PROGRAM(trg_textured_vert, fragment_shader, TRG_MAP_COUNT, COLOR, UVS(TRG_ATTRIBUTE_FLOAT4))
#define LEAN(fragment_shader)                                                                                \
    PROGRAM(trg_lean_vert, fragment_shader, TRG_MAP_COUNT, UVS(TRG_ATTRIBUTE_FLOAT2))

// By textured, then masked: a shader that may discard loses early depth writes.
static const trg_program programs[2][2] = {
    {PLAIN(trg_plain_frag), PLAIN(trg_plain_masked_frag)},
    {TEXTURED(trg_textured_frag), TEXTURED(trg_textured_masked_frag)},
};
static const trg_program lean_programs[2] = {LEAN(trg_lean_frag), LEAN(trg_lean_masked_frag)};

// Masked materials on multisampled targets.
static const trg_program sampled_program = TEXTURED(trg_sampled_frag);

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

void trg_lighting_begin(const throng_scene *scene, const trg_view *view, const trg_target_info *target,
                        const float level_origin[3], trg_lighting *lighting) {
    const throng_light *light = &scene->light;
    trg_view_constants constants = {
        .eye[3] = view->orthographic ? 0.0F : 1.0F,
        .to_sun[3] = scene->options.unlit ? 1.0F : 0.0F,
        .sun[3] = target->encode_srgb ? 1.0F : 0.0F,
        .sky[3] = target->samples > 1 ? 4.0F : 1.0F,
        .fog[3] = light->fog_distance > 0 ? 1 / fmaxf(light->fog_distance, 1e-15F) : 0,
    };
    memcpy(constants.view_projection, view->view_projection, sizeof view->view_projection);
    memcpy(constants.origin, view->origin, sizeof view->origin);
    memcpy(constants.eye, view->orthographic ? view->backward : view->eye, sizeof view->eye);
    trg_vector_store(trg_unit(trg_vector_of(light->to_sun)), constants.to_sun);
    memcpy(constants.sun, light->sun, sizeof light->sun);
    memcpy(constants.sky, light->sky, sizeof light->sky);
    memcpy(constants.ground, light->ground, sizeof light->ground);
    memcpy(constants.fog, light->fog, sizeof light->fog);
    memcpy(constants.level_origin, level_origin, 3 * sizeof(float));
    tint_levels(scene->options.color_by_level, &constants);
    *lighting = (trg_lighting){constants, *target, .mirrored = view->mirrored};
    memcpy(lighting->backward, view->backward, sizeof view->backward);
}

throng_result trg_group_constants(throng_context *context, const trg_lighting *lighting,
                                  const trg_culler *culler, uint32_t group, trg_span *constants) {
    const trg_group_plan *plan = &culler->plans[group];
    trg_view_constants all = lighting->constants;
    all.origin[3] = plan->flags & TRG_MIRRORED ? -1.0F : 1.0F;
    all.level_origin[3] = plan->flags & TRG_FIXED_DISTANCE ? 1.0F : 0.0F;
    memcpy(all.centre, plan->centre, sizeof plan->centre);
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
    return trg_ring_push(context, TRG_USE_CONSTANT, &all, sizeof all, constants);
}

static throng_result draw_part(throng_context *context, trg_draw *draw, const trg_part *part,
                               const trg_shading *shading, bool fades, bool multisampled, trg_span records) {
    const bool blend = part->alpha_mode == THRONG_ALPHA_BLEND;
    const uint32_t masked = part->alpha_mode == THRONG_ALPHA_MASK || fades;
    draw->program =
        part->textured && !part->rich ? &lean_programs[masked] : &programs[part->textured][masked];
    if (multisampled && part->alpha_mode == THRONG_ALPHA_MASK && part->textured)
        draw->program = &sampled_program;
    if (shading) {
        // The stages are in the order of cmake/ThrongShading.cmake.
        draw->program = trg_shading_program(shading, masked, &programs[1][masked], 0, 1 + masked);
        TRG_TRY(trg_shading_bind(context, shading, &draw->bindings));
    }
    draw->state = (trg_draw_state){draw->state.clockwise, .cull_back = !part->double_sided,
                                   .depth_test = true, .depth_write = !blend, .blend = blend};
    draw->bindings.constants[1] = part->constants;
    memcpy(draw->bindings.textures, part->textures, sizeof part->textures);
    memcpy(draw->bindings.samplers, part->samplers, sizeof part->samplers);
    draw->records = (trg_span){records.buffer, records.offset + part->first_range * sizeof(trg_draw_record),
                               part->range_count * sizeof(trg_draw_record)};
    return trg_record_draw(context, draw);
}

// `pass` is named before the first draw, and then cleared.
static throng_result shade_page(const throng_scene *scene, uint32_t index, const trg_lighting *lighting,
                                throng_alpha_mode mode, const char **pass) {
    const trg_culler *culler = scene->drawn[index];
    const trg_page *page = culler->page;
    trg_draw draw = {
        .bindings = {.storage = {trg_buffer_span(page->gpu_transforms.buffer),
                                 trg_buffer_span(page->gpu_colors.buffer),
                                 [TRG_CUSTOM_STORAGE] = trg_buffer_span(page->gpu_attributes.buffer)}},
        .streams[1] = culler->visible};
    for (uint32_t i = 0; i < page->group_count && culler->visible.buffer; i++) {
        if (culler->plans[i].level_count == 0)
            continue;
        const trg_model *model = trg_library_model(scene->library, page->groups[i].model);
        if (mode == THRONG_ALPHA_BLEND && scene->blend.batches.models[page->groups[i].model].member_count)
            continue;
        trg_span records = culler->records;
        records.offset += culler->plans[i].first_record * sizeof(trg_draw_record);
        draw.state.clockwise = lighting->mirrored != page->groups[i].mirrored;
        draw.bindings.constants[0] = (trg_span){0};
        draw.streams[0] = model->geometry.vertices;
        draw.indices = trg_buffer_span(model->geometry.indices.buffer);
        for (uint32_t material = 0; material < model->info.material_count; material++) {
            const trg_part *part = &model->parts[material];
            if (part->alpha_mode != mode || part->range_count == 0)
                continue;
            if (!trg_records_may_draw(culler, culler->plans[i].first_record + part->first_range,
                                      part->range_count))
                continue;
            if (*pass)
                TRG_TRY(trg_record_pass(scene->context, *pass));
            *pass = NULL;
            if (!draw.bindings.constants[0].buffer)
                TRG_TRY(
                    trg_group_constants(scene->context, lighting, culler, i, &draw.bindings.constants[0]));
            TRG_TRY(draw_part(scene->context, &draw, part, model->shading,
                              culler->fades && culler->plans[i].level_count > 1, lighting->target.samples > 1,
                              records));
        }
    }
    return THRONG_OK;
}

throng_result trg_shade(const throng_scene *scene, const trg_lighting *lighting, throng_alpha_mode mode) {
    static const char *const names[] = {"opaque", "masked", "blended"};
    const char *pass = names[mode];
    for (uint32_t i = 0; i < scene->drawn_count; i++)
        TRG_TRY(shade_page(scene, i, lighting, mode, &pass));
    return THRONG_OK;
}
