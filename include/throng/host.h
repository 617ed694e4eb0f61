// Drawing inside a program that has its own renderer: what is the same for every graphics API. The rest is in
// <throng/vulkan.h>, <throng/opengl.h> and <throng/d3d11.h>.
#ifndef THRONG_HOST_H
#define THRONG_HOST_H

#include <throng/camera.h>
#include <throng/target.h>
#include <throng/texture.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    THRONG_MAX_COLOR_ATTACHMENTS = 4
};

// How the host uses its colour and depth.
typedef struct throng_conventions {
    bool reversed_depth; // the depth buffer holds 1 at the near plane, and greater is nearer
    // Colour in a plain normalised format is taken to be sRGB-encoded, as a display wants it. Set this when
    // it holds linear values. sRGB and float formats always take linear values.
    bool linear_color;
} throng_conventions;

// The matrices that the host draws its own geometry with.
typedef struct throng_matrices {
    const void *view, *projection; // 16 floats each
    throng_depth_range depth;
    bool transposed; // the translation is at 3, 7 and 11, as in raylib's Matrix
    bool y_down;     // clip-space y points down the picture, as in Vulkan with a viewport of positive height
} throng_matrices;

// A camera that puts each point on the host's pixel, at the host's depth. Without both matrices it is one
// that throng_scene_draw refuses with a message.
throng_camera throng_camera_from(const throng_matrices *matrices);

// Copies the colour of one of Throng's own targets, as it is at this point of the frame, to a texture that
// materials or the host can sample: sRGB, premultiplied, top row first, with the samples averaged and no
// mipmaps. A null `*texture` is created, and is the caller's to destroy. Any other must come from an earlier
// capture of the same size, and is overwritten.
throng_result throng_target_capture(throng_context *context, throng_target target, throng_texture *texture);

#ifdef __cplusplus
}
#endif
#endif
