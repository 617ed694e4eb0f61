// The life of buffers and images: made, counted, and freed once the GPU is done with them.
#include <inttypes.h>

#include "gpu/state.h"

static uint64_t bytes_of(const trg_resource *resource) {
    return resource->buffer ? resource->buffer->bytes : resource->image->bytes;
}

static uint64_t *count_of(throng_context *context, const trg_resource *resource) {
    const bool mapped = resource->buffer && resource->buffer->mapped;
    return &context->gpu_memory.bytes[mapped ? THRONG_PLACE_SYSTEM : THRONG_PLACE_DEVICE][resource->kind];
}

static throng_result check_allocation(throng_context *context, const char *what, uint64_t bytes) {
    const uint64_t limit = context->driver->limits.allocation_bytes;
    if (bytes > limit)
        return TRG_REPORT(context, THRONG_ERROR_LIMIT,
                          "%s of %" PRIu64 " bytes is past this device's limit of %" PRIu64, what, bytes,
                          limit);
    return trg_check_device(context);
}

throng_result trg_resource_adopt(throng_context *context, trg_resource *resource, throng_result result,
                                 const throng_error *error) {
    if (result == THRONG_OK) {
        *count_of(context, resource) += bytes_of(resource);
        return THRONG_OK;
    }
    trg_free(trg_records_heap(context), resource);
    trg_driver_result(context, result, error);
    return result;
}

throng_result trg_buffer_make(throng_context *context, const trg_buffer_desc *desc, trg_buffer **buffer) {
    if (desc->size == 0)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "a buffer's size is 0");
    TRG_TRY(check_allocation(context, "a buffer", desc->size));
    trg_buffer *made = trg_allocate(trg_records_heap(context), 1, sizeof *made);
    if (!made)
        return TRG_REPORT_NO_MEMORY(context, "a buffer's record");
    *made = (trg_buffer){.resource.kind = desc->kind, .size = desc->size, .uses = desc->uses};
    throng_error error;
    const throng_result result =
        context->driver->calls->create_buffer(context->driver, desc, &made->resource.buffer, &error);
    TRG_TRY(trg_resource_adopt(context, &made->resource, result, &error));
    *buffer = made;
    return THRONG_OK;
}

throng_result trg_buffer_create(throng_context *context, throng_memory_kind kind, uint32_t uses, size_t size,
                                trg_buffer **buffer) {
    return trg_buffer_make(context, &(trg_buffer_desc){size, uses, TRG_CPU_NONE, kind}, buffer);
}

void trg_buffer_release(throng_context *context, trg_buffer *buffer) {
    if (buffer)
        trg_resource_release(context, &buffer->resource);
}

trg_span trg_buffer_span(trg_buffer *buffer) {
    return (trg_span){buffer, 0, buffer ? buffer->size : 0};
}

throng_result trg_check_image_size(throng_context *context, const char *what, uint32_t width,
                                   uint32_t height) {
    const uint32_t limit = context->driver->info.max_texture_size;
    if (width == 0 || height == 0)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "a %s of %ux%u has no pixels", what, width, height);
    if (width > limit || height > limit)
        return TRG_REPORT(context, THRONG_ERROR_LIMIT,
                          "a %s of %ux%u is past this device's limit of %u pixels a side", what, width,
                          height, limit);
    return THRONG_OK;
}

throng_result trg_image_make(throng_context *context, const trg_image_desc *desc, size_t record_size,
                             trg_resource **resource) {
    const uint64_t pixel_bytes = desc->data ? sizeof(trg_data_pair) : (uint64_t)desc->samples * 4;
    TRG_TRY(check_allocation(context, "an image", pixel_bytes * desc->width * desc->height));
    trg_resource *made = trg_allocate_zeroed(trg_records_heap(context), 1, record_size);
    if (!made)
        return TRG_REPORT_NO_MEMORY(context, "an image's record");
    made->kind = desc->target ? THRONG_MEMORY_TARGETS : THRONG_MEMORY_TEXTURES;
    throng_error error;
    const throng_result result =
        context->driver->calls->create_image(context->driver, desc, &made->image, &error);
    TRG_TRY(trg_resource_adopt(context, made, result, &error));
    made->image->width = desc->width;
    made->image->height = desc->height;
    *resource = made;
    return THRONG_OK;
}

void trg_resource_release(throng_context *context, trg_resource *resource) {
    trg_frame *frame = trg_recording_frame(context);
    resource->next = frame->released;
    frame->released = resource;
    context->waiting_bytes += bytes_of(resource);
}

void trg_resource_free(throng_context *context, trg_resource *resource) {
    *count_of(context, resource) -= bytes_of(resource);
    if (resource->buffer)
        context->driver->calls->destroy_buffer(context->driver, resource->buffer);
    else
        context->driver->calls->destroy_image(context->driver, resource->image);
    trg_free(trg_records_heap(context), resource);
}

void trg_resource_free_list(throng_context *context, trg_resource **list) {
    while (*list) {
        trg_resource *first = *list;
        *list = first->next;
        trg_resource_free(context, first);
    }
}

uint64_t trg_resource_publish(throng_context *context, trg_handles *handles, trg_resource *resource) {
    const uint64_t id = trg_handles_add(handles, trg_records_heap(context), resource);
    if (!id) {
        trg_resource_release(context, resource);
        trg_report_new(context, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for a handle");
    }
    return id;
}
