// A camera, checked and put in the one form that the rest of the library works with.
#ifndef TRG_VIEW_VIEW_H
#define TRG_VIEW_VIEW_H

#include <throng/camera.h>

// Everything but `origin` is relative to `origin`, which is the eye rounded to floats.
typedef struct trg_view {
    float origin[3];
    float eye[3];              // what that rounding left over
    float backward[3];         // unit vector against the line of sight
    float view_projection[16]; // to depth 1 (near) to 0 (far), whatever the camera's range; see below
    float depth_rows[2][4];    // its third row, for depth that is not reversed and depth that is
    float planes[6][4];        // unit normals inward; a plane at infinity is 0, 0, 0, 1
    bool orthographic;
    bool mirrored;         // counter-clockwise triangles in right-handed axes land clockwise on the screen
    float ndc_per_unit[2]; // x and y: size in clip space of a world unit, at distance 1 for perspective
} trg_view;

// Refuses a camera that is NULL, not finite or not invertible, with a message that says which.
throng_result trg_view_from_camera(const throng_camera *camera, trg_view *view, throng_error *error);

// Makes `view_projection` give depth 0 (near) to 1 (far) when not `reversed`, as a host's target may need.
void trg_view_set_depth(trg_view *view, bool reversed);

// The view that fills a viewport of the size of `part` with those pixels of a picture of `width` by `height`.
trg_view trg_view_narrowed(const trg_view *view, uint32_t width, uint32_t height, throng_rect part);

// The point of the world that lands on `x`, `y` (-1 to 1, y up), `depth` units from the eye along the line of
// sight.
void trg_view_unproject(const trg_view *view, double x, double y, double depth, float point[3]);

#endif
