#include "scene/library.h"

#include "scene/crowd/skin.h"
#include "scene/model_check.h"
#include "scene/query/triangles.h"

static trg_heap *heap_of(const trg_library *library) {
    return trg_context_heap(library->context, THRONG_MEMORY_GEOMETRY);
}

static void destroy_library(throng_context *context, void *state) {
    trg_library *library = state;
    for (uint32_t i = 0; i < library->scenes.slot_count; i++)
        throng_scene_destroy(library->scenes.slots[i].object);
    for (uint32_t i = 0; i < library->handles.slot_count; i++)
        if (library->handles.slots[i].object)
            trg_model_release(library, library->handles.slots[i].object);
    trg_buffer_release(context, library->timelines);
    trg_handles_free(&library->scenes, trg_context_heap(context, THRONG_MEMORY_OTHER));
    trg_handles_free(&library->handles, trg_context_heap(context, THRONG_MEMORY_OTHER));
    trg_handles_free(&library->living, trg_context_heap(context, THRONG_MEMORY_OTHER));
    trg_free(trg_context_heap(context, THRONG_MEMORY_OTHER), library);
}

trg_library *trg_library_of(throng_context *context) {
    trg_attachment *attachment = trg_context_attachment(context, TRG_ATTACHED_SCENES);
    if (attachment->state)
        return attachment->state;
    trg_library *library = trg_allocate(trg_context_heap(context, THRONG_MEMORY_OTHER), 1, sizeof *library);
    if (!library) {
        trg_report_new(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for the list of models and scenes");
        return NULL;
    }
    *library = (trg_library){.context = context};
    *attachment = (trg_attachment){library, destroy_library};
    return library;
}

throng_result trg_library_get(trg_library *library, throng_model handle, trg_model **model) {
    *model = trg_handles_get(&library->handles, handle.id);
    if (!*model)
        return TRG_REPORT(library->context, THRONG_ERROR_STALE_HANDLE,
                          "the model's handle is null, was destroyed, or is another context's");
    return THRONG_OK;
}

void trg_model_release(trg_library *library, trg_model *model) {
    if (--model->references > 0)
        return;
    for (uint32_t i = 0; i < model->info.material_count; i++)
        for (int map = 0; map < THRONG_MAP_COUNT; map++)
            trg_texture_release(library->context, model->parts[i].textures[map]);
    trg_shading_release(library->context, model->shading);
    trg_model_release_impostor(library->context, model);
    trg_skin_free(library->context, model->skin);
    trg_triangles_free(library->context, model->triangles);
    trg_geometry_release(library->context, &model->geometry);
    trg_buffer_release(library->context, model->constants);
    library->living_count -= trg_handles_remove(&library->living, model->living) != NULL;
    trg_free(heap_of(library), model->parts);
    trg_free(heap_of(library), model->ranges);
    trg_free(heap_of(library), model);
}

throng_result trg_library_refit_cutouts(trg_library *library) {
    const uint64_t version = trg_textures_version(library->context);
    for (uint32_t i = 0; version != library->textures_version && i < library->living.slot_count; i++) {
        const trg_model *model = trg_library_model(library, i);
        for (uint32_t k = 0; model && k < model->info.material_count; k++) {
            trg_part *part = &model->parts[k];
            if (part->alpha_mode == THRONG_ALPHA_MASK &&
                part->fitted_version != trg_texture_version(part->textures[THRONG_MAP_BASE_COLOR]))
                TRG_TRY(trg_part_fit_cutout(library->context, part));
        }
    }
    library->textures_version = version;
    return THRONG_OK;
}

static throng_result build(trg_library *library, const throng_model_desc *desc, trg_model *model,
                           throng_model *handle) {
    throng_context *context = library->context;
    TRG_TRY(trg_model_build_materials(context, desc, model));
    TRG_TRY(trg_model_build_skin(context, desc->skin, model));
    TRG_TRY(trg_model_build_geometry(context, desc, model));
    TRG_TRY(trg_model_keep_triangles(context, desc, model));
    TRG_TRY(trg_model_build_impostor(context, desc->impostor, model));
    trg_heap *heap = trg_context_heap(context, THRONG_MEMORY_OTHER);
    model->living = trg_handles_add(&library->living, heap, model);
    if (model->living) {
        library->living_count++;
        library->timelines_stale |= model->skin != NULL;
        handle->id = trg_handles_add(&library->handles, heap, model);
    }
    return handle->id ? THRONG_OK
                      : TRG_REPORT(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for a model's handle");
}

static throng_result create(trg_library *library, const throng_model_desc *desc, throng_model *handle) {
    throng_error error;
    if (trg_model_check(desc, &error) != THRONG_OK)
        return trg_report(library->context, &error);
    if (library->living_count == THRONG_MAX_MODELS)
        return TRG_REPORT(library->context, THRONG_ERROR_LIMIT, "a context holds at most %d models",
                          THRONG_MAX_MODELS);
    trg_model *model = trg_allocate(heap_of(library), 1, sizeof *model);
    if (!model)
        return TRG_REPORT(library->context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for a model");
    *model = (trg_model){.references = 1};
    const throng_result result = build(library, desc, model, handle);
    if (result != THRONG_OK)
        trg_model_release(library, model);
    return result;
}

throng_model throng_model_create(throng_context *context, const throng_model_desc *desc) {
    throng_model handle = {0};
    trg_library *library = context ? trg_library_of(context) : NULL;
    if (library)
        create(library, desc, &handle);
    return handle;
}

throng_result trg_model_find(throng_context *context, throng_model handle, trg_model **model) {
    if (!context)
        return THRONG_ERROR_ARGUMENT;
    trg_library *library = trg_library_of(context);
    return library ? trg_library_get(library, handle, model) : THRONG_ERROR_OUT_OF_MEMORY;
}

throng_result throng_model_destroy(throng_context *context, throng_model model) {
    trg_model *found;
    TRG_TRY(trg_model_find(context, model, &found));
    trg_library *library = trg_library_of(context);
    trg_handles_remove(&library->handles, model.id);
    trg_model_release(library, found);
    return THRONG_OK;
}

throng_result throng_model_set_shading(throng_context *context, throng_model model, throng_shading shading) {
    trg_model *found;
    TRG_TRY(trg_model_find(context, model, &found));
    trg_shading *acquired;
    TRG_TRY(trg_shading_acquire(context, shading, THRONG_SHADING_SCENE, &acquired));
    trg_shading_release(context, found->shading);
    found->shading = acquired;
    return THRONG_OK;
}

throng_result throng_model_get_info(throng_context *context, throng_model model, throng_model_info *info) {
    trg_model *found;
    TRG_TRY(trg_model_find(context, model, &found));
    if (!info)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "the model's info is NULL");
    *info = found->info;
    return THRONG_OK;
}
