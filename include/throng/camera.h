// Cameras. Matrices are 16 floats with the translation at 12, 13 and 14, as DirectXMath, GLM and cglm store
// them. Nothing here needs a GPU.
#ifndef THRONG_CAMERA_H
#define THRONG_CAMERA_H

#include <throng/base.h>

#ifdef __cplusplus
extern "C" {
#endif

// What a projection does to depth: near plane first, far plane second.
typedef enum throng_depth_range {
    THRONG_DEPTH_ZERO_TO_ONE = 0,  // Vulkan, Direct3D
    THRONG_DEPTH_MINUS_ONE_TO_ONE, // OpenGL
    THRONG_DEPTH_ONE_TO_ZERO,      // reversed
    THRONG_DEPTH_ONE_TO_MINUS_ONE, // reversed OpenGL
} throng_depth_range;

// A point p lands at projection * view * (p - origin), with clip-space y up. Fill it with your own
// matrices (perspective or orthographic, either handedness, finite or not), or call throng_camera_look.
typedef struct throng_camera {
    float view[16]; // affine and invertible
    float projection[16];
    throng_depth_range depth;
    float origin[3]; // optional: keep it near the eye, and `view` stays precise far from the world's origin
} throng_camera;

typedef struct throng_look {
    float eye[3], target[3];
    float up[3];        // default +y; when it is parallel to the line of sight, another axis serves
    float aspect;       // width / height; required
    float fov_degrees;  // vertical, below 180; default 60
    float ortho_height; // above 0: orthographic, showing this many world units from bottom to top
    float near_plane;   // world units; default 0.01
    float far_plane;    // default: none for perspective, 10,000 for orthographic
    bool left_handed;
    double origin[3]; // optional: `eye` and `target` count from here, and so move finely far from zero
} throng_look;

// A camera with reversed depth and its origin at the eye. Values that make no camera (the eye on the
// target, no aspect) give one that throng_scene_draw refuses with a message.
throng_camera throng_camera_look(const throng_look *look);

#ifdef __cplusplus
}
#endif
#endif
