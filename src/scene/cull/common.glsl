// What every culling shader has.
#include "driver/bindings.glsl"
#include "scene/cull/cull_shared.h"

TRG_CONSTANTS(0) Constants {
    trg_cull_constants view;
};

#define cluster_total view.sizes.x
#define count_total view.sizes.y
#define request_total view.sizes.z
#define stale_total view.sizes.w
// The second term is 0. With a branch on a constant alone, Mesa 22's Vulkan compiles a shader again and leaks it.
#define cull_pass (view.pass.x + (gl_WorkGroupID.y >> 16))

// The frame's trg_gpu_counts come before the sums of the blocks of counts.
#define FIRST_BLOCK_SUM 4u
