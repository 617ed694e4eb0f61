// Thick anti-aliased lines, drawn on the canvas. Positions are in its world, and those of 2 floats have z =
// 0. Everything is read during the call. Neighbouring calls with the same texture share a draw call.
#ifndef THRONG_LINES_H
#define THRONG_LINES_H

#include <throng/canvas.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum throng_line_cap {
    THRONG_CAP_BUTT = 0, // stops at the point
    THRONG_CAP_SQUARE,   // goes on for half the width
    THRONG_CAP_ROUND,
} throng_line_cap;

typedef enum throng_line_join {
    THRONG_JOIN_MITER = 0,
    THRONG_JOIN_BEVEL,
    THRONG_JOIN_ROUND,
} throng_line_join;

// Zeroed, or NULL wherever one is taken, it gives a white line 1 pixel wide.
typedef struct throng_line_style {
    throng_color color; // all zeros is white
    float width;        // pixels; default 1. Thinner lines fade.
    bool world_width;   // widths are in world units, so they follow zoom and perspective
    throng_line_cap cap;
    throng_line_join join;
    float miter_limit;      // a miter longer than this many widths is bevelled; at least 1; default 4
    throng_texture texture; // optional; multiplies the colour. Its x runs along the line, and its y across.
    float texture_length;   // world units of a polyline for each repeat; default: stretched once over it
    float texture_offset;   // a polyline's texture coordinate at its first point, when it repeats
} throng_line_style;

throng_result throng_line(throng_context *context, const float from[2], const float to[2],
                          const throng_line_style *style);
throng_result throng_line_3d(throng_context *context, const float from[3], const float to[3],
                             const throng_line_style *style);

typedef struct throng_segments {
    size_t count;
    throng_array from, to; // 2 floats each, or 3 with `has_z`
    bool has_z;
    throng_array colors; // throng_color, zeros too; optional, in place of the style's
    throng_array widths; // float; likewise
} throng_segments;

// Separate segments. One with a negative width, or a value that is not finite, is left out.
throng_result throng_line_segments(throng_context *context, const throng_segments *segments,
                                   const throng_line_style *style);

typedef struct throng_polyline {
    size_t count;
    throng_array points; // 2 floats each, or 3 with `has_z`
    bool has_z;
    bool closed;         // the last point joins the first
    throng_array colors; // throng_color for each point; optional, in place of the style's
    throng_array widths; // float for each point, 0 or more; likewise
} throng_polyline;

// Of points that repeat in a row, the first counts. A lone point shows its caps.
throng_result throng_line_polyline(throng_context *context, const throng_polyline *polyline,
                                   const throng_line_style *style);

// Outlines, centred on the shape's edge. A radius is 0 or more, in world units.
throng_result throng_line_rect(throng_context *context, const float min[2], const float max[2],
                               const throng_line_style *style);
throng_result throng_line_circle(throng_context *context, const float center[2], float radius,
                                 const throng_line_style *style);
throng_result throng_line_circle_3d(throng_context *context, const float center[3], const float normal[3],
                                    float radius, const throng_line_style *style);

// `transform` is optional: an affine matrix of 16 floats, stored as a camera's are.
throng_result throng_line_box(throng_context *context, const float min[3], const float max[3],
                              const float *transform, const throng_line_style *style);

// What `camera` sees, from its near plane to its far plane or to `distance` ahead of it, whichever comes
// first.
throng_result throng_line_frustum(throng_context *context, const throng_camera *camera, float distance,
                                  const throng_line_style *style);

#ifdef __cplusplus
}
#endif
#endif
