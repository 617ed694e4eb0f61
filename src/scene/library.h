// A context's models and scenes.
#ifndef TRG_SCENE_LIBRARY_H
#define TRG_SCENE_LIBRARY_H

#include <throng/scene.h>

#include "base/handles.h"
#include "scene/model/model.h"

enum {
    TRG_MESH_PROGRAMS = 40
};

typedef struct trg_library {
    throng_context *context;
    trg_handles handles; // the user's
    trg_handles living;  // also the destroyed models that still have instances
    uint32_t living_count;
    trg_handles scenes;
    uint64_t textures_version; // when the cutouts were last brought up to date
    trg_buffer *timelines;     // see crowd/timelines.h; NULL until a model has a skin
    bool timelines_stale;
    trg_program mesh_programs[TRG_MESH_PROGRAMS]; // filled as they are needed: see shade/programs.c
} trg_library;

// Made on first use. NULL, and reported, when memory is exhausted.
trg_library *trg_library_of(throng_context *context);

throng_result trg_library_get(trg_library *library, throng_model handle, trg_model **model);
throng_result trg_model_find(throng_context *context, throng_model handle, trg_model **model);

// Below THRONG_MAX_MODELS, and the model's own for as long as it lives.
static inline uint32_t trg_model_index(const trg_model *model) {
    return trg_handle_index(model->living);
}

static inline trg_model *trg_library_model(const trg_library *library, uint32_t index) {
    return library->living.slots[index].object;
}

// Fits again the masked materials whose textures have been updated.
throng_result trg_library_refit_cutouts(trg_library *library);

// Frees the model with its last reference.
void trg_model_release(trg_library *library, trg_model *model);

#endif
