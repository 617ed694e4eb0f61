// What both stages of merging the layer have.
#include "driver/bindings.glsl"
#include "scene/raster/raster_shared.h"

TRG_CONSTANTS(0) Constants {
    trg_layer_constants constants;
};
TRG_STORAGE(0) readonly buffer Layer {
    uvec2 pairs[];
};
