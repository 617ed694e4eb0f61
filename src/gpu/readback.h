// Reading a target and waiting for it.
#ifndef TRG_GPU_READBACK_H
#define TRG_GPU_READBACK_H

#include <throng/target.h>

#include "base/heap.h"

// Ends the frame, as throng_finish does. `pixels` comes from `heap`, and is the caller's after a success.
throng_result trg_read_now(throng_context *context, throng_target target, trg_heap *heap, uint8_t **pixels,
                           throng_rect *size);

#endif
