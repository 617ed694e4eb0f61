#include "assets/impostor.h"
#include "scene/model/impostor.h"
#include "scene/model_check.h"

throng_model trg_model_create_baking(throng_context *context, const throng_model_desc *model,
                                     const throng_material_images *images, uint32_t image_count) {
    if (model->impostor || !trg_impostor_fits(context, TRG_BAKED_VIEWS, TRG_BAKED_VIEW_PIXELS))
        return throng_model_create(context, model);
    trg_heap *heap = trg_context_heap(context, THRONG_MEMORY_GEOMETRY);
    throng_impostor *impostor;
    throng_error error;
    if (trg_model_check(model, &error) != THRONG_OK ||
        trg_impostor_bake(heap, model, images, image_count, &impostor, &error) != THRONG_OK) {
        trg_report(context, &error);
        return (throng_model){0};
    }
    throng_model_desc full = *model;
    full.impostor = impostor;
    const throng_model handle = throng_model_create(context, &full);
    trg_free(heap, impostor);
    return handle;
}
