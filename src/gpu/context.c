// Creating and destroying contexts; their errors and memory counts.
#include "driver/choice.h"
#include "gpu/host.h"
#include "gpu/present.h"

enum {
    DEFAULT_FRAMES_IN_FLIGHT = 2,
    DEFAULT_IMPOSTOR_BYTES = 256 << 20,
    DEFAULT_RING_BLOCK_BYTES = 4 << 20,
    MIN_RING_BLOCK_BYTES = 64 << 10,
    MAX_RING_BLOCK_BYTES = 1 << 30,
    READBACK_BLOCK_BYTES = 64 << 10,
    MAX_THREADS = 64,
};

throng_result trg_report(throng_context *context, const throng_error *error) {
    const throng_error kept = *error;
    context->last_error = kept;
    if (context->on_error)
        context->on_error(context->user, &kept);
    return kept.code;
}

void trg_report_new(throng_context *context, throng_result code, const char *format, ...) {
    throng_error error;
    va_list arguments;
    va_start(arguments, format);
    trg_error_set_list(&error, code, format, arguments);
    va_end(arguments);
    trg_report(context, &error);
}

throng_result trg_driver_result(throng_context *context, throng_result result, const throng_error *error) {
    if (result == THRONG_ERROR_DEVICE_LOST)
        context->loss = *error;
    if (result != THRONG_OK)
        trg_report(context, error);
    return result;
}

static void hear_validation(void *user, const char *message) {
    trg_report_new(user, THRONG_ERROR_ARGUMENT, TRG_VALIDATION_PREFIX "%s", message);
}

static throng_result check_desc(const throng_context_desc *desc, throng_error *error) {
    if (desc->frames_in_flight > TRG_MAX_FRAMES_IN_FLIGHT)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "frames_in_flight is %u; the most is %d",
                        desc->frames_in_flight, TRG_MAX_FRAMES_IN_FLIGHT);
    if (desc->ring_block_bytes != 0 &&
        (desc->ring_block_bytes < MIN_RING_BLOCK_BYTES || desc->ring_block_bytes > MAX_RING_BLOCK_BYTES))
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "ring_block_bytes is %zu; it must be from %d to %d",
                        desc->ring_block_bytes, MIN_RING_BLOCK_BYTES, MAX_RING_BLOCK_BYTES);
    if (desc->threads > MAX_THREADS)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "threads is %u; the most is %d", desc->threads,
                        MAX_THREADS);
    if (!desc->allocator.allocate != !desc->allocator.release)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the allocator needs both `allocate` and `release`");
    return THRONG_OK;
}

static void set_up(throng_context *context, const throng_context_desc *desc) {
    context->on_error = desc->on_error;
    context->user = desc->user;
    context->impostor_room = desc->impostor_bytes ? desc->impostor_bytes : DEFAULT_IMPOSTOR_BYTES;
    context->slot_count = (desc->frames_in_flight ? desc->frames_in_flight : DEFAULT_FRAMES_IN_FLIGHT) + 1;
    context->submission = context->hazards.epoch = context->frames[0].stats.frame = 1;
    context->ring.block =
        (trg_buffer_desc){desc->ring_block_bytes ? desc->ring_block_bytes : DEFAULT_RING_BLOCK_BYTES,
                          TRG_ALL_USES, TRG_CPU_WRITES, THRONG_MEMORY_RING};
    context->readback_pool.block =
        (trg_buffer_desc){READBACK_BLOCK_BYTES, 0, TRG_CPU_READS, THRONG_MEMORY_READBACK};
    trg_srgb_init(&context->srgb);
}

static throng_result start(throng_context *context, const throng_context_desc *desc,
                           const trg_window_surface *surface, const void *host, throng_error *error) {
    trg_heap *heap = trg_records_heap(context);
    if (desc->threads > 1) {
        context->workers = trg_workers_create(heap, desc->threads);
        if (!context->workers)
            return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for %u threads", desc->threads);
    }
    const trg_driver_desc driver = {desc, surface, context->slot_count, heap, hear_validation, context, host};
    return trg_driver_open(&driver, &context->driver, error);
}

// The heap's count lives in the memory being freed.
static void free_context(throng_context *context) {
    trg_workers_destroy(context->workers);
    trg_heap heap = *trg_records_heap(context);
    trg_free(&heap, context);
}

static throng_result create(const throng_context_desc *desc, const trg_window_surface *surface,
                            const void *host, throng_context **made, throng_error *error) {
    TRG_TRY(check_desc(desc, error));
    trg_heap heap = {.allocator = desc->allocator};
    throng_context *context = trg_allocate_zeroed(&heap, 1, sizeof *context);
    if (!context)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for a context");
    for (int kind = 0; kind < THRONG_MEMORY_KIND_COUNT; kind++)
        context->heaps[kind].allocator = desc->allocator;
    *trg_records_heap(context) = heap;
    set_up(context, desc);

    const throng_result result = start(context, desc, surface, host, error);
    if (result == THRONG_OK)
        *made = context;
    else
        free_context(context);
    return result;
}

