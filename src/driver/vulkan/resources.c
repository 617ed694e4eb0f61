// Buffers, textures and targets.
#include "driver/vulkan/state.h"

VkBufferUsageFlags trg_vk_usage_of(uint32_t uses) {
    return (uses & TRG_USE_VERTEX ? VK_BUFFER_USAGE_VERTEX_BUFFER_BIT : 0U) |
           (uses & TRG_USE_INDEX ? VK_BUFFER_USAGE_INDEX_BUFFER_BIT : 0U) |
           (uses & TRG_USE_CONSTANT ? VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT : 0U) |
           (uses & TRG_USE_STORAGE ? VK_BUFFER_USAGE_STORAGE_BUFFER_BIT : 0U) |
           (uses & TRG_USE_INDIRECT ? VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT : 0U);
}

static throng_result fill_buffer(trg_vk *vk, const trg_buffer_desc *desc, trg_vk_buffer *buffer,
                                 throng_error *error) {
    const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                     .size = desc->size,
                                     .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                              VK_BUFFER_USAGE_TRANSFER_DST_BIT | trg_vk_usage_of(desc->uses)};
    TRG_VK_CREATE(vk, Buffer, &info, buffer->handle, "creating a buffer", error);
    VkMemoryRequirements requirements;
    vk->fn.GetBufferMemoryRequirements(vk->device, buffer->handle, &requirements);
    TRG_TRY(trg_vk_allocate(vk, requirements, desc->access, desc->kind, false, &buffer->memory, error));
    const throng_vulkan_memory *at = &buffer->memory.at;
    TRG_VK_TRY(vk->fn.BindBufferMemory(vk->device, buffer->handle, at->memory, at->offset),
               "binding a buffer's memory", error);
    buffer->base = (trg_driver_buffer){buffer->memory.size, desc->access == TRG_CPU_NONE ? NULL : at->mapped};
    return THRONG_OK;
}

throng_result trg_vk_create_buffer(trg_driver *driver, const trg_buffer_desc *desc,
                                   trg_driver_buffer **buffer, throng_error *error) {
    trg_vk *vk = (trg_vk *)driver;
    trg_vk_buffer *made = trg_allocate_zeroed(vk->heap, 1, sizeof *made);
    if (!made)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for a buffer's record");
    const throng_result result = fill_buffer(vk, desc, made, error);
    if (result == THRONG_OK)
        *buffer = &made->base;
    else
        trg_vk_destroy_buffer(driver, &made->base);
    return result;
}

void trg_vk_destroy_buffer(trg_driver *driver, trg_driver_buffer *buffer) {
    trg_vk *vk = (trg_vk *)driver;
    trg_vk_buffer *own = (trg_vk_buffer *)buffer;
    trg_vk_forget_lists(vk);
    if (!own->imported)
        vk->fn.DestroyBuffer(vk->device, own->handle, NULL);
    trg_vk_release(vk, &own->memory);
    trg_free(vk->heap, own);
}

static throng_result fill_plane(trg_vk *vk, trg_vk_image *image, trg_vk_plane *plane, VkFormat format,
                                VkImageUsageFlags usage, throng_error *error) {
    const trg_image_desc *desc = &image->desc;
    const bool resolved = plane == &image->resolved;
    const bool srgb = format == TRG_VK_COLOR_FORMAT && !resolved;
    // Not knowing which formats its views will have, some GPUs leave an image uncompressed.
    const VkFormat view_formats[] = {format, VK_FORMAT_R8G8B8A8_UNORM};
    const VkImageFormatListCreateInfoKHR list = {.sType = VK_STRUCTURE_TYPE_IMAGE_FORMAT_LIST_CREATE_INFO_KHR,
                                                 .viewFormatCount = TRG_COUNT(view_formats),
                                                 .pViewFormats = view_formats};
    const VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                    .pNext = srgb && vk->lists_formats ? &list : NULL,
                                    .flags = srgb ? VK_IMAGE_CREATE_MUTABLE_FORMAT_BIT : 0,
                                    .imageType = VK_IMAGE_TYPE_2D,
                                    .format = format,
                                    .extent = {desc->width, desc->height, 1},
                                    .mipLevels = desc->levels,
                                    .arrayLayers = 1,
                                    .samples = (VkSampleCountFlagBits)(resolved ? 1 : desc->samples),
                                    .usage = usage};
    TRG_VK_CREATE(vk, Image, &info, plane->handle, "creating an image", error);
    VkMemoryRequirements requirements;
    vk->fn.GetImageMemoryRequirements(vk->device, plane->handle, &requirements);
    const throng_memory_kind kind = desc->target ? THRONG_MEMORY_TARGETS : THRONG_MEMORY_TEXTURES;
    TRG_TRY(trg_vk_allocate(vk, requirements, TRG_CPU_NONE, kind, true, &plane->memory, error));
    TRG_VK_TRY(
        vk->fn.BindImageMemory(vk->device, plane->handle, plane->memory.at.memory, plane->memory.at.offset),
        "binding an image's memory", error);
    image->base.bytes += plane->memory.size;
    if (resolved)
        return THRONG_OK;
    const VkImageAspectFlags aspect =
        plane == &image->depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
    VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = plane->handle,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                  .format = format,
                                  .subresourceRange = {aspect, 0, desc->levels, 0, 1}};
    TRG_VK_CREATE(vk, ImageView, &view, plane->view, "creating an image view", error);
    view.format = view_formats[1];
    if (srgb)
        TRG_VK_CREATE(vk, ImageView, &view, plane->stored_view, "creating an image view", error);
    return THRONG_OK;
}

