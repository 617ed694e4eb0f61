// Explicit buffers: data that lasts from frame to frame, and is updated only where it changes.
#ifndef THRONG_BUFFER_H
#define THRONG_BUFFER_H

#include <throng/context.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct throng_buffer {
    uint64_t id;
} throng_buffer;

typedef struct throng_buffer_desc {
    size_t size;      // bytes, above 0
    const void *data; // `size` bytes, copied; absent: zeros
    // Keeps it in system memory, where throng_buffer_read works. By default it is write-only and in the GPU's
    // own memory, which the GPU reads faster.
    bool readable;
} throng_buffer_desc;

throng_buffer throng_buffer_create(throng_context *context, const throng_buffer_desc *desc);

// The handle goes stale at once; frames already recorded still complete.
throng_result throng_buffer_destroy(throng_context *context, throng_buffer buffer);

// Replaces `size` bytes from `offset`, and uploads those alone. What was recorded before this call, in this
// frame too, still sees the old contents.
throng_result throng_buffer_update(throng_context *context, throng_buffer buffer, size_t offset,
                                   const void *data, size_t size);

// Copies `size` bytes from `offset` of a readable buffer, with every update so far. It waits for the GPU only
// when a write to this buffer is still on its way.
throng_result throng_buffer_read(throng_context *context, throng_buffer buffer, size_t offset, void *data,
                                 size_t size);

#ifdef __cplusplus
}
#endif
#endif
