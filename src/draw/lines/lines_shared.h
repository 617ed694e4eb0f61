#ifndef TRG_DRAW_LINES_SHARED_H
#define TRG_DRAW_LINES_SHARED_H

#include "gpu/types_shared.h"

// An item's style takes the place of the lowest bits of its width. Bits 0 and 1 hold a throng_line_cap.
#define TRG_LINE_STYLE_BITS 255U
#define TRG_LINE_JOIN_SHIFT 2U
#define TRG_LINE_WORLD_WIDTH 16U
#define TRG_LINE_POINT 32U  // a point of a polyline, not a whole segment
#define TRG_LINE_END 64U    // the point has a cap, not a join
#define TRG_LINE_DRAWS 128U // a segment runs from the point to the next item

TRG_STRUCT(trg_line_constants) {
    trg_uvec4 draw; // the items' count; 1 with a texture; its flags for trg_texel; the target's samples
};

#endif
