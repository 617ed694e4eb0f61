#include "scene/shade/programs.h"

#include "gpu/shading_shared.h"
#include "scene/crowd/bind.h"

_Static_assert(TRG_SHADOW_TEXTURE == TRG_MAP_COUNT && TRG_CUSTOM_TEXTURES == TRG_SHADOW_TEXTURE + 1,
               "the shadow map lies between a material's textures and a shading's");
_Static_assert((int)TRG_SHADING_STAGE_COUNT <= THRONG_MAX_SHADING_STAGES,
               "a shading has room for its stages");

#define VERTEX_STAGES(name) trg_##name##_vert, trg_##name##_skinned_vert
#define FRAGMENT_STAGES(name) trg_##name##_frag, trg_##name##_shadowed_frag
extern const throng_shader_stage VERTEX_STAGES(plain), VERTEX_STAGES(lean), VERTEX_STAGES(rich),
    VERTEX_STAGES(data), VERTEX_STAGES(depth), VERTEX_STAGES(cutout);
extern const throng_shader_stage FRAGMENT_STAGES(plain), FRAGMENT_STAGES(plain_masked), FRAGMENT_STAGES(lean),
    FRAGMENT_STAGES(lean_masked), FRAGMENT_STAGES(rich), FRAGMENT_STAGES(rich_masked),
    FRAGMENT_STAGES(sampled), trg_data_frag, trg_depth_frag, trg_cutout_frag;

// Each masked one follows its solid one: a shader that may discard loses early depth writes.
typedef enum look {
    PLAIN,
    PLAIN_MASKED,
    LEAN,
    LEAN_MASKED,
    RICH,
    RICH_MASKED,
    DEPTH,
    DEPTH_MASKED,
    SAMPLED, // masked, on a multisampled target
    DATA,
    LOOK_COUNT
} look;

_Static_assert(LOOK_COUNT * 4 <= TRG_MESH_PROGRAMS, "the library has room for each look's programs");

typedef struct recipe {
    const char *name;
    const throng_shader_stage *vertex[2], *fragment[2]; // the second skinned; the second with shadows
    uint32_t texture_count;                             // without shadows
    trg_attribute attributes[2];                        // after the normal
} recipe;

#define SKINNED_TOO(name)                                                                                    \
    { &trg_##name##_vert, &trg_##name##_skinned_vert }
#define LIT(vertex, name)                                                                                    \
#name, SKINNED_TOO(vertex), {                                                                            \
        &trg_##name##_frag, &trg_##name##_shadowed_frag                                                      \
    }
#define ONE(name)                                                                                            \
#name, SKINNED_TOO(name), {                                                                              \
        &trg_##name##_frag, &trg_##name##_frag                                                               \
    }
#define COLOR                                                                                                \
    { TRG_ATTRIBUTE_UNORM16X4, 0, offsetof(trg_vertex, color) }
