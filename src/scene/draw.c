// One view of a scene: upload what changed, cull, shade.
#include "base/clock.h"
#include "scene/shade/shade.h"

static throng_result commit(throng_scene *scene) {
    trg_store *store = &scene->store;
    if (!TRG_RESERVE(store->heap, scene->cullers, store->page_count))
        return TRG_REPORT(scene->context, THRONG_ERROR_OUT_OF_MEMORY, "no memory to draw the scene");
    while (scene->culler_count < store->page_count)
        scene->cullers[scene->culler_count++] = (trg_culler){0};
    TRG_TRY(trg_record_pass(scene->context, "upload"));
    for (uint32_t i = 0; i < store->page_count; i++) {
        if (i > 0)
            TRG_TRY(trg_bound_memory(scene->context));
        TRG_TRY(trg_page_commit(&store->pages[i], scene->context));
    }
    return THRONG_OK;
}

static throng_result cull(throng_scene *scene, const trg_cull_view *view) {
    trg_store *store = &scene->store;
    for (uint32_t i = 0; i < store->page_count; i++)
        TRG_TRY(trg_cull_plan(&scene->cullers[i], scene->library, &store->pages[i], view));
    if (scene->options.cull == THRONG_CULL_GPU)
        return trg_cull_on_gpu(scene->context, scene->cullers, store->pages, store->page_count, view);
    for (uint32_t i = 0; i < store->page_count; i++)
        TRG_TRY(trg_cull_on_cpu(scene->context, &scene->cullers[i], &store->pages[i], view));
    return THRONG_OK;
}

static throng_result draw(throng_scene *scene, const throng_camera *camera) {
    throng_rect viewport;
    TRG_TRY(trg_current_viewport(scene->context, &viewport));
    trg_view view;
    throng_error error;
    if (trg_view_from_camera(camera, &view, &error) != THRONG_OK)
        return trg_report(scene->context, &error);
    TRG_TRY(commit(scene));
    const trg_cull_view cull_view = trg_cull_view_of(&view, viewport, &scene->options);
    TRG_TRY(cull(scene, &cull_view));

    trg_shading shading;
    TRG_TRY(trg_shading_begin(scene, &view, &shading));
    TRG_TRY(trg_shade(scene, &shading, THRONG_ALPHA_OPAQUE));
    TRG_TRY(trg_shade(scene, &shading, THRONG_ALPHA_MASK));
    TRG_TRY(trg_shade(scene, &shading, THRONG_ALPHA_BLEND));
    trg_recording_stats(scene->context)->instances += scene->store.count;
    return THRONG_OK;
}

throng_result throng_scene_draw(throng_scene *scene, const throng_camera *camera) {
    if (!scene)
        return THRONG_ERROR_ARGUMENT;
    const double start = trg_now_ms(), waited = trg_recording_stats(scene->context)->wait_ms;
    const throng_result result = draw(scene, camera);
    throng_stats *stats = trg_recording_stats(scene->context);
    stats->cpu_ms += trg_now_ms() - start - (stats->wait_ms - waited);
    return result;
}