static throng_context *create_or_report(const throng_context_desc *desc, const trg_window_surface *surface,
                                        const void *host, throng_error *error) {
    const throng_context_desc defaults = {0};
    desc = desc ? desc : &defaults;
    throng_context *context = NULL;
    throng_error failure;
    if (create(desc, surface, host, &context, &failure) == THRONG_OK)
        return context;
    if (desc->on_error)
        desc->on_error(desc->user, &failure);
    if (error)
        *error = failure;
    return NULL;
}

throng_context *trg_context_create(const throng_context_desc *desc, const trg_window_surface *surface,
                                   throng_error *error) {
    return create_or_report(desc, surface, NULL, error);
}

throng_context *trg_context_attach(throng_driver driver, const void *host, const throng_context_desc *desc,
                                   throng_error *error) {
    throng_context_desc options = desc ? *desc : (throng_context_desc){0};
    options.driver = driver;
    return create_or_report(&options, NULL, host, error);
}

throng_context *throng_context_create(const throng_context_desc *desc, throng_error *error) {
    return trg_context_create(desc, NULL, error);
}

static void free_published(throng_context *context, trg_handles *handles) {
    for (uint32_t i = 0; i < handles->slot_count; i++)
        if (handles->slots[i].object)
            trg_resource_free(context, handles->slots[i].object);
    trg_handles_free(handles, trg_records_heap(context));
}

void throng_context_destroy(throng_context *context) {
    if (!context)
        return;
    trg_driver *driver = context->driver;
    trg_heap *heap = trg_records_heap(context);
    for (uint32_t slot = 0; slot < context->slot_count; slot++)
        trg_drop_readbacks(&context->frames[slot]);
    for (int i = 0; i < TRG_ATTACHED_COUNT; i++)
        if (context->attachments[i].destroy)
            context->attachments[i].destroy(context, context->attachments[i].state);
    if (context->batch_state.destroy)
        context->batch_state.destroy(context, context->batch_state.state);
    trg_texture_release(context, context->white);
    trg_depth_map_release(context, context->empty_map);
    trg_release_pyramid(context);
    for (uint32_t i = 0; i < context->targets.slot_count; i++) {
        const trg_target *target = context->targets.slots[i].object;
        trg_texture_release(context, target ? target->scratch : NULL);
    }
    driver->calls->drain(driver);
    free_published(context, &context->buffers);
    free_published(context, &context->textures);
    free_published(context, &context->targets);
    for (size_t i = 0; i < TRG_RECENT_TARGETS && context->recent_targets[i].target; i++)
        trg_resource_free(context, &context->recent_targets[i].target->resource);
    for (uint32_t slot = 0; slot < context->slot_count; slot++) {
        trg_frame *frame = &context->frames[slot];
        trg_resource_free_list(context, &frame->released);
        trg_resource_free_list(context, &frame->ring.blocks);
        trg_resource_free_list(context, &frame->readback_memory.blocks);
        trg_free(heap, frame->readbacks);
        trg_free(heap, frame->marks);
    }
    trg_resource_free_list(context, &context->ring.idle);
    trg_resource_free_list(context, &context->readback_pool.idle);
    for (uint32_t i = 0; i < context->pipeline_count; i++)
        driver->calls->destroy_pipeline(driver, context->pipelines[i].pipeline);
    trg_free(heap, context->pipelines);
    trg_free(heap, context->list.bytes);
    driver->calls->close(driver);
    free_context(context);
}

const throng_error *throng_last_error(const throng_context *context) {
    static const throng_error no_context = {THRONG_ERROR_ARGUMENT, "the context is NULL"};
    return context ? &context->last_error : &no_context;
}

throng_device_info throng_context_device(const throng_context *context) {
    return context ? context->driver->info : (throng_device_info){0};
}

uint32_t throng_list_devices(throng_device_info *devices, uint32_t capacity) {
    return trg_driver_list(devices, devices ? capacity : 0);
}

throng_memory throng_memory_usage(const throng_context *context) {
    if (!context)
        return (throng_memory){0};
    throng_memory memory = context->gpu_memory;
    for (int kind = 0; kind < THRONG_MEMORY_KIND_COUNT; kind++)
        memory.bytes[THRONG_PLACE_CPU][kind] = context->heaps[kind].bytes;
    for (int place = 0; place < THRONG_PLACE_COUNT; place++) {
        memory.bytes[place][THRONG_MEMORY_OTHER] += context->driver->spare_bytes[place];
        for (int kind = 0; kind < THRONG_MEMORY_KIND_COUNT; kind++)
            memory.total[place] += memory.bytes[place][kind];
    }
    return memory;
}

trg_heap *trg_context_heap(throng_context *context, throng_memory_kind kind) {
    return &context->heaps[kind];
}

size_t *trg_context_impostor_room(throng_context *context) {
    return &context->impostor_room;
}

trg_workers *trg_context_workers(throng_context *context) {
    return context->workers;
}

size_t trg_context_max_storage_bytes(const throng_context *context) {
    return context->driver->limits.storage_bytes;
}

trg_attachment *trg_context_attachment(throng_context *context, trg_attached which) {
    return &context->attachments[which];
}
