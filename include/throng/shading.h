// Custom shading: your own GLSL functions inside Throng's shaders. See docs/shaders.md.
#ifndef THRONG_SHADING_H
#define THRONG_SHADING_H

#include <throng/shader.h>
#include <throng/texture.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    THRONG_MAX_SHADING_TEXTURES = 4,
    THRONG_MAX_SHADING_STAGES = 16,
};

typedef enum throng_shading_kind {
    THRONG_SHADING_SCENE = 1,
    THRONG_SHADING_CANVAS,
} throng_shading_kind;

// Made by the CMake function throng_add_shading, with static storage. The fields are not for you to fill.
typedef struct throng_shading_code {
    const char *name;
    throng_shading_kind kind;
    const throng_shader_stage *stages[THRONG_MAX_SHADING_STAGES];
} throng_shading_code;

#ifdef __cplusplus
#define THRONG_DECLARE_SHADING(name) extern "C" const throng_shading_code name
#else
#define THRONG_DECLARE_SHADING(name) extern const throng_shading_code name
#endif

// Code, with values for its uniforms and textures.
typedef struct throng_shading {
    uint64_t id;
} throng_shading;

typedef struct throng_shading_desc {
    const throng_shading_code *code;
    // The farthest that your function moves a vertex, in model units. Bounds are widened by it; with too
    // little, instances vanish early at the edges of the view.
    float margin;
} throng_shading_desc;

// Its uniforms start as zeros, and its textures as white.
throng_shading throng_shading_create(throng_context *context, const throng_shading_desc *desc);

// The handle goes stale at once. The shading lives on while models use it.
throng_result throng_shading_destroy(throng_context *context, throng_shading shading);

// These apply to later draws, in this frame too.

// Copies the THRONG_UNIFORMS block, in std140 layout. `size` is the block's, or that rounded up to 16.
throng_result throng_shading_set_uniforms(throng_context *context, throng_shading shading, const void *data,
                                          size_t size);

// For THRONG_TEXTURE(`slot`). The null texture is white, and `sampler` may be NULL.
throng_result throng_shading_set_texture(throng_context *context, throng_shading shading, uint32_t slot,
                                         throng_texture texture, const throng_sampler *sampler);

#ifdef __cplusplus
}
#endif
#endif
