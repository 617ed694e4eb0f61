// Gives a flattened model all its detail levels. Needs no GPU.
#ifndef TRG_ASSETS_GLTF_DETAIL_H
#define TRG_ASSETS_GLTF_DETAIL_H

#include "assets/gltf/flatten.h"
#include "assets/levels.h"

typedef enum trg_generation {
    TRG_GENERATE_NONE,
    TRG_GENERATE_QUICK,
    TRG_GENERATE_BEST,
} trg_generation;

// For a shape that becomes a model in a scene.
trg_generation trg_generation_for(const trg_gltf *gltf, const trg_gltf_shape *shape);
bool trg_is_worth_an_impostor(const trg_gltf_shape *shape);

typedef struct trg_detail {
    throng_level levels[THRONG_MAX_LEVELS];
    throng_model_desc model; // points into this struct, the flat model and the materials
    trg_levels *generated;   // free it with trg_levels_free, after a failure too
    bool impostor_settled;   // the model has its impostor, or none suits it
} trg_detail;

// The file's own levels, measured; then coarser ones, generated from the last of them.
// `materials` and `images` have an element for each of the flat model's materials.
throng_result trg_detail_build(trg_heap *heap, const trg_flat_model *flat, const throng_material *materials,
                               const throng_material_images *images, trg_generation generate,
                               trg_detail *detail, throng_error *error);

#endif
