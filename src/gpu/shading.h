// A user's shading, whatever it shades.
#ifndef TRG_GPU_SHADING_H
#define TRG_GPU_SHADING_H

#include <throng/shading.h>

#include "gpu/gpu.h"

// What a context knows of one piece of code. It stays until the context goes, as pipelines are cached by the
// addresses of its programs.
typedef struct trg_shading_code {
    const throng_shading_code *code;
    uint32_t uniform_bytes, attribute_bytes, texture_count, output_count;
    trg_program programs[2 * THRONG_MAX_SHADING_STAGES]; // zeroed; for the layer that draws to fill
} trg_shading_code;

typedef struct trg_shading {
    trg_shading_code *code;
    uint32_t references;
    float margin;
    trg_texture *textures[THRONG_MAX_SHADING_TEXTURES];
    throng_sampler samplers[THRONG_MAX_SHADING_TEXTURES];
    char uniforms[]; // rounded up to 16 bytes
} trg_shading;

// Looks a handle up and takes a reference. The null handle gives NULL.
throng_result trg_shading_acquire(throng_context *context, throng_shading handle, throng_shading_kind kind,
                                  trg_shading **shading);
void trg_shading_release(throng_context *context, trg_shading *shading); // NULL is allowed

// Program `index` of the code: `plain` with these two of the code's stages and the user's resources. `plain`
// binds every slot below theirs.
const trg_program *trg_shading_program(const trg_shading *shading, uint32_t index, const trg_program *plain,
                                       uint32_t vertex_stage, uint32_t fragment_stage);

// Adds the uniforms, as they are now, and the textures.
throng_result trg_shading_bind(throng_context *context, const trg_shading *shading, trg_bindings *bindings);

#endif
