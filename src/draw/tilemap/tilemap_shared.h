#ifndef TRG_DRAW_TILEMAP_SHARED_H
#define TRG_DRAW_TILEMAP_SHARED_H

#include "gpu/types_shared.h"

// Cells lie in square chunks, each in a slot of its layer's array. An infinite layer also keeps a hash table
// in that array, whose entries are a chunk's key and its slot plus 1.
#define TRG_CHUNK_SHIFT 5
#define TRG_CHUNK_SIDE 32
#define TRG_CHUNK_CELLS 1024U
#define TRG_CHUNK_HASH 2654435761U

// A chunk's overview: its mean colours at 16x16, 8x8 and so on down to 1x1.
#define TRG_OVERVIEW_WORDS 341U

#define TRG_BAKE_TEXELS 2048U // for each workgroup

// How a layer is drawn: as a quad for each thing, or as one quad whose pixels look things up.
#define TRG_TILES_CELL_QUADS 0U
#define TRG_TILES_OBJECT_QUADS 1U
#define TRG_TILES_IMAGE 2U
#define TRG_TILES_PICTURES 3U // cells that their tiles fill exactly
#define TRG_TILES_MEANS 4U    // cells too small to show more than a colour
#define TRG_TILES_LIGHT 5U

#define TRG_TILES_NEAREST 1U
#define TRG_TILES_ISOMETRIC 2U
#define TRG_TILES_SHIFTED_ROWS 4U
#define TRG_TILES_SHIFTED_COLUMNS 8U
#define TRG_TILES_SHIFTED_EVEN 16U
#define TRG_TILES_HEXAGONAL 32U
#define TRG_TILES_REPEAT_X 64U
#define TRG_TILES_REPEAT_Y 128U
#define TRG_TILES_LEFTWARD 256U
#define TRG_TILES_UPWARD 512U

// A map's art is one array of words: a record for each tile id, then pictures. A picture is its premultiplied
// sRGB texels, followed by each halving of them. Pairs of sizes or places share a word, x in the low half.
#define TRG_TILE_WORDS 8U
TRG_STRUCT(trg_tile_record) {
    uint32_t texels, size; // of the picture shown now
    uint32_t mean;         // the last texel of its own picture
    uint32_t unused;
    float width, height, offset_x, offset_y;
};

#define TRG_OBJECT_WORDS 9U // a throng_tile_object

TRG_STRUCT(trg_bake_job) {
    uint32_t from;      // the rectangle's place in the texture, or the level before
    uint32_t from_size; // 0 for the texture
    uint32_t to, to_size;
    uint32_t first; // texel
};

TRG_STRUCT(trg_layer_constants) {
    trg_uvec4 mode; // x: how it is drawn; y: flags; z: the overview's level, or 0; w: the ambient light
    trg_uvec4
        store; // x: chunks in a row, or 0 when hashed; y: the table's first word; z: its bits; w: tile ids
    trg_uvec4 bounds; // signed: the least and the greatest cell that may be stored
    // Signed x, y: the quads' first column and row, or the cell that lookups count from; z: columns; w:
    // quads. An image has its picture's texels and size in z and w.
    trg_uvec4 window;
    trg_vec4 color;
    trg_vec4 place;     // xy: where quads count from; zw: the pitch of columns and rows
    trg_vec4 cover;     // the one quad's corner, from the camera's target, and its size
    trg_vec4 to_lookup; // a 2x2 matrix from the world to cells, or to widths and heights of an image
    trg_vec4 lookup;    // xy: at the quad's corner; zw: the size of a pixel's filter, in cells of the level
    trg_vec4 scale;     // x: world units across a pixel; y: 1 / a cell's area; zw: a cell's size
};

#endif
