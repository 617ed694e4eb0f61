#ifndef TRG_DRAW_SPRITES_SHARED_H
#define TRG_DRAW_SPRITES_SHARED_H

#include "gpu/types_shared.h"

// As throng_sprite_flag. An array of flags gives those of TRG_SPRITE_SWITCHES alone.
#define TRG_SPRITE_FLIP_X 1U
#define TRG_SPRITE_FLIP_Y 2U
#define TRG_SPRITE_HIDDEN 4U
#define TRG_SPRITE_SWITCHES 7U
#define TRG_SPRITE_EXACT_SIZE 8U
#define TRG_SPRITE_EXACT_TINT 16U

// Where a draw finds its sprites.
#define TRG_SPRITES_IN_ORDER 0U // records
#define TRG_SPRITES_LISTED 1U   // the records that culling listed
#define TRG_SPRITES_IN_ARRAYS 2U

// In words, the list starts with a trg_gpu_counts and a trg_draw_record.
#define TRG_SPRITE_LIST_RECORD 4U
#define TRG_SPRITE_LIST_FIRST 12U

// Culling gives each thread 32 sprites.
#define TRG_SPRITE_THREADS 64U

// The arrays of a bulk draw.
#define TRG_SPRITE_POSITIONS 0
#define TRG_SPRITE_POSITIONS_3D 1
#define TRG_SPRITE_ROTATIONS 2
#define TRG_SPRITE_SIZES 3
#define TRG_SPRITE_SCALES 4
#define TRG_SPRITE_PIVOTS 5
#define TRG_SPRITE_TINTS 6
#define TRG_SPRITE_SOURCES 7
#define TRG_SPRITE_FLAGS 8
#define TRG_SPRITE_ARRAYS 9

TRG_STRUCT(trg_sprite_record) {
    trg_vec4 place; // position, rotation
    trg_vec4 shape; // size, pivot
    trg_uvec4 look; // the tint; then in pairs of 16 bits: flags and layer, the source's corner, its size
};

TRG_STRUCT(trg_sprite_constants) {
    trg_uvec4 items; // x: TRG_SPRITES_; y: their count; z: a bit for each array given; w: 1 with attributes
    trg_uvec4 image; // the texture's width and height; z: the flags for trg_texel
    trg_vec4 texel;  // 1 divided by each; z: world units for a pixel, where clip-space w is 1
    trg_uvec4 first_words[3]; // of each array
    trg_sprite_record common_values;
};

TRG_STRUCT(trg_sprite_cull_constants) {
    trg_vec4 planes[4]; // for positions relative to `origin`
    trg_vec4 origin;    // w: the shading's margin
    trg_uvec4 sizes;    // the texture's width and height; z: the count of sprites; w: 1 in space
};

#endif
