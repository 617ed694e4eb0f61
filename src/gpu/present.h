// What the window library needs of the GPU layer.
#ifndef TRG_GPU_PRESENT_H
#define TRG_GPU_PRESENT_H

#include <throng/target.h>

#include "driver/driver.h"

// As throng_context_create, on a device that can draw to `surface`, which may be NULL.
throng_context *trg_context_create(const throng_context_desc *desc, const trg_window_surface *surface,
                                   throng_error *error);

// As throng_frame_end, and then shows the target, stretched to the surface.
throng_result trg_present(throng_context *context, throng_target target);

#endif
