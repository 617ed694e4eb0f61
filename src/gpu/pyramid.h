// A pyramid of the farthest depths in ever larger squares of the viewport. gpu/pyramid.glsl reads it.
#ifndef TRG_GPU_PYRAMID_H
#define TRG_GPU_PYRAMID_H

#include "gpu/gpu.h"

// False too when no target is in use.
bool trg_depth_is_readable(throng_context *context);

// Records a pyramid of the current viewport as it is at this point of the frame. `pyramid` is storage of the
// context's, which the next call overwrites. Fails unless the depth is readable.
throng_result trg_depth_pyramid(throng_context *context, trg_span *pyramid);

#endif
