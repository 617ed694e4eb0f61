// A model's impostor on the GPU.
#ifndef TRG_SCENE_IMPOSTOR_H
#define TRG_SCENE_IMPOSTOR_H

#include <throng/model.h>

#include "gpu/gpu.h"

typedef struct trg_impostor {
    trg_texture *color;  // with mipmaps down to a pixel for each view
    trg_texture *shape;  // the normal, and coverage
    trg_texture *relief; // how far the surface stands before its card, for four pixels of a row in each texel
    trg_buffer *corners; // four trg_impostor_corner for each view
    uint32_t views, view_pixels;
    float longest_edge; // of any card, from corner to corner, in model units
    float radius, metallic, roughness, occlusion;
    bool unlit;
} trg_impostor;

// Whether the context's budget has room for an impostor of this size.
bool trg_impostor_fits(throng_context *context, uint32_t views, uint32_t view_pixels);

struct trg_model;

// Gives a model that has its geometry a checked impostor, or none when the budget is spent. The model's
// sphere grows to hold all that the impostor draws.
throng_result trg_model_build_impostor(throng_context *context, const throng_impostor *from,
                                       struct trg_model *model);

// After a failure too.
void trg_model_release_impostor(throng_context *context, struct trg_model *model);

#endif
