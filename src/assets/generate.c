#include "assets/impostor.h"
#include "gpu/gpu.h"
#include "scene/model_check.h"

static throng_result check_images(const throng_model_desc *desc, const throng_material_images *images,
                                  throng_error *error) {
    for (uint32_t i = 0; images && desc->materials && i < desc->material_count; i++)
        for (int map = 0; map < THRONG_MAP_COUNT; map++) {
            const throng_image *image = images[i].of[map];
            if (image && (!image->pixels || image->width == 0 || image->height == 0))
                return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                                "the image for map %d of material %u has no pixels", map, i);
            if (image && !desc->materials[i].maps[map].texture.id)
                return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                                "map %d of material %u has an image, but no texture", map, i);
        }
    return THRONG_OK;
}

static throng_result generate(trg_heap *heap, const throng_model_desc *desc,
                              const throng_material_images *images, trg_levels **levels,
                              throng_error *error) {
    TRG_TRY(trg_model_check(desc, error));
    if (desc->level_count != 1)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "levels are generated from one, and the model has %u",
                        desc->level_count);
    TRG_TRY(check_images(desc, images, error));
    const throng_material plain = throng_material_default();
    const trg_level_source source = {
        .meshes = desc->levels[0].meshes,
        .mesh_count = desc->levels[0].mesh_count,
        .materials = desc->materials ? desc->materials : &plain,
        .material_count = desc->materials ? desc->material_count : 1,
        .images = desc->materials ? images : NULL,
        .skin = desc->skin,
    };
    return trg_levels_generate(heap, &source, levels, error);
}

throng_model throng_model_generate(throng_context *context, const throng_model_desc *desc) {
    return throng_model_generate_textured(context, desc, NULL);
}

throng_model throng_model_generate_textured(throng_context *context, const throng_model_desc *desc,
                                            const throng_material_images *images) {
    if (!context)
        return (throng_model){0};
    trg_heap *heap = trg_context_heap(context, THRONG_MEMORY_GEOMETRY);
    trg_levels *levels = NULL;
    throng_error error;
    if (generate(heap, desc, images, &levels, &error) != THRONG_OK) {
        trg_report(context, &error);
        return (throng_model){0};
    }
    throng_model_desc full = trg_levels_model(levels);
    full.impostor = desc->impostor;
    const throng_model model =
        trg_model_create_baking(context, &full, images, desc->materials ? desc->material_count : 0);
    trg_levels_free(heap, levels);
    return model;
}
