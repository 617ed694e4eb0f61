// A scene's lifetime and settings.
#include "scene/scene.h"

#include <math.h>

#include "scene/feed.h"
#include "scene/model_check.h"

throng_light throng_light_default(void) {
    return (throng_light){.to_sun = {0.45F, 0.75F, 0.5F},
                          .sun = {0.8F, 0.76F, 0.68F},
                          .sky = {0.3F, 0.34F, 0.42F},
                          .ground = {0.16F, 0.14F, 0.12F},
                          .fog_color = {203, 218, 234, 255}};
}

static throng_result read_options(throng_context *context, const throng_scene_options *given,
                                  throng_scene_options *options) {
    const throng_scene_options wanted = given ? *given : (throng_scene_options){0};
    if ((unsigned)wanted.cull > THRONG_CULL_OFF)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "cull mode %d is unknown", (int)wanted.cull);
    if (!(wanted.lod_pixels >= 0 && isfinite(wanted.lod_pixels)))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "lod_pixels is %g; it must be finite and not below 0", wanted.lod_pixels);
    if (wanted.attribute_bytes % 4 || wanted.attribute_bytes > THRONG_MAX_ATTRIBUTE_BYTES)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "attribute_bytes is %u; it must be a multiple of 4, at most %d",
                          wanted.attribute_bytes, THRONG_MAX_ATTRIBUTE_BYTES);
    *options = wanted;
    if (options->lod_pixels == 0)
        options->lod_pixels = 1;
    return THRONG_OK;
}

throng_scene *trg_scene_create(throng_context *context, const throng_scene_options *options,
                               size_t page_bytes) {
    throng_scene_options checked;
    trg_library *library = trg_library_of(context);
    if (!library || read_options(context, options, &checked) != THRONG_OK)
        return NULL;
    trg_heap *heap = trg_context_heap(context, THRONG_MEMORY_INSTANCES);
    throng_scene *scene = trg_allocate(heap, 1, sizeof *scene);
    const uint64_t id =
        scene ? trg_handles_add(&library->scenes, trg_context_heap(context, THRONG_MEMORY_OTHER), scene) : 0;
    if (!id) {
        trg_free(heap, scene);
        trg_report_new(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for a scene");
        return NULL;
    }
    *scene = (throng_scene){context,
                            library,
                            id,
                            checked,
                            .light = throng_light_default(),
                            .least_for_occlusion = 1 << 20,
                            .least_for_raster = {1 << 13, 1 << 26, 1 << 19}};
    // A software device's rasteriser has all the cores that its compute has.
    if (throng_context_device(context).software)
        scene->least_for_raster.each = scene->least_for_raster.cards = UINT64_MAX;
    scene->blend.binding_bytes = trg_context_max_storage_bytes(context);
    trg_store_init(&scene->store, heap, page_bytes, checked.attribute_bytes);
    return scene;
}

throng_scene *throng_scene_create(throng_context *context, const throng_scene_options *options) {
    return context ? trg_scene_create(context, options, trg_context_max_storage_bytes(context)) : NULL;
}

void throng_scene_destroy(throng_scene *scene) {
    if (!scene)
        return;
    for (uint32_t i = 0; i < scene->store.page_count; i++) {
        const trg_page *page = &scene->store.pages[i];
        for (uint32_t slot = 0; slot < page->slot_count; slot++)
            if (page->slots[slot].flags & TRG_SLOT_LIVE)
                trg_model_release(scene->library, trg_library_model(scene->library, page->slots[slot].model));
    }
    for (uint32_t i = 0; i < scene->culler_count; i++)
        trg_culler_free(&scene->cullers[i], scene->context);
    for (uint32_t i = 0; i < scene->feeds.slot_count; i++)
        trg_feed_free(scene, scene->feeds.slots[i].object);
    trg_handles_free(&scene->feeds, scene->store.heap);
    trg_free(scene->store.heap, scene->drawn);
    trg_free(scene->store.heap, scene->cullers);
    trg_picker_free(&scene->picker, scene->context);
    trg_blend_free(&scene->blend, scene->context);
    trg_raster_free(&scene->raster, scene->context);
    trg_depth_map_release(scene->context, scene->shadows.map);
    trg_queries_free(scene);
    trg_store_free(&scene->store, scene->context);
    trg_handles_remove(&scene->library->scenes, scene->listed_as);
    trg_free(scene->store.heap, scene);
}

throng_context *throng_scene_context(const throng_scene *scene) {
    return scene ? scene->context : NULL;
}

throng_result throng_scene_set_options(throng_scene *scene, const throng_scene_options *options) {
    if (!scene)
        return THRONG_ERROR_ARGUMENT;
    if (options && options->attribute_bytes && options->attribute_bytes != scene->store.attribute_bytes)
        return TRG_REPORT(scene->context, THRONG_ERROR_ARGUMENT,
                          "attribute_bytes cannot change from %u to %u", scene->store.attribute_bytes,
                          options->attribute_bytes);
    return read_options(scene->context, options, &scene->options);
}

throng_result throng_scene_freeze(throng_scene *scene, const throng_camera *camera) {
    if (!scene)
        return THRONG_ERROR_ARGUMENT;
    throng_error error;
    if (camera && trg_view_from_camera(camera, &scene->frozen_view, &error) != THRONG_OK)
        return trg_report(scene->context, &error);
    scene->frozen = camera != NULL;
    return THRONG_OK;
}

static bool all_within(const float *values, int count, float least) {
    for (int i = 0; i < count; i++)
        if (!(values[i] >= least && values[i] <= TRG_MAX_MAGNITUDE))
            return false;
    return true;
}

throng_result throng_scene_set_light(throng_scene *scene, const throng_light *light) {
    if (!scene)
        return THRONG_ERROR_ARGUMENT;
    const throng_light wanted = light ? *light : throng_light_default();
    if (!all_within(wanted.to_sun, 3, -TRG_MAX_MAGNITUDE) ||
        (wanted.to_sun[0] == 0 && wanted.to_sun[1] == 0 && wanted.to_sun[2] == 0))
        return TRG_REPORT(scene->context, THRONG_ERROR_ARGUMENT,
                          "to_sun is %g, %g, %g, which is no direction", wanted.to_sun[0], wanted.to_sun[1],
                          wanted.to_sun[2]);
    if (!all_within(wanted.sun, 3, 0) || !all_within(wanted.sky, 3, 0) || !all_within(wanted.ground, 3, 0) ||
        !all_within(&wanted.fog_distance, 1, 0))
        return TRG_REPORT(scene->context, THRONG_ERROR_ARGUMENT,
                          "the light's colours and fog_distance must be from 0 to 1e15");
    scene->light = wanted;
    return THRONG_OK;
}
