// Draws the views of an impostor.
#ifndef TRG_ASSETS_IMPOSTOR_PICTURE_H
#define TRG_ASSETS_IMPOSTOR_PICTURE_H

#include "assets/levels/surface.h"
#include "gpu/srgb.h"

// Sums over the pixels that show the surface.
typedef struct trg_impostor_finish {
    double count, metallic, metallic_squared, roughness, occlusion;
} trg_impostor_finish;

typedef struct trg_impostor_picture {
    const throng_impostor *layout;
    const trg_srgb *srgb;
    float radius;             // in the surface's units
    uint8_t *color, *surface; // zeroed
    trg_impostor_finish finish;
} trg_impostor_picture;

// False when memory is exhausted.
bool trg_impostor_draw(trg_arena *scratch, const trg_surface *surface, trg_impostor_picture *picture);

#endif
