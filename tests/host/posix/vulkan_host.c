#include "vulkan_host.h"

vulkan_state vulkan;

static const VkExtent2D SIZE = {SIDE, SIDE};

// Not the one for drawing, so Throng has to change it and change it back.
static const VkImageLayout RESTING = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;

static VKAPI_ATTR VkBool32 VKAPI_CALL hear(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                           VkDebugUtilsMessageTypeFlagsEXT types,
                                           const VkDebugUtilsMessengerCallbackDataEXT *data, void *user) {
    (void)severity, (void)types, (void)user;
    // A target of depth alone drops the shader's colour, as Vulkan allows.
    if (!strstr(data->pMessage, "OutputNotConsumed") && vulkan.messages++ < 4)
        print_message("%s\n", data->pMessage);
    return VK_FALSE;
}

static VkInstance create_instance(void) {
    const VkValidationFeatureEnableEXT synchronization =
        VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT validation = {VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, NULL, 1,
                                                &synchronization};
    const char *const extensions[] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                                      VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    const VkApplicationInfo application = {VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                           .apiVersion = throng_vulkan_required().api_version};
    const bool validates = test_validating();
    const VkInstanceCreateInfo info = {VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                       validates ? &validation : NULL,
                                       0,
                                       &application,
                                       validates,
                                       (const char *[]){"VK_LAYER_KHRONOS_validation"},
                                       1 + validates,
                                       extensions};
    VkInstance instance;
    MUST(vkCreateInstance(&info, NULL, &instance));
    const VkDebugUtilsMessengerCreateInfoEXT messenger = {
        VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT, .pfnUserCallback = hear};
    const PFN_vkCreateDebugUtilsMessengerEXT create =
        (PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(instance, "vkCreateDebugUtilsMessengerEXT");
    MUST(create(instance, &messenger, NULL, &vulkan.messenger));
    return instance;
}

static void create_targets(const host_desc *desc) {
    const VkFormat colors[] = {VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_R8G8B8A8_SRGB,
                               VK_FORMAT_R32G32B32A32_SFLOAT};
    const VkFormat depths[] = {VK_FORMAT_D32_SFLOAT, VK_FORMAT_D32_SFLOAT_S8_UINT, VK_FORMAT_D16_UNORM,
                               VK_FORMAT_UNDEFINED};
    const VkFormat color = colors[desc->color], depth = depths[desc->depth];
    const uint32_t samples = desc->multisampled ? 4 : 1;
    const app_device *device = &vulkan.device;
    vulkan.painter =
        (app_painter){SIZE, color, depth, RESTING, samples, desc->conventions.reversed_depth, !desc->y_down};
    painter_start(&vulkan.painter, device);
    const VkImageUsageFlags usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                    VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    vulkan.resolved = image_create(device, color, SIZE, 1, usage);
    if (depth) {
        vulkan.depth = image_create(device, depth, SIZE, samples,
                                    VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT |
                                        (desc->unsampled_depth ? 0U : VK_IMAGE_USAGE_SAMPLED_BIT));
        const VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                            .image = vulkan.depth.handle, .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                            .format = depth,
                                            .subresourceRange = {VK_IMAGE_ASPECT_DEPTH_BIT, 0, 1, 0, 1}};
        if (!desc->unsampled_depth)
            MUST(vkCreateImageView(device->handle, &view, NULL, &vulkan.sampled_depth));
        image_move(vulkan.commands, &vulkan.depth, VK_IMAGE_LAYOUT_UNDEFINED,
                   VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
    }
    for (int i = 0; i < HOST_IMAGES; i++) {
        vulkan.colors[i] = image_create(device, color, SIZE, samples, usage);
        image_move(vulkan.commands, &vulkan.colors[i], VK_IMAGE_LAYOUT_UNDEFINED, RESTING);
        vulkan.framebuffers[i] =
            painter_framebuffer(&vulkan.painter, device, &vulkan.colors[i], &vulkan.depth);
        vulkan.targets[i] = throng_vulkan_import_target(
            vulkan.context, &(throng_vulkan_target){SIDE,
                                                    SIDE,
                                                    samples,
                                                    {{vulkan.colors[i].view, color, RESTING}},
                                                    {vulkan.depth.view, depth},
                                                    desc->conventions,
                                                    vulkan.sampled_depth});
        require(vulkan.targets[i].id);
    }
}

static throng_context *open_host(const host_desc *desc) {
    vulkan = (vulkan_state){.frame = 10};
    VkInstance instance = create_instance();
    VkPhysicalDeviceFeatures features = throng_vulkan_required().features;
    features.independentBlend = VK_TRUE;
    vulkan.device = device_open(instance, &features, false);
    vulkan.described = (throng_vulkan_host){instance, vulkan.device.physical, vulkan.device.handle,
                                            vulkan.device.family, features};
    const throng_context_desc watched = test_watch(desc->context);
    vulkan.context = throng_vulkan_attach(&vulkan.described, &watched, NULL);
    require(vulkan.context);
    begin_commands(&vulkan.device, &vulkan.commands);
    vulkan.pixels = buffer_create(&vulkan.device, sizeof(host_picture),
                                  VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT);
    create_targets(desc);
    return vulkan.context;
}

static void close_host(void) {
    const app_device *device = &vulkan.device;
    test_context_destroy(vulkan.context);
    vulkan_free_sampler();
    for (int i = 0; i < HOST_IMAGES; i++) {
        vkDestroyFramebuffer(device->handle, vulkan.framebuffers[i], NULL);
        image_destroy(device, &vulkan.colors[i]);
    }
    vkDestroyImageView(device->handle, vulkan.sampled_depth, NULL);
    image_destroy(device, &vulkan.depth);
    image_destroy(device, &vulkan.resolved);
    image_destroy(device, &vulkan.texture);
    buffer_destroy(device, &vulkan.pixels);
    painter_stop(&vulkan.painter, device);
    device_close(device);
    VkInstance instance = vulkan.described.instance;
    ((PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(instance, "vkDestroyDebugUtilsMessengerEXT"))(
        instance, vulkan.messenger, NULL);
    vkDestroyInstance(instance, NULL);
    assert_int_equal(vulkan.messages, 0);
}

static void begin(void) {
    vulkan.image = (vulkan.image + 1) % HOST_IMAGES;
    paint(&vulkan.painter, vulkan.commands, vulkan.framebuffers[vulkan.image], (float[]){0, 0, 0, 1}, NULL);
    assert_ok(throng_target_use(vulkan.context, vulkan.targets[vulkan.image], NULL));
}

static void draw(const float matrix[16], const host_quad *quad) {
    painted_quad painted = {.z = quad->z};
    memcpy(painted.matrix, matrix, sizeof painted.matrix);
    memcpy(painted.corners, quad->corners, sizeof painted.corners);
    memcpy(painted.color, quad->color, sizeof painted.color);
    paint(&vulkan.painter, vulkan.commands, vulkan.framebuffers[vulkan.image], NULL, &painted);
}

static void flush(void) {
    assert_ok(throng_vulkan_flush(vulkan.context, vulkan.commands));
}

void vulkan_run(void) {
    MUST(vkEndCommandBuffer(vulkan.commands));
    const VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                                 .pCommandBuffers = &vulkan.commands};
    MUST(vkQueueSubmit(vulkan.device.queue, 1, &submit, VK_NULL_HANDLE));
    MUST(vkQueueWaitIdle(vulkan.device.queue));
    begin_commands(&vulkan.device, &vulkan.commands);
}

static const host_picture *end(void) {
    assert_ok(throng_vulkan_frame_end(vulkan.context, vulkan.commands, vulkan.frame));
    const app_image *drawn = &vulkan.colors[vulkan.image];
    VkImageLayout layout = RESTING;
    if (vulkan.painter.samples > 1) {
        const VkImageSubresourceLayers color = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};
        layout = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
        image_move(vulkan.commands, &vulkan.resolved, VK_IMAGE_LAYOUT_UNDEFINED, layout);
        vkCmdResolveImage(vulkan.commands, drawn->handle, RESTING, vulkan.resolved.handle, layout, 1,
                          &(VkImageResolve){color, {0}, color, {0}, {SIDE, SIDE, 1}});
        drawn = &vulkan.resolved;
    }
    image_copy_out(vulkan.commands, drawn, layout, SIZE, &vulkan.pixels);
    vulkan_run();
    assert_ok(throng_vulkan_finished(vulkan.context, vulkan.frame));
    vulkan.frame += 10;
    if (drawn->format == VK_FORMAT_R32G32B32A32_SFLOAT)
        return vulkan.pixels.mapped;
    static host_picture picture;
    for (int i = 0; i < SIDE * SIDE * 4; i++)
        picture.at[i / 4 / SIDE][i / 4 % SIDE][i % 4] =
            (float)((const uint8_t *)vulkan.pixels.mapped)[i] / 255;
    return &picture;
}

static throng_texture import_texture(const throng_color pixels[2]) {
    vulkan.texture = image_create(&vulkan.device, VK_FORMAT_R8G8B8A8_SRGB, (VkExtent2D){2, 1}, 1,
                                  VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT);
    const VkImageLayout filled = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
    memcpy(vulkan.pixels.mapped, pixels, 2 * sizeof *pixels);
    image_move(vulkan.commands, &vulkan.texture, VK_IMAGE_LAYOUT_UNDEFINED, filled);
    vkCmdCopyBufferToImage(vulkan.commands, vulkan.pixels.handle, vulkan.texture.handle, filled, 1,
                           &(VkBufferImageCopy){.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                                .imageExtent = {2, 1, 1}});
    image_move(vulkan.commands, &vulkan.texture, filled, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    return throng_vulkan_import_texture(vulkan.context, vulkan.texture.view, 2, 1);
}

const host_calls vulkan_host = {open_host, close_host, begin,          draw,
                                flush,     end,        import_texture, vulkan_sample};
