// A cell of level L covers a square of 2 << L pixels, counted from the viewport's top left corner.
#ifndef TRG_GPU_PYRAMID_SHARED_H
#define TRG_GPU_PYRAMID_SHARED_H

#include "gpu/types_shared.h"

#define TRG_PYRAMID_LEVELS 16
#define TRG_PYRAMID_TILE_LEVELS 6 // those that one workgroup makes from its tile
#define TRG_PYRAMID_TILE 64       // pixels a side
#define TRG_PYRAMID_READS 4       // cells a side that one question may read
#define TRG_PYRAMID_GROUP 256     // threads

TRG_STRUCT(trg_pyramid_source) {
    trg_uvec4 last;   // the viewport's last column and row; samples; whether rows run upward
    trg_uvec4 corner; // the texel at its top left; tiles across and down
    trg_vec4 mapping; // scale and bias from stored to reversed depth
};

#endif
