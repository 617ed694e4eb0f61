// One view of a scene: upload what changed, cull, shade.
#include "scene/draw.h"

#include "base/clock.h"
#include "gpu/pyramid.h"
#include "scene/crowd/stances.h"
#include "scene/feed.h"
#include "scene/raster/choice.h"
#include "scene/raster/raster.h"
#include "scene/shade/impostor.h"

static throng_result list_page(throng_scene *scene, trg_culler *culler, trg_page *page) {
    if (!trg_reserve(scene->store.heap, &scene->drawn, (size_t)scene->drawn_count + 1, sizeof(trg_culler *)))
        return TRG_REPORT(scene->context, THRONG_ERROR_OUT_OF_MEMORY, "no memory to draw the scene");
    const trg_culler *before = scene->drawn_count ? scene->drawn[scene->drawn_count - 1] : NULL;
    culler->page = page;
    culler->first_slot = before ? before->first_slot + before->page->slot_capacity : 0;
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
    TRG_TRY(trg_crowd_commit(scene));
    return trg_shade_check(scene);
}

static throng_result cull(throng_scene *scene, const trg_lighting *lighting, const trg_cull_view *view) {
    for (uint32_t i = 0; i < scene->drawn_count; i++) {
        TRG_TRY(trg_cull_plan(scene->drawn[i], scene->library, view));
        if (view->pass == TRG_PASS_EARLY && lighting->raster_waits)
            trg_raster_postpone(scene, lighting, scene->drawn[i]);
    }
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
            found.parts |= model->scene_parts;
            found.triangles += trg_group_size(page, k) * model->info.levels[0].triangles;
        }
    }
    return found;
}

static throng_result draw_opaque(throng_scene *scene, const trg_lighting *lighting, trg_cull_view *view,
                                 uint32_t pass) {
    view->parts = THRONG_PART_OPAQUE;
    view->pass = pass;
    TRG_TRY(cull(scene, lighting, view));
    TRG_TRY(trg_shade(scene, lighting, THRONG_ALPHA_OPAQUE));
    TRG_TRY(trg_shade(scene, lighting, THRONG_ALPHA_MASK));
    if (lighting->raster_scale > 0 && !(pass == TRG_PASS_EARLY && lighting->raster_waits))
        TRG_TRY(trg_raster_draw(scene, lighting));
    return trg_shade_impostors(scene, lighting);
}

// For a view that is not the picture.
static throng_result begin_aside(throng_scene *scene, const trg_view *view,
                                 const throng_scene_options *options, const char *pass,
                                 trg_lighting *lighting, trg_cull_view *cull_view) {
    TRG_TRY(trg_lighting_begin(scene, view, view->origin, lighting));
    *cull_view = trg_cull_view_of(view, lighting->target.viewport, options);
    lighting->aside = cull_view->aside = true;
    return trg_continue_pass(scene->context, pass);
}

throng_result trg_draw_casters(throng_scene *scene, const trg_view *view, const throng_scene_options *options,
                               const char *pass) {
    trg_lighting lighting;
    trg_cull_view cull_view;
    TRG_TRY(begin_aside(scene, view, options, pass, &lighting, &cull_view));
    lighting.output = TRG_OUTPUT_DEPTH;
    cull_view.parts = THRONG_PART_ALL;
    TRG_TRY(cull(scene, &lighting, &cull_view));
    for (throng_alpha_mode mode = THRONG_ALPHA_OPAQUE; mode <= THRONG_ALPHA_BLEND; mode++)
        TRG_TRY(trg_shade(scene, &lighting, mode));
    return trg_shade_impostors(scene, &lighting);
}

static throng_result draw_blended(throng_scene *scene, const trg_lighting *lighting, trg_cull_view *view) {
    view->parts = THRONG_PART_BLENDED;
    view->pass = view->pyramid.buffer ? TRG_PASS_TESTED : TRG_PASS_ONLY;
    TRG_TRY(cull(scene, lighting, view));
    return trg_blend_draw(scene, lighting);
}

static throng_result make_pyramid(throng_scene *scene, trg_cull_view *view) {
    TRG_TRY(trg_record_pass(scene->context, "occlusion"));
    return trg_depth_pyramid(scene->context, &view->pyramid);
}

