// SDL2's renderer, as a peer for sprites. It is built where SDL2's headers are, and loads the library at run
// time, so that the program does not depend on it.
#ifndef BENCH_SDL_SPRITES_H
#define BENCH_SDL_SPRITES_H

#include <throng/assets.h>

#include "case.h"

typedef struct sdl_sprites {
    uint32_t count;
    float size;
    const float (*centres)[2];
    const throng_color *tints;
    throng_image image;
    bool in_bulk; // SDL_RenderGeometry, rather than SDL_RenderCopyF for each
} sdl_sprites;

// The mean time of a frame on SDL's OpenGL renderer, without a display; NaN where that does not open. Writes
// the name of the device that it ran on.
double sdl_sprites_ms(const bench_options *options, const sdl_sprites *sprites, char *device,
                      size_t device_size);

#endif
