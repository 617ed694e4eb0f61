// Fits a masked material's cutoff to each level of its texture.
#include <math.h>
#include <string.h>

#include "gpu/upload.h"
#include "scene/model/model.h"
#include "scene/shade/shade_shared.h"

// A card is cut around its leaves, so a blur wider than 1/32 of the texture would smear them off it.
#define CARD_BLUR (-5.0F)

static bool repeats(const throng_mesh *mesh, const throng_map *map) {
    const throng_array uvs = mesh->uvs[map->uv_set];
    float low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    for (uint32_t v = 0; uvs.data && v < mesh->vertex_count; v++) {
        float uv[2];
        memcpy(uv, trg_element(uvs, v, sizeof uv), sizeof uv);
        for (int i = 0; i < 2; i++) {
            low[i] = TRG_MIN(low[i], uv[i]);
            high[i] = TRG_MAX(high[i], uv[i]);
        }
    }
    const float *t = map->transform, u = high[0] - low[0], v = high[1] - low[1];
    const float moved = fmaxf(fabsf(t[0]) * u + fabsf(t[1]) * v, fabsf(t[3]) * u + fabsf(t[4]) * v);
    // A turned square reaches 1.41.
    return (moved > 0 ? moved : fmaxf(u, v)) > 1.5F;
}

void trg_model_find_repeats(const throng_model_desc *desc, trg_model *model) {
    const throng_level *level = &desc->levels[0];
    for (uint32_t i = 0; desc->materials && i < level->mesh_count; i++) {
        const throng_mesh *mesh = &level->meshes[i];
        const throng_material *material = &desc->materials[mesh->material];
        if (material->alpha_mode == THRONG_ALPHA_MASK)
            model->parts[mesh->material].repeats |= repeats(mesh, &material->maps[THRONG_MAP_BASE_COLOR]);
    }
}

static void fit(const trg_part *part, trg_cutout_constants *cutout) {
    const trg_texture *texture = part->textures[THRONG_MAP_BASE_COLOR];
    uint32_t width, height, level_count;
    trg_texture_size(texture, &width, &height);
    const float cutoff = part->alpha_cutoff;
    *cutout = (trg_cutout_constants){
        .size = {log2f((float)width * (float)height) / 2, part->repeats ? 100 : CARD_BLUR}};
    const trg_alpha_census *census = trg_texture_alpha_census(texture, &level_count);
    const bool fits = census && !part->samplers[THRONG_MAP_BASE_COLOR].no_mipmaps && part->base_alpha > 0;
    for (uint32_t i = 0; i < TRG_CUTOUT_LEVELS; i++) {
        float *entry = cutout->ramps[i];
        entry[0] = cutoff;
        if (fits && i > 0) {
            const trg_alpha_ramp ramp =
                trg_alpha_ramp_fit(census, TRG_MIN(i, level_count - 1), cutoff / part->base_alpha);
            entry[0] = ramp.middle * part->base_alpha;
            entry[1] = ramp.reach * part->base_alpha;
        }
        for (int k = 0; k < 2 && i > 0; k++)
            cutout->ramps[i - 1][2 + k] = entry[k] - cutout->ramps[i - 1][k];
    }
}

throng_result trg_part_fit_cutout(throng_context *context, trg_part *part) {
    trg_cutout_constants cutout;
    fit(part, &cutout);
    const trg_span to = {part->constants.buffer,
                         part->constants.offset + offsetof(trg_material_constants, cutout), sizeof cutout};
    void *memory;
    TRG_TRY(trg_record_upload(context, to, &memory));
    memcpy(memory, &cutout, sizeof cutout);
    part->fitted_version = trg_texture_version(part->textures[THRONG_MAP_BASE_COLOR]);
    return THRONG_OK;
}