#define UVS(count)                                                                                           \
    { TRG_ATTRIBUTE_FLOAT##count, 0, offsetof(trg_vertex, uvs) }

static const recipe recipes[LOOK_COUNT] = {
    [PLAIN] = {LIT(plain, plain), 0, {COLOR}},
    [PLAIN_MASKED] = {LIT(plain, plain_masked), 0, {COLOR}},
    [LEAN] = {LIT(lean, lean), TRG_MAP_COUNT, {UVS(2)}},
    [LEAN_MASKED] = {LIT(lean, lean_masked), TRG_MAP_COUNT, {UVS(2)}},
    [RICH] = {LIT(rich, rich), TRG_MAP_COUNT, {COLOR, UVS(4)}},
    [RICH_MASKED] = {LIT(rich, rich_masked), TRG_MAP_COUNT, {COLOR, UVS(4)}},
    [DEPTH] = {ONE(depth), 0, {COLOR}},
    [DEPTH_MASKED] = {ONE(cutout), TRG_MAP_COUNT, {COLOR, UVS(4)}},
    [SAMPLED] = {LIT(rich, sampled), TRG_MAP_COUNT, {COLOR, UVS(4)}},
    [DATA] = {ONE(data), TRG_CUSTOM_TEXTURES, {COLOR, UVS(4)}},
};

static const trg_program *built_in(trg_library *library, look which, bool skinned, bool shadowed) {
    trg_program *program = &library->mesh_programs[4 * which + 2 * skinned + shadowed];
    if (program->name)
        return program;
    const recipe *its = &recipes[which];
    *program = (trg_program){its->name,
                             its->vertex[skinned],
                             its->fragment[shadowed],
                             .constant_count = 2,
                             .storage_count = which == DATA ? TRG_NAMES_STORAGE + 1 : 2,
                             .texture_count = shadowed ? TRG_CUSTOM_TEXTURES : its->texture_count,
                             .attributes = {{TRG_ATTRIBUTE_UINT, 1, 0},
                                            {TRG_ATTRIBUTE_FLOAT3, 0, offsetof(trg_vertex, position)},
                                            {TRG_ATTRIBUTE_SNORM16X4, 0, offsetof(trg_vertex, normal)},
                                            its->attributes[0],
                                            its->attributes[1]},
                             .streams = {{sizeof(trg_vertex), false}, {sizeof(uint32_t), true}},
                             .output_count = which == DATA ? 2 : 1};
    if (skinned)
        trg_crowd_describe(program);
    return program;
}

const trg_program *trg_custom_program(const trg_shading *shading, const trg_program *plain,
                                      trg_shading_stage vertex, trg_shading_stage fragment, bool skinned) {
    return trg_shading_program(shading, fragment + (skinned ? THRONG_MAX_SHADING_STAGES : 0), plain, vertex,
                               fragment);
}

static look look_of(const trg_part *part, const trg_lighting *lighting, trg_output output, bool masked) {
    if (output == TRG_OUTPUT_DEPTH)
        return masked || part->alpha_mode == THRONG_ALPHA_BLEND ? DEPTH_MASKED : DEPTH;
    if (output == TRG_OUTPUT_DATA)
        return DATA;
    if (lighting->target.samples > 1 && part->alpha_mode == THRONG_ALPHA_MASK && part->textured)
        return SAMPLED;
    return (look)((!part->textured ? PLAIN : part->rich ? RICH : LEAN) + masked);
}

const trg_program *trg_mesh_program(trg_library *library, const trg_model *model, const trg_part *part,
                                    const trg_lighting *lighting, trg_output output, bool fades) {
    const bool masked = part->alpha_mode == THRONG_ALPHA_MASK || fades, skinned = model->skin != NULL;
    if (!model->shading)
        return built_in(library, look_of(part, lighting, output, masked), skinned, lighting->shadowed);
    const trg_shading_stage fragment = output == TRG_OUTPUT_DEPTH  ? TRG_MESH_DEPTH
                                       : output == TRG_OUTPUT_DATA ? TRG_MESH_DATA
                                       : masked                    ? TRG_MESH_MASKED
                                                                   : TRG_MESH_SOLID;
    return trg_custom_program(model->shading,
                              built_in(library, output == TRG_OUTPUT_DATA ? DATA : RICH, skinned, true),
                              skinned ? TRG_SKINNED_VERTEX : TRG_MESH_VERTEX, fragment, skinned);
}

throng_result trg_bind_rest(throng_context *context, const trg_lighting *lighting, const trg_shading *shading,
                            trg_draw *draw) {
    trg_bindings *bindings = &draw->bindings;
    bindings->textures[TRG_SHADOW_TEXTURE] = lighting->shadow_map;
    bindings->compared_textures = 1U << TRG_SHADOW_TEXTURE;
    for (uint32_t i = 0; i < draw->program->storage_count; i++)
        if (!bindings->storage[i].buffer)
            bindings->storage[i] = bindings->storage[0];
    return shading ? trg_shading_bind(context, shading, bindings) : THRONG_OK;
}
