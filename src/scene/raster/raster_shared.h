// What the shaders of the compute rasteriser read.
#ifndef TRG_SCENE_RASTER_SHARED_H
#define TRG_SCENE_RASTER_SHARED_H

#include "gpu/types_shared.h"

#define TRG_RASTER_THREADS 64U
#define TRG_RASTER_TILE 16U // pixels along a side
#define TRG_RASTER_VERTEX_WORDS 11U

// The layer is one array of words. It has, for each pixel, the bits of its depth; then 1 plus the number of
// the triangle that owns it; then, for each tile, the last turn to own a pixel there; then the colours.
TRG_STRUCT(trg_layer_constants) {
    trg_uvec4 viewport;
    trg_uvec4 places; // where owners, tiles and colours start; the tiles in a row
};

TRG_STRUCT(trg_raster_constants) {
    trg_layer_constants layer;
    trg_uvec4 ranges; // the first's record; how many; the model's first index; the workgroups
    trg_uvec4 state; // the turn, or 0 while depth is found; 1 to cull back faces; 1 when fronts are clockwise
};

#endif
