#include "assets/levels.h"

#include <float.h>

#include "assets/levels/candidates.h"
#include "assets/levels/poses.h"
#include "base/error.h"
#include "scene/model_check.h"

struct trg_levels {
    void *memory; // the top of the arena that holds all of it
    throng_level levels[THRONG_MAX_LEVELS];
    throng_model_desc model;
};

static throng_material plain_material(void) {
    throng_material material = throng_material_default();
    material.roughness = 1;
    return material;
}

static float in_model_units(const trg_model_box *box, float distance) {
    return (float)TRG_MIN(box->size * distance, TRG_MAX_MAGNITUDE);
}

static bool create_palette(trg_arena *kept, trg_arena *scratch, const trg_level_source *source,
                           trg_palette *palette) {
    *palette = (trg_palette){.count = source->material_count + 2, .baked = source->material_count};
    if (!TRG_TAKE(kept, palette->materials, palette->count) ||
        !TRG_TAKE(scratch, palette->images, palette->count))
        return false;
    for (uint32_t m = 0; m < palette->count; m++) {
        palette->materials[m] = m < palette->baked ? source->materials[m] : plain_material();
        if (m < palette->baked && source->images)
            palette->images[m] = source->images[m];
    }
    for (int i = 0; i < 256; i++) {
        const float value = (float)i / 255;
        palette->linear[i] = value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
    }

    return true;
}

// One or two levels, in one box. When that has no size, the surfaces are empty.
static bool import_levels(trg_arena *arena, const throng_level *levels, uint32_t count,
                          const throng_skin *skin, const trg_palette *palette, trg_model_box *box,
                          trg_surface *surfaces) {
    const float *home = NULL;
    throng_level posed[2];
    if (skin && !trg_skin_home_pose(arena, skin, &home))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        posed[i] = levels[i];
        surfaces[i] = (trg_surface){.palette = palette, .home = home};
        if (skin && !trg_level_pose(arena, &levels[i], home, &posed[i], &surfaces[i].bindings))
            return false;
    }
    *box = trg_model_box_around(posed, count);
    for (uint32_t i = 0; i < count && box->size > 0; i++)
        if (!trg_surface_import(arena, &posed[i], box, &surfaces[i]))
            return false;
    return true;
}

static bool generate(trg_arena *kept, trg_arena *scratch, const trg_level_source *source, trg_levels *made) {
    trg_palette palette;
    trg_surface surface;
    trg_candidates *chain;
    if (!create_palette(kept, scratch, source, &palette))
        return false;
    made->levels[0] = (throng_level){.meshes = source->meshes, .mesh_count = source->mesh_count};
    made->model =
        (throng_model_desc){made->levels, 1, palette.materials, source->material_count, .skin = source->skin};
    trg_model_box box;
    if (!import_levels(scratch, made->levels, 1, source->skin, &palette, &box, &surface))
        return false;
    if (box.size == 0)
        return true;
    if (!TRG_TAKE(scratch, chain, 1) ||
        !trg_candidates_make(scratch, source, &box, &surface, &palette, chain))
        return false;
    for (uint32_t i = 1; i < chain->count; i++) {
        throng_level *level = &made->levels[made->model.level_count++];
        if (!trg_surface_export(kept, &chain->items[i].surface, &box, level))
            return false;
        level->error = TRG_MAX(in_model_units(&box, chain->items[i].error), FLT_MIN);
        const uint32_t last_material = level->meshes[level->mesh_count - 1].material;
        made->model.material_count = TRG_MAX(made->model.material_count, last_material + 1);
    }
    return true;
}

throng_result trg_levels_generate(trg_heap *heap, const trg_level_source *source, trg_levels **levels,
                                  throng_error *error) {
    trg_arena kept = {heap, NULL}, scratch = {heap, NULL};
    trg_levels *made;
    const bool done = TRG_TAKE(&kept, made, 1) && generate(&kept, &scratch, source, made);
    trg_arena_release(&scratch, NULL);
    if (!done) {
        trg_arena_release(&kept, NULL);
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory while generating detail levels");
    }
    made->memory = kept.top;
    *levels = made;
    return THRONG_OK;
}

throng_model_desc trg_levels_model(const trg_levels *levels) {
    return levels->model;
}

void trg_levels_free(trg_heap *heap, trg_levels *levels) {
    if (levels)
        trg_arena_release(&(trg_arena){heap, levels->memory}, NULL);
}

// Materials are not known, so both are opaque and seen from both sides.
static bool measure(trg_arena *scratch, const throng_level pair[2], const throng_skin *skin,
                    trg_model_box *box, float *distance) {
    throng_material material = plain_material();
    material.double_sided = true;
    throng_material_images no_images = {0};
    const trg_palette palette = {.materials = &material, .images = &no_images, .count = 1};
    trg_surface surfaces[2], *fine = &surfaces[0], *coarse = &surfaces[1];
    if (!import_levels(scratch, pair, 2, skin, &palette, box, surfaces))
        return false;
    if (fine->face_count == 0 || coarse->face_count == 0) {
        *distance = fine->face_count == coarse->face_count ? 0 : 1;
        return true;
    }
    trg_reference reference;
    trg_poses poses;
    float area_share;
    if (!trg_reference_create(scratch, fine, NULL, false, &reference) ||
        !trg_views_draw(scratch->heap, &reference.larger.coarse, coarse) ||
        !trg_measure_distance(scratch->heap, &reference, &reference.larger, coarse, NULL, distance))
        return false;
    *distance = TRG_MAX(*distance, trg_measure_coverage(&reference.larger));
    return trg_poses_create(scratch, skin, box, &reference, &poses) &&
           trg_poses_measure(scratch->heap, &poses, coarse, distance, &area_share) &&
           trg_poses_confirm(scratch->heap, &poses, (const trg_surface *[]){coarse}, distance, 1);
}

throng_result trg_level_measure(trg_heap *heap, const throng_level *fine, const throng_level *coarse,
                                const throng_skin *skin, float *measured, throng_error *error) {
    const throng_level pair[2] = {*fine, *coarse};
    trg_model_box box;
    trg_arena scratch = {heap, NULL};
    float distance = 0;
    const bool done = measure(&scratch, pair, skin, &box, &distance);
    trg_arena_release(&scratch, NULL);
    if (!done)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory while measuring a detail level");
    *measured = in_model_units(&box, distance);
    return THRONG_OK;
}
