// What the impostor shaders read.
#ifndef TRG_SCENE_IMPOSTOR_SHARED_H
#define TRG_SCENE_IMPOSTOR_SHARED_H

#include "gpu/types_shared.h"

#define TRG_IMPOSTOR_VISIBLE 3
#define TRG_IMPOSTOR_RECORDS 4
#define TRG_IMPOSTOR_CORNERS 6

// Places in the images count in these parts of a pixel. The largest image takes all of 16 bits.
#define TRG_IMPOSTOR_STEPS 16U

TRG_STRUCT(trg_impostor_corner) {
    trg_uvec4 words; // the bits of three floats in model units; then x and y in the images
};

// They follow the material's, in one block.
TRG_STRUCT(trg_impostor_constants) {
    trg_vec4 grid; // half the views along a side; the last view along it; 1 / the images' side; the radius
    trg_uvec4
        places; // the words of the records that hold the count and the first entry; the level; the views
};

#endif
