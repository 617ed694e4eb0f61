// A host's own shadow maps as targets, in Vulkan and in OpenGL.
#include "casters.h"
#include "opengl/host.h"
#include "vulkan_host.h"

static void opengl_draws_into_a_layer_of_each_depth_format(void **state) {
    (void)state;
    const test_host own = host_open(false);
    const throng_context_desc desc = test_watch((throng_context_desc){0});
    throng_context *context = throng_opengl_attach(eglGetProcAddress, &desc, NULL);
    const GLenum formats[] = {GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT32F};
    for (size_t i = 0; i < TRG_COUNT(formats); i++) {
        GLuint layers;
        glCreateTextures(GL_TEXTURE_2D_ARRAY, 1, &layers);
        glTextureStorage3D(layers, 1, formats[i], 2, 2, 2);
        glClearTexImage(layers, 0, GL_DEPTH_COMPONENT, GL_FLOAT, &(float){0.75F});
        glNamedFramebufferTextureLayer(host_framebuffer(0, 0, 0, 0), GL_DEPTH_ATTACHMENT, layers, 0, 1);
        glDrawBuffer(i ? GL_NONE : GL_COLOR_ATTACHMENT0);
        glViewport(0, 0, 2, 2);
        assert_ok(throng_opengl_use(context, NULL));
        draw_casters(context);
        ask_farthest(context, &(pixel_box){0}, 1, new_words(context, 1));
        assert_ok(throng_frame_end(context));
        float upward[8], depths[8];
        glGetTextureImage(layers, 0, GL_DEPTH_COMPONENT, GL_FLOAT, sizeof upward, upward);
        for (int k = 0; k < 8; k++)
            depths[k] = upward[k ^ 2];
        assert_layers(depths);
    }
    test_context_destroy(context);
    host_close(&own);
}

// Its view is of the second layer.
static app_image create_layers(VkFormat format) {
    VkDevice device = vulkan.device.handle;
    app_image made = {.format = format};
    const VkImageCreateInfo info = {VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                    .imageType = VK_IMAGE_TYPE_2D,
                                    .format = format,
                                    .extent = {2, 2, 1},
                                    .mipLevels = 1,
                                    .arrayLayers = 2,
                                    .samples = VK_SAMPLE_COUNT_1_BIT,
                                    .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT |
                                             VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                             VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    MUST(vkCreateImage(device, &info, NULL, &made.handle));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(device, made.handle, &needs);
    const VkMemoryAllocateInfo memory = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size,
                                         trg_lowest_bit(needs.memoryTypeBits)};
    MUST(vkAllocateMemory(device, &memory, NULL, &made.memory));
    MUST(vkBindImageMemory(device, made.handle, made.memory, 0));
    const VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = made.handle,
                                        .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = format,
                                        .subresourceRange = {VK_IMAGE_ASPECT_DEPTH_BIT, 0, 1, 1, 1}};
    MUST(vkCreateImageView(device, &view, NULL, &made.view));
    const VkImageMemoryBarrier barrier = {VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                          .newLayout = VK_IMAGE_LAYOUT_GENERAL, .image = made.handle,
                                          .subresourceRange = {VK_IMAGE_ASPECT_DEPTH_BIT, 0, 1, 0, 2}};
    vkCmdPipelineBarrier(vulkan.commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0,
                         0, NULL, 0, NULL, 1, &barrier);
    vkCmdClearDepthStencilImage(vulkan.commands, made.handle, VK_IMAGE_LAYOUT_GENERAL,
                                &(VkClearDepthStencilValue){0.75F}, 1, &barrier.subresourceRange);
    return made;
}

static float stored_depth(VkFormat format, const void *texels, int i) {
    if (format == VK_FORMAT_D16_UNORM)
        return (float)((const uint16_t *)texels)[i] / 0xFFFF;
    return format == VK_FORMAT_D32_SFLOAT ? ((const float *)texels)[i]
                                          : (float)(((const uint32_t *)texels)[i] & 0xFFFFFF) / 0xFFFFFF;
}

static void vulkan_draws_into_a_layer_of_each_depth_format(void **state) {
    (void)state;
    throng_context *context = vulkan_host.open(&(host_desc){0});
    const VkFormat formats[] = {VK_FORMAT_D16_UNORM, VK_FORMAT_X8_D24_UNORM_PACK32, VK_FORMAT_D32_SFLOAT};
    for (size_t i = 0; i < TRG_COUNT(formats); i++) {
        const app_image layers = create_layers(formats[i]);
        const throng_target target = throng_vulkan_import_target(
            context,
            &(throng_vulkan_target){2, 2, .depth = {layers.view, layers.format, VK_IMAGE_LAYOUT_GENERAL}});
        assert_ok(throng_target_use(context, target, NULL));
        draw_casters(context);
        assert_ok(throng_target_destroy(context, target));
        assert_ok(throng_vulkan_frame_end(context, vulkan.commands, ++vulkan.frame));
        const VkBufferImageCopy both = {.imageSubresource = {VK_IMAGE_ASPECT_DEPTH_BIT, 0, 0, 2},
                                        .imageExtent = {2, 2, 1}};
        vkCmdCopyImageToBuffer(vulkan.commands, layers.handle, VK_IMAGE_LAYOUT_GENERAL, vulkan.pixels.handle,
                               1, &both);
        vulkan_run();
        assert_ok(throng_vulkan_finished(context, vulkan.frame));
        float depths[8];
        for (int k = 0; k < 8; k++)
            depths[k] = stored_depth(formats[i], vulkan.pixels.mapped, k);
        assert_layers(depths);
        image_destroy(&vulkan.device, &layers);
    }
    vulkan_host.close();
}

static void data_needs_independent_blending_only_to_blend(void **state) {
    (void)state;
    vulkan_host.open(&(host_desc){0});
    throng_vulkan_host plain = vulkan.described;
    plain.features = throng_vulkan_required().features;
    throng_context *context = throng_vulkan_attach(&plain, NULL, NULL);
    assert_ok(throng_target_use(
        context, throng_target_create(context, &(throng_target_desc){2, 2, .data = true}), NULL));
    draw_quad_with(context, &numbered_quads, (quad){WHOLE_VIEW}, (trg_draw_state){0});
    trg_draw draw = {&numbered_quads, .state.blend = true};
    assert_ok(prepare_quads(context, &(quad){WHOLE_VIEW}, 1, &draw));
    assert_int_equal(trg_record_draw(context, &draw), THRONG_ERROR_UNSUPPORTED);
    assert_non_null(strstr(throng_last_error(context)->message, "independentBlend"));
    throng_context_destroy(context);
    vulkan_host.close();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opengl_draws_into_a_layer_of_each_depth_format),
        cmocka_unit_test(vulkan_draws_into_a_layer_of_each_depth_format),
        cmocka_unit_test(data_needs_independent_blending_only_to_blend),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
