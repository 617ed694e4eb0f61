#version 450
#extension GL_GOOGLE_include_directive : require
// Empties the layer. NVIDIA's OpenGL clears a buffer at a fortieth of this speed.
#include "driver/bindings.glsl"
#include "scene/raster/raster_shared.h"

layout(local_size_x = TRG_RASTER_THREADS) in;

TRG_CONSTANTS(0) Constants {
    trg_layer_constants constants;
};
TRG_STORAGE(0) writeonly buffer Layer {
    uint layer[];
};

void main() {
    for (uint i = 0u; i < TRG_RASTER_CLEARED; i += TRG_RASTER_THREADS) {
        uint word = trg_group_index() * TRG_RASTER_CLEARED + i + gl_LocalInvocationIndex;
        if (word < constants.places.z)
            layer[word] = 0u;
    }
}
