// What the shaders of the compute rasteriser read.
#ifndef TRG_SCENE_RASTER_SHARED_H
#define TRG_SCENE_RASTER_SHARED_H

#include "gpu/types_shared.h"

#define TRG_RASTER_THREADS 128U
#define TRG_RASTER_TILE 16U     // pixels along a side
#define TRG_RASTER_LIT_TILES 4U // that one workgroup lights
#define TRG_RASTER_VERTEX_WORDS 11U

#define TRG_RASTER_LIT 0x40000000U // in a depth, which is at most 1

// What a pixel's extra words hold.
#define TRG_EXTRA_DATA 1U   // what a data target takes
#define TRG_EXTRA_HALVES 2U // its colour, since a host's target may hold more than white

// The layer is one array of words. It has:
// - for each pixel, the bits of its depth, and 1 plus the number of the shape that owns it or, once lit, its
// colour;
// - for each tile, the last turn to own a pixel there;
// - for each turn from 0, where its winners start and how many there are;
// - the winners: the shapes that were nearest in some pixel when they were drawn;
// - for some targets, two extra words for each pixel.
TRG_STRUCT(trg_layer_constants) {
    trg_uvec4 size;   // the viewport's width and height; the tiles in a row; TRG_EXTRA_, or 0
    trg_uvec4 places; // where the tiles, the turns, the winners and the extra words start
    trg_uvec4
        window; // the top left pixel, as gl_FragCoord counts; what a row adds to y; 1 when depth is reversed
    trg_vec4 depths; // as the target stores them: the farthest, and what the nearest adds
};

TRG_STRUCT(trg_raster_constants) {
    trg_layer_constants layer;
    trg_uvec4 ranges; // the first's record; how many; the model's first index; the workgroups
    trg_uvec4
        state; // the turn, from 1; 1 to cull back faces; 1 when fronts are clockwise; 1 once depths are known
};

#endif
