// A target's picture as a PNG file.
#include <throng/assets.h>

#include "gpu/gpu.h"
#include "gpu/readback.h"

throng_result throng_target_save(throng_context *context, throng_target target, const char *path) {
    if (!context)
        return THRONG_ERROR_ARGUMENT;
    if (!path)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "throng_target_save needs a path");
    trg_heap *heap = trg_context_heap(context, THRONG_MEMORY_READBACK);
    uint8_t *pixels = NULL;
    throng_rect size;
    TRG_TRY(trg_read_now(context, target, heap, &pixels, &size));
    throng_error error;
    const throng_result result =
        throng_image_save(path, &(throng_image){size.width, size.height, pixels}, &error);
    trg_free(heap, pixels);
    return result == THRONG_OK ? result : trg_report(context, &error);
}