static throng_result add_framebuffer(trg_vk *vk, trg_vk_image *image, trg_pass_kind kind,
                                     throng_error *error) {
    const VkImageView views[] = {kind == TRG_PASS_STORED ? image->color.stored_view : image->color.view,
                                 image->depth.view, image->data.view};
    const VkFramebufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                          .renderPass = trg_vk_pass(vk, &image->format, kind, false),
                                          .attachmentCount =
                                              image->format.color_count + 1 + (kind == TRG_PASS_DATA),
                                          .pAttachments = views + image->desc.depth_map,
                                          .width = image->desc.width,
                                          .height = image->desc.height,
                                          .layers = 1};
    TRG_VK_CREATE(vk, Framebuffer, &info, image->framebuffers[kind], "creating a framebuffer", error);
    return THRONG_OK;
}

static throng_result fill_target(trg_vk *vk, trg_vk_image *image, throng_error *error) {
    image->format = trg_own_format(&image->desc);
    TRG_TRY(fill_plane(vk, image, &image->depth, TRG_VK_DEPTH_FORMAT,
                       VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT, error));
    if (image->desc.depth_map)
        return add_framebuffer(vk, image, TRG_PASS_LINEAR, error);
    const VkImageUsageFlags color = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    TRG_TRY(fill_plane(vk, image, &image->color, TRG_VK_COLOR_FORMAT, color, error));
    if (image->desc.samples > 1)
        TRG_TRY(fill_plane(vk, image, &image->resolved, TRG_VK_COLOR_FORMAT,
                           color | VK_IMAGE_USAGE_TRANSFER_DST_BIT, error));
    if (image->desc.data) {
        TRG_TRY(fill_plane(vk, image, &image->data, TRG_VK_DATA_FORMAT, color, error));
        TRG_TRY(add_framebuffer(vk, image, TRG_PASS_DATA, error));
    }
    TRG_TRY(add_framebuffer(vk, image, TRG_PASS_LINEAR, error));
    return add_framebuffer(vk, image, TRG_PASS_STORED, error);
}

throng_result trg_vk_create_image(trg_driver *driver, const trg_image_desc *desc, trg_driver_image **image,
                                  throng_error *error) {
    trg_vk *vk = (trg_vk *)driver;
    trg_vk_image *made = trg_allocate_zeroed(vk->heap, 1, sizeof *made);
    if (!made)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for an image's record");
    made->desc = *desc;
    const throng_result result =
        desc->target
            ? fill_target(vk, made, error)
            : fill_plane(vk, made, &made->color, desc->srgb ? TRG_VK_COLOR_FORMAT : VK_FORMAT_R8G8B8A8_UNORM,
                         VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT, error);
    if (result == THRONG_OK)
        *image = &made->base;
    else
        trg_vk_destroy_image(driver, &made->base);
    return result;
}

void trg_vk_destroy_image(trg_driver *driver, trg_driver_image *image) {
    trg_vk *vk = (trg_vk *)driver;
    trg_vk_image *own = (trg_vk_image *)image;
    trg_vk_forget_lists(vk);
    for (int kind = 0; kind < TRG_PASS_KINDS; kind++)
        vk->fn.DestroyFramebuffer(vk->device, own->framebuffers[kind], NULL);
    vk->fn.DestroyRenderPass(vk->device, own->host_pass, NULL);
    vk->fn.DestroyRenderPass(vk->device, own->to_fetched, NULL);
    vk->fn.DestroyRenderPass(vk->device, own->from_fetched, NULL);
    const trg_vk_plane *planes[] = {&own->color, &own->depth, &own->data, &own->resolved};
    for (size_t i = 0; i < TRG_COUNT(planes); i++) {
        if (!planes[i]->handle)
            continue;
        vk->fn.DestroyImageView(vk->device, planes[i]->view, NULL);
        vk->fn.DestroyImageView(vk->device, planes[i]->stored_view, NULL);
        vk->fn.DestroyImage(vk->device, planes[i]->handle, NULL);
        trg_vk_release(vk, &planes[i]->memory);
    }
    trg_free(vk->heap, own);
}
