#include <float.h>
#include <string.h>

#include "scene/model/model.h"
#include "scene/shade/shade_shared.h"

// A multiple of the largest alignment that any driver asks of constants.
enum {
    CONSTANTS_STRIDE = 512
};

_Static_assert(sizeof(trg_material_constants) <= CONSTANTS_STRIDE, "materials would overlap");
_Static_assert(TRG_MAP_COUNT == THRONG_MAP_COUNT, "the shaders know every map");

static void pack_map(const throng_map *map, trg_vec4 rows[2]) {
    static const float identity[6] = {1, 0, 0, 0, 1, 0};
    const float *transform = identity;
    for (int i = 0; i < 6; i++)
        if (map->transform[i] != 0)
            transform = map->transform;
    for (size_t row = 0; row < 2; row++) {
        memcpy(rows[row], transform + 3 * row, 3 * sizeof(float));
        rows[row][3] = (float)map->uv_set;
    }
}

static trg_material_constants pack_material(const throng_material *material) {
    trg_material_constants packed = {
        .emissive = {material->emissive[0], material->emissive[1], material->emissive[2],
                     material->alpha_mode == THRONG_ALPHA_MASK ? material->alpha_cutoff : -FLT_MAX},
        .factors = {material->metallic, material->roughness, material->normal_scale,
                    material->occlusion_strength},
        .flags = {(material->unlit ? TRG_MATERIAL_UNLIT : 0) |
                  (material->alpha_mode == THRONG_ALPHA_BLEND ? TRG_MATERIAL_BLEND : 0)},
    };
    memcpy(packed.base_color, material->base_color, sizeof packed.base_color);
    for (size_t i = 0; i < THRONG_MAP_COUNT; i++) {
        packed.flags[0] |= (uint32_t)(material->maps[i].texture.id != 0) << i;
        pack_map(&material->maps[i], &packed.maps[2 * i]);
    }
    return packed;
}

static throng_result build_part(throng_context *context, const throng_material *material, trg_part *part) {
    part->alpha_mode = material->alpha_mode;
    part->alpha_cutoff = material->alpha_cutoff;
    part->base_alpha = material->base_color[3];
    part->double_sided = material->double_sided;
    for (int i = 0; i < THRONG_MAP_COUNT; i++) {
        TRG_TRY(trg_texture_acquire(context, material->maps[i].texture, &part->textures[i]));
        part->samplers[i] = material->maps[i].sampler;
        part->maps |= (uint32_t)(material->maps[i].texture.id != 0) << i;
        part->rich |= material->maps[i].uv_set != 0;
        part->textured |= material->maps[i].texture.id != 0;
    }
    void *memory;
    TRG_TRY(trg_record_upload(context, part->constants, &memory));
    trg_material_constants packed = pack_material(material);
    packed.flags[1] = (uint32_t)(part->constants.offset / CONSTANTS_STRIDE);
    memcpy(memory, &packed, sizeof packed);
    return part->alpha_mode == THRONG_ALPHA_MASK ? trg_part_fit_cutout(context, part) : THRONG_OK;
}

throng_result trg_model_build_materials(throng_context *context, const throng_model_desc *desc,
                                        trg_model *model) {
    const throng_material plain = throng_material_default();
    const throng_material *materials = desc->materials ? desc->materials : &plain;
    const uint32_t count = desc->materials ? desc->material_count : 1;
    trg_heap *heap = trg_context_heap(context, THRONG_MEMORY_GEOMETRY);
    model->parts = trg_allocate_zeroed(heap, count, sizeof *model->parts);
    if (!model->parts)
        return TRG_REPORT(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for %u materials", count);
    model->info.material_count = count;
    TRG_TRY(trg_buffer_create(context, THRONG_MEMORY_GEOMETRY, TRG_USE_CONSTANT,
                              (size_t)count * CONSTANTS_STRIDE, &model->constants));
    trg_model_find_repeats(desc, model);
    for (size_t i = 0; i < count; i++) {
        model->scene_parts |= trg_scene_part_of(materials[i].alpha_mode);
        model->parts[i].constants =
            (trg_span){model->constants, i * CONSTANTS_STRIDE, sizeof(trg_material_constants)};
        TRG_TRY(build_part(context, &materials[i], &model->parts[i]));
    }
    return THRONG_OK;
}