static throng_result draw_parts(throng_scene *scene, trg_lighting *lighting, trg_cull_view *view,
                                uint32_t parts) {
    const contents held = survey(scene);
    parts &= held.parts;
    const bool occludes = parts && scene->options.cull == THRONG_CULL_GPU && !scene->options.occlusion_off &&
                          !scene->frozen && held.triangles >= scene->least_for_occlusion &&
                          trg_depth_is_readable(scene->context);
    lighting->raster_waits = occludes && parts & THRONG_PART_OPAQUE && trg_raster_can_wait(scene, lighting);
    if (parts & THRONG_PART_OPAQUE)
        TRG_TRY(draw_opaque(scene, lighting, view, occludes ? TRG_PASS_EARLY : TRG_PASS_ONLY));
    if (occludes) {
        TRG_TRY(make_pyramid(scene, view));
        if (parts & THRONG_PART_OPAQUE)
            TRG_TRY(draw_opaque(scene, lighting, view, TRG_PASS_LATE));
        if (parts & THRONG_PART_BLENDED && lighting->raster_waits)
            TRG_TRY(make_pyramid(scene, view));
    }
    return parts & THRONG_PART_BLENDED ? draw_blended(scene, lighting, view) : THRONG_OK;
}

throng_result trg_scene_draw_numbers(throng_scene *scene, const trg_view *view,
                                     const throng_scene_options *options, bool ids) {
    trg_lighting lighting;
    trg_cull_view cull_view;
    TRG_TRY(begin_aside(scene, view, options, "pick", &lighting, &cull_view));
    lighting.numbers = !ids;
    lighting.constants.to_sun[3] = 1;
    const uint32_t parts = survey(scene).parts;
    if (parts & THRONG_PART_OPAQUE)
        TRG_TRY(draw_opaque(scene, &lighting, &cull_view, TRG_PASS_ONLY));
    return parts & THRONG_PART_BLENDED ? draw_blended(scene, &lighting, &cull_view) : THRONG_OK;
}

static throng_result draw_picture(throng_scene *scene, const trg_view *view, void *user) {
    const throng_scene_part parts = *(const throng_scene_part *)user;
    const trg_view *culling = scene->frozen ? &scene->frozen_view : view;
    trg_lighting lighting;
    TRG_TRY(trg_lighting_begin(scene, view, culling->origin, &lighting));
    if (scene->options.shadows && !scene->options.unlit && survey(scene).parts & parts)
        TRG_TRY(trg_shadows_prepare(scene, view, parts, &lighting));
    lighting.raster_scale = trg_raster_scale(scene, view, &lighting);
    trg_cull_view cull_view = trg_cull_view_of(culling, lighting.target.viewport, &scene->options);
    TRG_TRY(draw_parts(scene, &lighting, &cull_view, parts));
    if (parts & THRONG_PART_OPAQUE)
        trg_recording_stats(scene->context)->instances += throng_scene_count(scene);
    return THRONG_OK;
}

throng_result trg_draw_with(throng_scene *scene, const throng_camera *camera,
                            throng_result (*draw)(throng_scene *scene, const trg_view *view, void *user),
                            void *user) {
    if (!scene)
        return THRONG_ERROR_ARGUMENT;
    const double start = trg_now_ms(), waited = trg_recording_stats(scene->context)->wait_ms;
    trg_view view;
    throng_error error;
    if (trg_view_from_camera(camera, &view, &error) != THRONG_OK)
        return trg_report(scene->context, &error);
    throng_result result = commit(scene);
    if (result == THRONG_OK)
        result = draw(scene, &view, user);
    throng_stats *stats = trg_recording_stats(scene->context);
    stats->cpu_ms += trg_now_ms() - start - (stats->wait_ms - waited);
    return result;
}

throng_result throng_scene_draw_part(throng_scene *scene, const throng_camera *camera,
                                     throng_scene_part part) {
    if (scene && (part < THRONG_PART_OPAQUE || part > THRONG_PART_ALL))
        return TRG_REPORT(scene->context, THRONG_ERROR_ARGUMENT, "scene part %d is unknown", (int)part);
    return trg_draw_with(scene, camera, draw_picture, &part);
}

throng_result throng_scene_draw(throng_scene *scene, const throng_camera *camera) {
    return throng_scene_draw_part(scene, camera, THRONG_PART_ALL);
}
