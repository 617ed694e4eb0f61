// One view of a scene: upload what changed, cull, shade.
#include "base/clock.h"
#include "gpu/pyramid.h"
#include "scene/crowd/stances.h"
#include "scene/feed.h"
#include "scene/shade/impostor.h"
#include "scene/shade/sift.h"

static throng_result list_page(throng_scene *scene, trg_culler *culler, trg_page *page) {
    if (!trg_reserve(scene->store.heap, &scene->drawn, (size_t)scene->drawn_count + 1, sizeof(trg_culler *)))
        return TRG_REPORT(scene->context, THRONG_ERROR_OUT_OF_MEMORY, "no memory to draw the scene");
    culler->page = page;
    scene->drawn[scene->drawn_count++] = culler;
    return THRONG_OK;
}

static throng_result commit(throng_scene *scene) {
    trg_store *store = &scene->store;
    if (!TRG_RESERVE(store->heap, scene->cullers, store->page_count))
        return TRG_REPORT(scene->context, THRONG_ERROR_OUT_OF_MEMORY, "no memory to draw the scene");
    while (scene->culler_count < store->page_count)
        scene->cullers[scene->culler_count++] = (trg_culler){0};
    TRG_TRY(trg_record_pass(scene->context, "upload"));
    TRG_TRY(trg_library_refit_cutouts(scene->library));
    scene->drawn_count = 0;
    for (uint32_t i = 0; i < store->page_count; i++) {
        if (i > 0)
            TRG_TRY(trg_bound_memory(scene->context));
        TRG_TRY(trg_page_commit(&store->pages[i], scene->context));
        TRG_TRY(list_page(scene, &scene->cullers[i], &store->pages[i]));
    }
    for (uint32_t i = 0; i < scene->feeds.slot_count; i++) {
        const trg_feed *feed = scene->feeds.slots[i].object;
        if (feed)
            TRG_TRY(trg_feed_import(scene, feed));
        for (uint32_t k = 0; feed && k < feed->page_count; k++)
            TRG_TRY(list_page(scene, &feed->pages[k].culler, &feed->pages[k].page));
    }
    return trg_crowd_commit(scene);
}

static throng_result cull(throng_scene *scene, const trg_cull_view *view) {
    for (uint32_t i = 0; i < scene->drawn_count; i++)
        TRG_TRY(trg_cull_plan(scene->drawn[i], scene->library, view));
    // The feeds' pages come last.
    const uint32_t on_cpu = scene->options.cull == THRONG_CULL_GPU ? 0 : scene->store.page_count;
    for (uint32_t i = 0; i < on_cpu; i++)
        TRG_TRY(trg_cull_on_cpu(scene->context, scene->drawn[i], view));
    if (on_cpu == scene->drawn_count)
        return THRONG_OK;
    return trg_cull_on_gpu(scene->context, scene->drawn + on_cpu, scene->drawn_count - on_cpu, view);
}

// What the pages to be drawn hold.
typedef struct contents {
    uint32_t parts;     // throng_scene_part
    uint64_t triangles; // at full detail
    uint64_t impostors; // instances that could be one
} contents;

static contents survey(const throng_scene *scene) {
    contents found = {0};
    for (uint32_t i = 0; i < scene->drawn_count; i++) {
        const trg_page *page = scene->drawn[i]->page;
        for (uint32_t k = 0; k < page->group_count; k++) {
            const trg_group *group = &page->groups[k];
            if (group->cluster_count == 0)
                continue;
            const trg_model *model = trg_library_model(scene->library, group->model);
            const uint64_t count = page->fed ? page->slot_capacity / 2 : group->count;
            found.parts |= model->scene_parts;
            found.impostors += model->impostor_error > 0 ? count : 0;
            found.triangles += count * model->info.levels[0].triangles;
        }
    }
    return found;
}

static throng_result draw_opaque(throng_scene *scene, const trg_lighting *lighting, trg_cull_view *view,
                                 uint32_t pass) {
    view->parts = THRONG_PART_OPAQUE;
    view->pass = pass;
    TRG_TRY(cull(scene, view));
    if (lighting->sifts)
        TRG_TRY(trg_sift_impostors(scene, lighting));
    TRG_TRY(trg_shade(scene, lighting, THRONG_ALPHA_OPAQUE));
    TRG_TRY(trg_shade(scene, lighting, THRONG_ALPHA_MASK));
    return trg_shade_impostors(scene, lighting);
}

