// Fits a masked material's cutoff to each level of its texture.
#include <math.h>
#include <string.h>

#include "scene/model/model.h"
#include "scene/shade/shade_shared.h"

static void fit(const trg_part *part, trg_cutout_constants *cutout) {
    const trg_texture *texture = part->textures[THRONG_MAP_BASE_COLOR];
    uint32_t width, height, level_count;
    trg_texture_size(texture, &width, &height);
    const float cutoff = part->alpha_cutoff;
    *cutout = (trg_cutout_constants){.size = {log2f((float)width * (float)height) / 2}};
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
