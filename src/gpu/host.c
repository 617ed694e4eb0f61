// The host's targets, textures and buffers as Throng's resources.
#include "gpu/host.h"

throng_result trg_check_host(throng_context *context, throng_driver driver) {
    if (!context)
        return THRONG_ERROR_ARGUMENT;
    if (!context->driver->host || context->driver->info.driver != driver)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "the context does not come from throng_%s_attach",
                          throng_driver_name(driver));
    return THRONG_OK;
}

throng_result trg_describe_host_target(throng_context *context, const void *native,
                                       trg_host_target *described) {
    *described = (trg_host_target){0};
    throng_error error;
    TRG_TRY(trg_driver_result(
        context, context->driver->host->describe_target(context->driver, native, described, &error), &error));
    described->format.hosted = true;
    return trg_check_image_size(context, "target", described->width, described->height);
}

throng_result trg_import_target(throng_context *context, const void *native, const trg_host_target *described,
                                trg_target **target) {
    trg_target *made = trg_allocate(trg_records_heap(context), 1, sizeof *made);
    if (!made)
        return TRG_REPORT_NO_MEMORY(context, "a target's record");
    *made = (trg_target){.resource.kind = THRONG_MEMORY_TARGETS,
                         .width = described->width,
                         .height = described->height,
                         .format = described->format,
                         .described = *described};
    throng_error error;
    const throng_result result = context->driver->host->import_target(context->driver, native, described,
                                                                      &made->resource.image, &error);
    TRG_TRY(trg_resource_adopt(context, &made->resource, result, &error));
    *target = made;
    return THRONG_OK;
}

throng_texture trg_import_texture(throng_context *context, const void *native, bool srgb) {
    trg_texture *made = trg_allocate(trg_records_heap(context), 1, sizeof *made);
    if (!made) {
        trg_report_new(context, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for a texture's record");
        return (throng_texture){0};
    }
    *made = (trg_texture){
        .resource.kind = THRONG_MEMORY_TEXTURES, .references = 1, .source = TRG_TEXTURE_IMPORTED};
    throng_error error;
    const throng_result result =
        context->driver->host->import_texture(context->driver, native, srgb, &made->resource.image, &error);
    if (trg_resource_adopt(context, &made->resource, result, &error) != THRONG_OK)
        return (throng_texture){0};
    return (throng_texture){trg_resource_publish(context, &context->textures, &made->resource)};
}

throng_buffer trg_import_buffer(throng_context *context, const void *native) {
    trg_buffer *made = trg_allocate(trg_records_heap(context), 1, sizeof *made);
    if (!made) {
        trg_report_new(context, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for a buffer's record");
        return (throng_buffer){0};
    }
    *made = (trg_buffer){.resource.kind = THRONG_MEMORY_BUFFERS, .imported = true};
    trg_buffer_desc desc = {0};
    throng_error error;
    const throng_result result =
        context->driver->host->import_buffer(context->driver, native, &desc, &made->resource.buffer, &error);
    if (trg_resource_adopt(context, &made->resource, result, &error) != THRONG_OK)
        return (throng_buffer){0};
    made->size = desc.size;
    made->uses = desc.uses;
    return (throng_buffer){trg_resource_publish(context, &context->buffers, &made->resource)};
}

void trg_export_texture(throng_context *context, throng_texture texture, void *native) {
    const trg_texture *found = trg_handles_get(&context->textures, texture.id);
    if (found)
        context->driver->host->export_texture(found->resource.image, native);
    else
        (void)TRG_REPORT_STALE(context, "texture");
}