static throng_result draw_blended(throng_scene *scene, const trg_lighting *lighting, trg_cull_view *view) {
    view->parts = THRONG_PART_BLENDED;
    view->pass = view->pyramid.buffer ? TRG_PASS_TESTED : TRG_PASS_ONLY;
    TRG_TRY(cull(scene, view));
    return trg_blend_draw(scene, lighting);
}

static throng_result draw_parts(throng_scene *scene, trg_lighting *lighting, trg_cull_view *view,
                                uint32_t parts) {
    const contents held = survey(scene);
    parts &= held.parts;
    const bool occludes = parts && scene->options.cull == THRONG_CULL_GPU && !scene->options.occlusion_off &&
                          !scene->frozen && held.triangles >= scene->least_for_occlusion &&
                          trg_depth_is_readable(scene->context);
    // Sifting pays where impostors outnumber the pixels.
    const uint64_t pixels = (uint64_t)lighting->target.viewport.width * lighting->target.viewport.height;
    lighting->sifts = occludes && lighting->target.samples == 1 && !scene->options.impostors_off &&
                      !scene->options.lod_off && held.impostors >= pixels &&
                      pixels * sizeof(uint32_t) <= trg_context_max_storage_bytes(scene->context);
    if (parts & THRONG_PART_OPAQUE)
        TRG_TRY(draw_opaque(scene, lighting, view, occludes ? TRG_PASS_EARLY : TRG_PASS_ONLY));
    if (occludes) {
        TRG_TRY(trg_record_pass(scene->context, "occlusion"));
        TRG_TRY(trg_depth_pyramid(scene->context, &view->pyramid));
        if (parts & THRONG_PART_OPAQUE)
            TRG_TRY(draw_opaque(scene, lighting, view, TRG_PASS_LATE));
    }
    return parts & THRONG_PART_BLENDED ? draw_blended(scene, lighting, view) : THRONG_OK;
}

static throng_result draw(throng_scene *scene, const throng_camera *camera, throng_scene_part parts) {
    if (parts < THRONG_PART_OPAQUE || parts > THRONG_PART_ALL)
        return TRG_REPORT(scene->context, THRONG_ERROR_ARGUMENT, "scene part %d is unknown", (int)parts);
    trg_target_info target;
    TRG_TRY(trg_current_target(scene->context, &target));
    trg_view view;
    throng_error error;
    if (trg_view_from_camera(camera, &view, &error) != THRONG_OK)
        return trg_report(scene->context, &error);
    trg_view_set_depth(&view, target.reversed_depth);
    TRG_TRY(commit(scene));
    TRG_TRY(trg_shade_check(scene));
    const trg_view *culling = scene->frozen ? &scene->frozen_view : &view;
    trg_cull_view cull_view = trg_cull_view_of(culling, target.viewport, &scene->options);
    trg_lighting lighting;
    trg_lighting_begin(scene, &view, &target, culling->origin, &lighting);
    TRG_TRY(draw_parts(scene, &lighting, &cull_view, parts));
    if (parts & THRONG_PART_OPAQUE)
        trg_recording_stats(scene->context)->instances += throng_scene_count(scene);
    return THRONG_OK;
}

throng_result throng_scene_draw_part(throng_scene *scene, const throng_camera *camera,
                                     throng_scene_part part) {
    if (!scene)
        return THRONG_ERROR_ARGUMENT;
    const double start = trg_now_ms(), waited = trg_recording_stats(scene->context)->wait_ms;
    const throng_result result = draw(scene, camera, part);
    throng_stats *stats = trg_recording_stats(scene->context);
    stats->cpu_ms += trg_now_ms() - start - (stats->wait_ms - waited);
    return result;
}

throng_result throng_scene_draw(throng_scene *scene, const throng_camera *camera) {
    return throng_scene_draw_part(scene, camera, THRONG_PART_ALL);
}
