// The entry points of a Vulkan host.
#include "driver/vulkan/host.h"
#include "gpu/host.h"

throng_context *throng_vulkan_attach(const throng_vulkan_host *host, const throng_context_desc *desc,
                                     throng_error *error) {
    throng_context_desc options = desc ? *desc : (throng_context_desc){0};
    if (options.frames_in_flight == 0)
        options.frames_in_flight = TRG_MAX_FRAMES_IN_FLIGHT;
    const throng_vulkan_host nothing = {0};
    return trg_context_attach(THRONG_DRIVER_VULKAN, host ? host : &nothing, &options, error);
}

static throng_result check_lent(throng_context *context, VkCommandBuffer commands) {
    TRG_TRY(trg_check_host(context, THRONG_DRIVER_VULKAN));
    return commands ? THRONG_OK : TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "the command buffer is null");
}

throng_result throng_vulkan_flush(throng_context *context, VkCommandBuffer commands) {
    TRG_TRY(check_lent(context, commands));
    return trg_flush_to_host(context, commands);
}

throng_result throng_vulkan_frame_end(throng_context *context, VkCommandBuffer commands, uint64_t frame) {
    TRG_TRY(check_lent(context, commands));
    return trg_end_lent_frame(context, commands, frame);
}

throng_result throng_vulkan_finished(throng_context *context, uint64_t frame) {
    TRG_TRY(trg_check_host(context, THRONG_DRIVER_VULKAN));
    return trg_retire_lent_frames(context, frame);
}

throng_target throng_vulkan_import_target(throng_context *context, const throng_vulkan_target *target) {
    trg_host_target described;
    trg_target *made = NULL;
    if (trg_check_host(context, THRONG_DRIVER_VULKAN) != THRONG_OK ||
        trg_describe_host_target(context, target, &described) != THRONG_OK ||
        trg_import_target(context, target, &described, &made) != THRONG_OK)
        return (throng_target){0};
    return (throng_target){trg_resource_publish(context, &context->targets, &made->resource)};
}

throng_texture throng_vulkan_import_texture(throng_context *context, VkImageView view, uint32_t width,
                                            uint32_t height) {
    if (trg_check_host(context, THRONG_DRIVER_VULKAN) != THRONG_OK ||
        trg_check_image_size(context, "texture", width, height) != THRONG_OK)
        return (throng_texture){0};
    const throng_texture handle = trg_import_texture(context, &view, false);
    const trg_texture *made = trg_handles_get(&context->textures, handle.id);
    if (made) {
        made->resource.image->width = width;
        made->resource.image->height = height;
    }
    return handle;
}

throng_buffer throng_vulkan_import_buffer(throng_context *context, VkBuffer buffer, size_t size,
                                          VkBufferUsageFlags usage) {
    if (trg_check_host(context, THRONG_DRIVER_VULKAN) != THRONG_OK)
        return (throng_buffer){0};
    return trg_import_buffer(context, &(trg_vulkan_buffer){buffer, size, usage});
}

VkImageView throng_vulkan_texture_view(throng_context *context, throng_texture texture) {
    VkImageView view = VK_NULL_HANDLE;
    if (trg_check_host(context, THRONG_DRIVER_VULKAN) == THRONG_OK)
        trg_export_texture(context, texture, &view);
    return view;
}
