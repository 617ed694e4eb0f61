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
#define cull_pass trg_unknown(view.pass.x)

// The frame's trg_gpu_counts come before the sums of the blocks of counts.
#define FIRST_BLOCK_SUM 4u
