// Each segment is one quad, on which the fragment stage works out the shape. Lengths are in pixels, with y down.
// TRG_PLAIN_SEGMENTS leaves out polylines and textures, and TRG_FLAT_SEGMENTS perspective too.
#include "draw/canvas.glsl"
#include "draw/lines/coverage.glsl"
#include "draw/lines/lines_shared.h"

TRG_CONSTANTS(1) TrgLines {
    trg_line_constants trg_lines;
};

// How a segment ends: throng_line_cap, then throng_line_join.
const uint TRG_BUTT = 0u, TRG_SQUARE = 1u, TRG_ROUND_CAP = 2u, TRG_MITER = 3u, TRG_BEVEL = 4u, TRG_ROUND_JOIN = 5u;

#ifdef TRG_FLAT_SEGMENTS
// Each further value here slows short segments by about a tenth.
// Along, and across. Mesa clips `noperspective` values wrongly, and w is 1 anyway.
layout(location = 0) TRG_VARYING vec2 trg_v_from_middle;
// The direction, half the length with any square caps, and the radius, which is negative for round caps.
layout(location = 1) flat TRG_VARYING vec4 trg_v_shape;
layout(location = 2) flat TRG_VARYING uint trg_v_color;
#else
layout(location = 0) TRG_VARYING vec3 trg_v_pixel; // homogeneous
layout(location = 1) flat TRG_VARYING vec4 trg_v_ends;
layout(location = 2) flat TRG_VARYING vec4 trg_v_shape; // the direction, and the radius at each end
// The colour at each end. Then how the start, the end, and the far ends of their neighbours end, a byte each.
// Then the bits of the length.
layout(location = 3) flat TRG_VARYING uvec4 trg_v_style;
#endif
#ifndef TRG_PLAIN_SEGMENTS
layout(location = 4) flat TRG_VARYING vec4 trg_v_along; // u at each end, then w
// A neighbour's direction away from the joint, its length, and the radius at its far end.
layout(location = 5) flat TRG_VARYING vec4 trg_v_before;
layout(location = 6) flat TRG_VARYING vec4 trg_v_after;
#endif

vec2 trg_across(vec2 direction) {
    return vec2(-direction.y, direction.x);
}
