// Prepares a texture's levels on the CPU, so that every driver samples the same values.
#ifndef TRG_GPU_MIPMAPS_H
#define TRG_GPU_MIPMAPS_H

#include <throng/texture.h>

#include "base/heap.h"
#include "gpu/srgb.h"

enum {
    TRG_MAX_MIP_LEVELS = 32
};

typedef struct trg_mip_level {
    const uint8_t *pixels;
    size_t row_bytes;
    uint32_t width, height;
} trg_mip_level;

typedef struct trg_mipmaps {
    trg_mip_level levels[TRG_MAX_MIP_LEVELS]; // the first may be the caller's own pixels
    uint32_t level_count;
    uint8_t *memory; // for the caller to free
} trg_mipmaps;

// `desc` has been checked. False when memory is exhausted.
bool trg_mipmaps_build(trg_mipmaps *mipmaps, const throng_texture_desc *desc, const trg_srgb *srgb,
                       trg_heap *heap);

#endif
