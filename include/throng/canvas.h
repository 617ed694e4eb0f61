// The canvas: how later sprites, tile maps, text, lines and particles are drawn. They all go to the current
// viewport, in the order of the calls, and neighbours of one kind share a draw call.
#ifndef THRONG_CANVAS_H
#define THRONG_CANVAS_H

#include <throng/camera.h>
#include <throng/shading.h>

#ifdef __cplusplus
extern "C" {
#endif

// x runs right and y down. Zeroed, a world unit is a pixel, with 0, 0 at the viewport's top left corner.
typedef struct throng_camera_2d {
    float target[2]; // a point of the world
    float anchor[2]; // where it appears, in pixels from the viewport's top left corner
    float zoom;      // pixels for each world unit, from 1e-9 to 1e9; default 1
    float rotation;  // radians that the world turns clockwise about the anchor
} throng_camera_2d;

// Between the world and pixels of the viewport. `in` and `out` may be the same.
void throng_camera_2d_to_screen(const throng_camera_2d *camera, const float in[2], float out[2]);
void throng_camera_2d_to_world(const throng_camera_2d *camera, const float in[2], float out[2]);

typedef enum throng_blend {
    THRONG_BLEND_ALPHA = 0,
    THRONG_BLEND_ADD,
    THRONG_BLEND_MULTIPLY, // darkens what is there, and leaves its alpha
} throng_blend;

typedef struct throng_canvas {
    throng_camera_2d camera;
    // Optional, and copied. It takes the place of `camera`: lines, labels, billboards and particles are then
    // in a scene's world, hidden by its depth, and blended in linear space.
    const throng_camera *space;
    bool on_top;      // in space: ignore depth
    bool keep_order;  // in space: do not sort alpha-blended billboards and particles from back to front
    throng_rect clip; // pixels of the viewport; all zeros for none
    throng_blend blend;
    throng_filter filter;
    throng_shading shading; // optional; compiled with CANVAS
} throng_canvas;

// Holds until it is set again, in later frames too. NULL restores the defaults.
throng_result throng_canvas_set(throng_context *context, const throng_canvas *canvas);

// As last set. Its `space` is the context's copy, which lasts until the canvas is set again.
throng_canvas throng_canvas_get(throng_context *context);

#ifdef __cplusplus
}
#endif
#endif
