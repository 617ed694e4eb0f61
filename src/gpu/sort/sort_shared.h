// The sort takes one digit a pass. A workgroup handles a tile of pairs, and tiles are tallied in bands.
#ifndef TRG_GPU_SORT_SORT_SHARED_H
#define TRG_GPU_SORT_SORT_SHARED_H

#include "gpu/types_shared.h"

#define TRG_SORT_DIGIT_BITS 8u
#define TRG_SORT_DIGITS 256u // also the threads of a workgroup
#define TRG_SORT_PASSES 4u
#define TRG_SORT_TILE 2048u

// Tallies are rows of TRG_SORT_DIGITS words: one for each pass and band, and then one for each tile.
TRG_STRUCT(trg_sort_constants) {
    trg_uvec4 count; // the least, the most, the counter's word
    trg_uvec4 pass;  // the digit's shift, log2 of a band's tiles, the first band's row, the first tile's row
};

#endif
