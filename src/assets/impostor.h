// Bakes impostors. Needs no GPU.
#ifndef TRG_ASSETS_IMPOSTOR_H
#define TRG_ASSETS_IMPOSTOR_H

#include "assets/levels.h"

enum {
    TRG_BAKED_VIEWS = 16,
    TRG_BAKED_VIEW_PIXELS = 32,
};

// `model` is checked, and has its levels. `images` is optional, and holds the maps of its first `image_count`
// materials. Gives NULL for a model that an impostor would not suit. Free the result with trg_free.
throng_result trg_impostor_bake(trg_heap *heap, const throng_model_desc *model,
                                const throng_material_images *images, uint32_t image_count,
                                throng_impostor **impostor, throng_error *error);

// As throng_model_create, with an impostor if the model has none yet, one suits it, and the context has room.
throng_model trg_model_create_baking(throng_context *context, const throng_model_desc *model,
                                     const throng_material_images *images, uint32_t image_count);

#endif
