// Atlases: many images in one texture, so that their sprites share a draw call.
#ifndef THRONG_ATLAS_H
#define THRONG_ATLAS_H

#include <throng/assets.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct throng_atlas_desc {
    const throng_image *images; // read during the call and not kept
    size_t count;
    // Pixels around each image that repeat its edge: a power of two up to 64; default 4. Images shrink
    // smoothly to 1 / (2 x padding) of their size. At no size does one bleed into another.
    uint32_t padding;
} throng_atlas_desc;

// Packs the images into a new texture, and writes where each lies to `sources`, which has room for `count`.
// Fails with THRONG_ERROR_LIMIT when they do not fit in the device's largest texture.
throng_texture throng_atlas_create(throng_context *context, const throng_atlas_desc *desc,
                                   throng_rect *sources);

#ifdef __cplusplus
}
#endif
#endif
