#ifndef TRG_DRAW_CANVAS_SHARED_H
#define TRG_DRAW_CANVAS_SHARED_H

#include "gpu/types_shared.h"

#define TRG_QUADS_PER_INSTANCE 4096U

// What sampling a texture gives, where that is not sRGB with straight alpha.
#define TRG_TEXEL_LINEAR 1U
#define TRG_TEXEL_PREMULTIPLIED 2U

TRG_STRUCT(trg_canvas_constants) {
    trg_mat4 to_clip;   // from positions relative to `origin`; in 2D, z is ignored
    trg_vec4 origin;    // w: 1 in space, 0 in 2D
    trg_vec4 viewport;  // its width and height in pixels; then 2 divided by each
    trg_vec4 right, up; // unit vectors of the world along the screen; right.w: the zoom, in 2D
    trg_uvec4 flags;    // x: 1 when the target takes linear values; y: 1 when depth is reversed
};

#endif
