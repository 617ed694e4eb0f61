// The models that baking stores: the whole scene as one, and each shape alone.
#ifndef TRG_ASSETS_BAKE_MODELS_H
#define TRG_ASSETS_BAKE_MODELS_H

#include "assets/bake/stored.h"

// Generates their levels and impostors, and appends the stored data to an empty output.
throng_result trg_store_models(const trg_gltf *gltf, trg_writer *out, throng_error *error);

// Whether the file holds all of them, as they are now.
throng_result trg_stored_state(const trg_gltf *gltf, throng_bake_state *state, throng_error *error);

#endif
