// The host's targets, textures and buffers.
#include <string.h>

#include "driver/vulkan/state.h"

#include "driver/vulkan/host.h"

enum {
    MAX_ATTACHMENTS = THRONG_MAX_COLOR_ATTACHMENTS + 1
};

static VkFormatFeatureFlags features_of(const trg_vk *vk, VkFormat format) {
    VkFormatProperties properties;
    vk->fn.GetPhysicalDeviceFormatProperties(vk->physical.device, format, &properties);
    return properties.optimalTilingFeatures | properties.linearTilingFeatures;
}

bool trg_vk_blends(const trg_vk *vk, VkFormat format) {
    return features_of(vk, format) & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BLEND_BIT;
}

// The plain formats that displays take.
static bool holds_encoded_color(VkFormat format) {
    return (format >= VK_FORMAT_R4G4B4A4_UNORM_PACK16 && format <= VK_FORMAT_A1R5G5B5_UNORM_PACK16) ||
           format == VK_FORMAT_R8G8B8_UNORM || format == VK_FORMAT_B8G8R8_UNORM ||
           format == VK_FORMAT_R8G8B8A8_UNORM || format == VK_FORMAT_B8G8R8A8_UNORM ||
           format == VK_FORMAT_A8B8G8R8_UNORM_PACK32 || format == VK_FORMAT_A2R10G10B10_UNORM_PACK32 ||
           format == VK_FORMAT_A2B10G10R10_UNORM_PACK32 || format == VK_FORMAT_R16G16B16A16_UNORM;
}

static throng_result describe_colors(const trg_vk *vk, const throng_vulkan_target *given,
                                     trg_target_format *format, throng_error *error) {
    for (uint32_t i = 0; i < THRONG_MAX_COLOR_ATTACHMENTS; i++) {
        const throng_vulkan_attachment *color = &given->colors[i];
        if (!color->view)
            continue;
        if (i != format->color_count)
            return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "colors[%u] has a view, but colors[%u] has none", i,
                            format->color_count);
        if (!(features_of(vk, color->format) & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT))
            return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                            "colors[%u] has VkFormat %d, which this device cannot draw colour in", i,
                            (int)color->format);
        format->colors[format->color_count++] = (uint32_t)color->format;
    }
    if (format->color_count > 1 && !vk->features.independentBlend)
        return TRG_FAIL(error, THRONG_ERROR_UNSUPPORTED,
                        "a target of %u colours needs a device created with independentBlend",
                        format->color_count);
    format->encode_srgb =
        !given->conventions.linear_color && holds_encoded_color((VkFormat)format->colors[0]);
    return THRONG_OK;
}

static uint32_t depth_bits_of(VkFormat format) {
    if (format == VK_FORMAT_D32_SFLOAT || format == VK_FORMAT_D32_SFLOAT_S8_UINT)
        return 32;
    return format == VK_FORMAT_D16_UNORM || format == VK_FORMAT_D16_UNORM_S8_UINT ? 16 : 24;
}

static throng_result describe_target(trg_driver *driver, const void *native, trg_host_target *target,
                                     throng_error *error) {
    const trg_vk *vk = (trg_vk *)driver;
    const throng_vulkan_target *given = native;
    if (!given || (!given->colors[0].view && !given->depth.view))
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "a target needs a view in colors[0] or in depth");
    trg_target_format *format = &target->format;
    TRG_TRY(describe_colors(vk, given, format, error));
    if (given->depth.view) {
        if (given->depth.format == VK_FORMAT_S8_UINT ||
            !(features_of(vk, given->depth.format) & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT))
            return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                            "depth has VkFormat %d, which this device cannot draw depth in",
                            (int)given->depth.format);
        format->has_depth = true;
        format->depth = (uint32_t)given->depth.format;
    }
    if (given->sampled_depth && !given->depth.view)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "sampled_depth has a view, but depth has none");
    target->depth_bits = given->sampled_depth ? depth_bits_of(given->depth.format) : 0;
    target->depth_range[1] = 1;
    format->samples = given->samples ? (uint32_t)given->samples : 1;
    if (format->samples & (format->samples - 1) || !(format->samples & vk->sample_counts))
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "this device cannot draw with %u samples",
                        format->samples);
    format->reversed_depth = given->conventions.reversed_depth;
    target->width = given->width;
    target->height = given->height;
    return THRONG_OK;
}

