// What the host examples share: a field of pyramids for Throng to draw, and a wall for the host to stand in
// it.
#ifndef CROWD_H
#define CROWD_H

#include <throng/throng.h>

enum {
    WIDTH = 640,
    HEIGHT = 360,
    SAVED_FRAME = 4, // given a file name, an example saves this frame and ends
};

#define EYE                                                                                                  \
    { 0, 7, 18 }
#define FOV_DEGREES 45.0F
#define WALL                                                                                                 \
    { -5, 0, 5, 5 } // left, bottom, right and top, at z = 0
#define WALL_COLOR                                                                                           \
    { 60, 170, 200, 255 }
#define SKY_COLOR                                                                                            \
    { 20, 30, 50, 255 }

// `gpu` may be NULL. Returns NULL on failure.
throng_scene *make_crowd(throng_context *gpu);

// RGBA, WIDTH by HEIGHT.
void save_picture(const char *path, const void *pixels, bool bottom_first, throng_error *error);

// Destroys the context and prints the first of `error` and its last error. Returns the exit status.
int leave(throng_context *gpu, const throng_error *error);

#endif
