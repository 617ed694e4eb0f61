// Shaders, as the build compiles them for every driver. See docs/batches.md.
#ifndef THRONG_SHADER_H
#define THRONG_SHADER_H

#include <throng/base.h>

// One stage, with static storage. The CMake function throng_compile_stage defines it. For
// your own compiled HLSL, set `dxbc` and `dxbc_bytes` alone, and keep the bytes for as long as the context.
typedef struct throng_shader_stage {
    const uint32_t *spirv; // for Vulkan 1.0
    size_t spirv_bytes;
    const char *glsl; // for OpenGL: GLSL 4.30, ended by a zero
    const void *dxbc; // for Direct3D 11: shader model 4.0 to 5.0; NULL unless THRONG_D3D11_SHADERS is on
    size_t dxbc_bytes;
} throng_shader_stage;

// A batch's shader. The CMake function throng_add_shader defines it; declare it with THRONG_DECLARE_SHADER.
typedef struct throng_batch_shader {
    const char *name;
    const throng_shader_stage *vertex, *fragment;
} throng_batch_shader;

#ifdef __cplusplus
#define THRONG_DECLARE_SHADER(name) extern "C" const throng_batch_shader name
#else
#define THRONG_DECLARE_SHADER(name) extern const throng_batch_shader name
#endif

#endif
