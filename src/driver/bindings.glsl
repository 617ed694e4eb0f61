// Where a shader's resources are bound. Slots count from 0 within each kind; see driver/program.h.
#ifndef TRG_DRIVER_BINDINGS_GLSL
#define TRG_DRIVER_BINDINGS_GLSL

#define TRG_CONSTANTS(slot) layout(std140, binding = slot) uniform
#define TRG_STORAGE(slot) layout(std430, binding = 4 + slot)
#define TRG_TEXTURE(slot) layout(binding = 12 + slot) uniform

#define trg_group_index() (gl_WorkGroupID.y * 32768u + gl_WorkGroupID.x)

#endif

// In compute: the same value, which the compiler cannot tell. Given a branch or a loop on constants alone,
// Mesa 22's Vulkan compiles a shader again for each use, and leaks it.
#define trg_unknown(constant) ((constant) + (gl_WorkGroupID.y >> 16))