throng_result trg_vk_create_host_pass(trg_vk *vk, const trg_target_format *format,
                                      const VkImageLayout *before, const VkImageLayout *after,
                                      VkRenderPass *pass, throng_error *error) {
    VkAttachmentReference references[MAX_ATTACHMENTS];
    VkAttachmentDescription attachments[MAX_ATTACHMENTS];
    const uint32_t count = format->color_count + format->has_depth;
    for (uint32_t i = 0; i < count; i++) {
        const bool color = i < format->color_count;
        references[i] = (VkAttachmentReference){i, color ? VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL
                                                         : VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
        attachments[i] =
            (VkAttachmentDescription){.format = (VkFormat)(color ? format->colors[i] : format->depth),
                                      .samples = (VkSampleCountFlagBits)format->samples,
                                      .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                                      .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                      .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                                      .stencilStoreOp = VK_ATTACHMENT_STORE_OP_STORE,
                                      .initialLayout = before && before[i] ? before[i] : references[i].layout,
                                      .finalLayout = after && after[i] ? after[i] : references[i].layout};
    }
    const VkSubpassDescription subpass = {.pipelineBindPoint = VK_PIPELINE_BIND_POINT_GRAPHICS,
                                          .colorAttachmentCount = format->color_count,
                                          .pColorAttachments = references,
                                          .pDepthStencilAttachment =
                                              format->has_depth ? &references[format->color_count] : NULL};
    // The same images may be imported as textures too, so anything can come before or after.
    const VkPipelineStageFlags drawing = VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT;
    const VkPipelineStageFlags anything = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    const VkAccessFlags writes = VK_ACCESS_MEMORY_WRITE_BIT, uses = writes | VK_ACCESS_MEMORY_READ_BIT;
    const VkSubpassDependency dependencies[] = {{VK_SUBPASS_EXTERNAL, 0, anything, drawing, writes, uses, 0},
                                                {0, VK_SUBPASS_EXTERNAL, drawing, anything, writes, uses, 0}};
    const VkRenderPassCreateInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                         .attachmentCount = count,
                                         .pAttachments = attachments,
                                         .subpassCount = 1,
                                         .pSubpasses = &subpass,
                                         .dependencyCount = TRG_COUNT(dependencies),
                                         .pDependencies = dependencies};
    TRG_VK_CREATE(vk, RenderPass, &info, *pass, "creating a render pass", error);
    return THRONG_OK;
}

static throng_result fill_target(trg_vk *vk, const throng_vulkan_target *given, trg_vk_image *image,
                                 throng_error *error) {
    const trg_target_format *format = &image->format;
    VkImageView views[MAX_ATTACHMENTS];
    VkImageLayout layouts[MAX_ATTACHMENTS] = {0};
    const uint32_t count = format->color_count + format->has_depth;
    for (uint32_t i = 0; i < count; i++) {
        const throng_vulkan_attachment *attachment =
            i < format->color_count ? &given->colors[i] : &given->depth;
        views[i] = attachment->view;
        layouts[i] = attachment->layout;
    }
    TRG_TRY(trg_vk_create_host_pass(vk, format, layouts, layouts, &image->host_pass, error));
    if (given->sampled_depth) {
        VkImageLayout fetched[MAX_ATTACHMENTS];
        memcpy(fetched, layouts, sizeof fetched);
        fetched[format->color_count] = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
        TRG_TRY(trg_vk_create_host_pass(vk, format, layouts, fetched, &image->to_fetched, error));
        TRG_TRY(trg_vk_create_host_pass(vk, format, fetched, layouts, &image->from_fetched, error));
        image->depth.view = given->sampled_depth;
    }
    const VkFramebufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                          .renderPass = image->host_pass,
                                          .attachmentCount = count,
                                          .pAttachments = views,
                                          .width = given->width,
                                          .height = given->height,
                                          .layers = 1};
    TRG_VK_CREATE(vk, Framebuffer, &info, image->framebuffers[TRG_PASS_LINEAR], "creating a framebuffer",
                  error);
    return THRONG_OK;
}

static throng_result import_target(trg_driver *driver, const void *native, const trg_host_target *target,
                                   trg_driver_image **image, throng_error *error) {
    trg_vk *vk = (trg_vk *)driver;
    trg_vk_image *made = trg_allocate(vk->heap, 1, sizeof *made);
    if (!made)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for an image's record");
    *made =
        (trg_vk_image){.desc = {.width = target->width, .height = target->height}, .format = target->format};
    const throng_result result = fill_target(vk, native, made, error);
    if (result == THRONG_OK)
        *image = &made->base;
    else
        trg_vk_destroy_image(driver, &made->base);
    return result;
}

static throng_result import_texture(trg_driver *driver, const void *native, bool srgb,
                                    trg_driver_image **image, throng_error *error) {
    (void)srgb; // the view's format decides
    VkImageView view = *(const VkImageView *)native;
    if (!view)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the image view is null");
    trg_vk_image *made = trg_allocate(((trg_vk *)driver)->heap, 1, sizeof *made);
    if (!made)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for an image's record");
    *made = (trg_vk_image){.color.view = view};
    *image = &made->base;
    return THRONG_OK;
}

static throng_result import_buffer(trg_driver *driver, const void *native, trg_buffer_desc *desc,
                                   trg_driver_buffer **buffer, throng_error *error) {
    const trg_vulkan_buffer *given = native;
    if (!given->handle || given->size == 0)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the buffer is null or its size is 0");
    trg_vk_buffer *made = trg_allocate(((trg_vk *)driver)->heap, 1, sizeof *made);
    if (!made)
        return TRG_FAIL(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for a buffer's record");
    *made = (trg_vk_buffer){.handle = given->handle, .imported = true};
    desc->size = given->size;
    for (uint32_t use = TRG_USE_VERTEX; use <= TRG_USE_INDIRECT; use *= 2)
        desc->uses |= given->usage & trg_vk_usage_of(use) ? use : 0;
    *buffer = &made->base;
    return THRONG_OK;
}

static void export_texture(const trg_driver_image *texture, void *native) {
    const trg_vk_image *image = (const trg_vk_image *)texture;
    *(VkImageView *)native = image->desc.depth_map ? image->depth.view : image->color.view;
}

const trg_host_calls trg_vk_host_calls = {
    .describe_target = describe_target,
    .import_target = import_target,
    .import_texture = import_texture,
    .import_buffer = import_buffer,
    .export_texture = export_texture,
};
