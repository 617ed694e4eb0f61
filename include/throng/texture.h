// Textures: images that materials sample.
#ifndef THRONG_TEXTURE_H
#define THRONG_TEXTURE_H

#include <throng/context.h>

#ifdef __cplusplus
extern "C" {
#endif

// In every handle, an id of 0 means none, and is what a failed call returns.
typedef struct throng_texture {
    uint64_t id;
} throng_texture;

typedef enum throng_texture_content {
    THRONG_TEXTURE_COLOR = 0, // sRGB with straight alpha; visible colours are bled under clear pixels
    THRONG_TEXTURE_OPAQUE,    // sRGB whose alpha means nothing; every pixel keeps its colour
    THRONG_TEXTURE_DATA,      // linear values, such as normals or roughness
} throng_texture_content;

typedef struct throng_texture_desc {
    uint32_t width, height; // 1 to throng_device_info.max_texture_size
    const void *pixels;     // RGBA, 8 bits each, top row first; copied
    size_t row_bytes;       // 0 when tightly packed
    throng_texture_content content;
    bool no_mipmaps;
    uint32_t max_levels; // the full size and its halvings; 0 for all, down to one pixel
} throng_texture_desc;

throng_texture throng_texture_create(throng_context *context, const throng_texture_desc *desc);

// Replaces a rectangle of pixels for what is drawn from now on, without waiting for the GPU. `pixels` and
// `row_bytes` are as in throng_texture_desc. A texture with mipmaps can only be replaced whole.
throng_result throng_texture_update(throng_context *context, throng_texture texture, throng_rect rect,
                                    const void *pixels, size_t row_bytes);

// The handle goes stale at once. The image lives on while models or unfinished frames use it.
throng_result throng_texture_destroy(throng_context *context, throng_texture texture);

typedef enum throng_wrap {
    THRONG_WRAP_REPEAT = 0,
    THRONG_WRAP_CLAMP,
    THRONG_WRAP_MIRROR,
} throng_wrap;

typedef enum throng_filter {
    THRONG_FILTER_LINEAR = 0,
    THRONG_FILTER_NEAREST,
} throng_filter;

typedef struct throng_sampler {
    throng_wrap wrap_u, wrap_v;
    throng_filter magnify, minify;
    bool no_mipmaps; // read the full-size image alone
} throng_sampler;

#ifdef __cplusplus
}
#endif
#endif
