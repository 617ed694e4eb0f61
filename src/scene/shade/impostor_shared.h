// What the impostor shaders read.
#ifndef TRG_SCENE_IMPOSTOR_SHARED_H
#define TRG_SCENE_IMPOSTOR_SHARED_H

#include "gpu/types_shared.h"

#define TRG_IMPOSTOR_VISIBLE 3
#define TRG_IMPOSTOR_RECORDS 4
#define TRG_IMPOSTOR_CORNERS 6

// Places in the images count in these parts of a pixel. The largest image takes all of 16 bits.
#define TRG_IMPOSTOR_STEPS 16U

#define TRG_SIFT_THREADS 256U

// The dither of partial coverage, in GLSL, for a cell of half a pixel of the images.
#define TRG_IMPOSTOR_CHANCE(cell) (fract(dot(cell, vec2(0.75487767, 0.56984029))) * 0.998 + 0.001)

TRG_STRUCT(trg_impostor_corner) {
    trg_uvec4 words; // the bits of three floats in model units; then x and y in the images
};

// They follow the material's, in one block.
TRG_STRUCT(trg_impostor_constants) {
    trg_vec4 grid; // half the views along a side; the last view along it; 1 / the images' side; the radius
    trg_uvec4
        places; // the words of the records that hold the count and the first entry; the level; the views
    trg_vec4 viewport; // its width and height; 1 when depth is reversed; how far rounding can move depth
};

#endif
