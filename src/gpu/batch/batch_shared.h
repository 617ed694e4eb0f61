// What batch shaders read.
#ifndef TRG_GPU_BATCH_SHARED_H
#define TRG_GPU_BATCH_SHARED_H

#include "gpu/types_shared.h"

#define TRG_BATCH_ARRAYS 8

// The built-in shader's locations.
#define TRG_BATCH_POSITION 0
#define TRG_BATCH_UV 1
#define TRG_BATCH_VERTEX_COLOR 2
#define TRG_BATCH_COLOR 3
#define TRG_BATCH_UV_RECT 4
#define TRG_BATCH_TRANSFORM 5

#define TRG_REPEAT_GROUP 256U

TRG_STRUCT(trg_batch_constants) {
    trg_mat4 view_projection; // of positions relative to `origin`
    trg_vec4 origin;          // w: the alpha cutoff
    trg_uvec4 draw;      // the first instance of this piece of the draw, whether to blend, and to encode sRGB
    trg_uvec4 locations; // a bit for each that is: missing, the first row of a matrix, UNORM8
    // Instance i of the piece reads element z + (x + i) / y.
    trg_uvec4 arrays[TRG_BATCH_ARRAYS];
};

// Word w of instance i is word `first_word + (phase + i) / step * stride + w` of the source.
TRG_STRUCT(trg_repeat_constants) {
    trg_uvec4 source; // first word, phase, step, stride in words
    trg_uvec4 words;  // x: how many to write
};

#endif
