#include "assets/gltf/detail.h"

#include <float.h>

#include "base/error.h"

// Measuring sees shape alone. A level that keeps the shape but has other materials, or other normals, would
// measure 0 and be drawn from any distance; so it waits until the model is no more than this many pixels
// long.
enum {
    PIXELS_FOR_NEW_MATERIALS = 256,
    PIXELS_FOR_ANY_LEVEL = 2048,
};

enum {
    TRIANGLES_FOR_LEVELS = 256,
    TRIANGLES_FOR_BEST_LEVELS = 16384,
    INSTANCES_FOR_IMPOSTOR = 1024,
};

// Nobody can add instances of a scene file's models, so the most that levels can save is known.
trg_generation trg_generation_for(const trg_gltf *gltf, const trg_gltf_shape *shape) {
    const trg_gltf_placement *placements = &gltf->placements[shape->first_placement];
    const double triangles = trg_gltf_count_triangles(gltf, placements, shape->placement_count, 0);
    if (triangles < TRIANGLES_FOR_LEVELS)
        return TRG_GENERATE_NONE;
    return triangles < TRIANGLES_FOR_BEST_LEVELS ? TRG_GENERATE_QUICK : TRG_GENERATE_BEST;
}

bool trg_is_worth_an_impostor(const trg_gltf_shape *shape) {
    return shape->instance_count >= INSTANCES_FOR_IMPOSTOR;
}

static float least_error(const trg_flat_model *flat, const throng_level *level) {
    float pixels = PIXELS_FOR_ANY_LEVEL;
    for (uint32_t i = 0; i < level->mesh_count; i++)
        if (level->meshes[i].material >= flat->full_detail_materials)
            pixels = PIXELS_FOR_NEW_MATERIALS;
    return TRG_MAX(trg_flat_model_size(flat) / pixels, FLT_MIN);
}

static throng_result measure_levels(trg_heap *heap, const trg_flat_model *flat, throng_level *levels,
                                    throng_error *error) {
    levels[0] = flat->levels[0];
    for (uint32_t i = 1; i < flat->level_count; i++) {
        float measured = 0;
        TRG_TRY(trg_level_measure(heap, &flat->levels[0], &flat->levels[i], flat->skin, &measured, error));
        const float least = least_error(flat, &flat->levels[i]);
        levels[i] = flat->levels[i];
        levels[i].error = TRG_MAX(TRG_MAX(measured, least), levels[i - 1].error);
    }
    return THRONG_OK;
}

throng_result trg_detail_build(trg_heap *heap, const trg_flat_model *flat, const throng_material *materials,
                               const throng_material_images *images, trg_generation generate,
                               trg_detail *detail, throng_error *error) {
    *detail = (trg_detail){
        .model = {detail->levels, flat->level_count, materials, flat->material_count, .skin = flat->skin}};
    TRG_TRY(measure_levels(heap, flat, detail->levels, error));
    const throng_level last = detail->levels[flat->level_count - 1];
    const uint32_t room = THRONG_MAX_LEVELS - flat->level_count;
    if (generate == TRG_GENERATE_NONE || last.mesh_count == 0 || room == 0)
        return THRONG_OK;

    const trg_level_source source = {
        last.meshes, last.mesh_count, materials, flat->material_count, images, generate == TRG_GENERATE_QUICK,
        flat->skin};
    TRG_TRY(trg_levels_generate(heap, &source, &detail->generated, error));
    const throng_model_desc made = trg_levels_model(detail->generated);
    detail->model.materials = made.materials;
    detail->model.material_count = made.material_count;
    // When they do not all fit, the coarsest are kept: most of a large scene is far away.
    for (uint32_t i = made.level_count - TRG_MIN(room, made.level_count - 1); i < made.level_count; i++) {
        throng_level *level = &detail->levels[detail->model.level_count++];
        *level = made.levels[i];
        level->error += last.error;
    }
    return THRONG_OK;
}
