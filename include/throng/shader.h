// Shaders, as the build compiles them for every driver. See docs/batches.md.
#ifndef THRONG_SHADER_H
#define THRONG_SHADER_H

#include <throng/base.h>

// One stage, with static storage. The CMake function throng_compile_stage defines it.
typedef struct throng_shader_stage {
    const uint32_t *spirv; // for Vulkan 1.0
    size_t spirv_bytes;
    const char *glsl; // for OpenGL: GLSL 4.30, ended by a zero
} throng_shader_stage;

#endif
