// Depth maps and data inside a host's frames, and a host's own shadow maps as targets.
#include "gpu/programs.h"
#include "opengl/host.h"
#include "vulkan_host.h"

static const host_calls *host;

static const trg_draw_state SOLID = {.depth_test = true, .depth_write = true};

static void the_host_samples_a_map_that_was_drawn_within_its_frame(void **state) {
    (void)state;
    throng_context *context = host->open(&(host_desc){0});
    trg_texture *map = NULL;
    throng_texture handle;
    host->begin();
    assert_ok(trg_depth_map_create(context, 2, 2, &map));
    assert_ok(trg_depth_map_publish(context, map, &handle));
    assert_ok(trg_depth_map_use(context, map, (throng_rect){0, 0, 2, 2}));
    draw_depth(context, (quad){{0, 0, 1, 1}, .depth = 0.5F});
    host->flush();
    draw_depth(context, (quad){{-1, -1, 0, 0}, .depth = 0.125F});
    trg_depth_map_leave(context);
    host->flush();

    trg_span sampled;
    assert_ok(trg_buffer_find(context, host->sample(handle), &sampled));
    const throng_buffer copy =
        throng_buffer_create(context, &(throng_buffer_desc){.size = 16, .readable = true});
    trg_span to;
    assert_ok(trg_buffer_find(context, copy, &to));
    assert_ok(add_words(context, to, sampled, 0));
    assert_ok(draw_lit(context, map, 0.25F));
    assert_ok(trg_depth_map_clear(context, map));
    trg_depth_map_release(context, map);
    const host_picture *picture = host->end();
    assert_near(picture->at[0][SIDE - 1][0], 0, 0);
    assert_near(picture->at[SIDE - 1][SIDE - 1][0], 1, 0);
    assert_near(picture->at[SIDE - 1][0][0], 1, 0);
    float depths[4];
    assert_ok(throng_buffer_read(context, copy, 0, depths, sizeof depths));
    assert_memory_equal(depths, ((float[]){0, 0.5F, 0.125F, 0}), sizeof depths);
    host->close();
}

// The plane z = x / 2 fills the first cascade, so its corner texels hold depths that the matrix must agree
// with.
static void the_host_finds_a_surface_in_the_shadow_map_by_its_matrix(void **state) {
    (void)state;
    throng_context *context = host->open(&(host_desc){0});
    const float corners[3][3] = {{-900, -900, -450}, {900, -900, 450}, {0, 900, 0}};
    const throng_mesh mesh = {3, {corners}};
    throng_scene *scene = throng_scene_create(context, NULL);
    assert_true(
        throng_scene_add(
            scene, throng_model_create(context, &(throng_model_desc){&(throng_level){&mesh, 1}, 1}), NULL)
            .id);
    assert_ok(throng_scene_set_light(scene, &(throng_light){{0, 0, 1}}));
    assert_ok(throng_scene_set_shadows(scene, &(throng_shadows){2, 64, 30}));
    const throng_camera camera = throng_camera_look(&(throng_look){{2, 1, 5}, .aspect = 1});
    throng_shadow_maps maps;
    host->begin();
    assert_ok(throng_scene_draw_shadows(scene, &camera, &maps));
    host->flush();
    trg_span sampled, to;
    assert_ok(trg_buffer_find(context, host->sample(maps.texture), &sampled));
    const throng_buffer copy =
        throng_buffer_create(context, &(throng_buffer_desc){.size = 16, .readable = true});
    assert_ok(trg_buffer_find(context, copy, &to));
    assert_ok(add_words(context, to, sampled, 0));
    host->end();
    float depths[4];
    assert_ok(throng_buffer_read(context, copy, 0, depths, sizeof depths));
    const float *m = maps.cascades[0].matrix;
    for (int i = 0; i < 4; i++) {
        const double x = ((i % 2 + 0.5) / maps.width - m[12]) / m[0] + maps.origin[0];
        assert_near((depths[i] - m[14]) / m[10] + maps.origin[2], x / 2, maps.cascades[0].texel / 20);
    }
    assert_true(m[5] < 0);
    host->close();
}

static void data_is_read_within_the_hosts_frame(void **state) {
    (void)state;
    throng_context *context = host->open(&(host_desc){0});
    const throng_target target = throng_target_create(context, &(throng_target_desc){2, 2, .data = true});
    uint32_t ids[4];
    assert_ok(throng_target_use(context, target, NULL));
    draw_quad_with(context, &numbered_quads, (quad){{0, 0, 1, 1}, {1, 0, 0, 1}}, SOLID);
    assert_ok(throng_target_read(context, target, &(throng_read_desc){.ids = ids, .value_count = 4}));
    host->begin();
    assert_ok(draw_quads(context, &(quad){WHOLE_VIEW, {1, 1, 1, 1}}, 1, SOLID));
    assert_near(host->end()->at[0][0][0], 1, 0);
    assert_memory_equal(ids, ((uint32_t[]){0, 0xFF000001, 0, 0}), sizeof ids);
    host->close();
}

// The top left quarter at 0.25 with a colour to drop, and the top right at 0.5 with no output.
static void draw_casters(throng_context *context) {
    assert_ok(throng_clear(context, (throng_color){0}));
    assert_ok(draw_quads(context, &(quad){{-1, 0, 0, 1}, {1, 0, 0, 1}, .depth = 0.25F}, 1, SOLID));
    draw_depth(context, (quad){{-1, 0, 1, 1}, .depth = 0.5F});
}

// Two layers of 2 by 2, top row first. The first was filled with 0.75.
static void assert_layers(const float depths[8]) {
    const float expected[8] = {0.75F, 0.75F, 0.75F, 0.75F, 0.25F, 0.5F, 1, 1};
    for (int i = 0; i < 8; i++)
        assert_near(depths[i], expected[i], 1.0 / 65535);
}

static void opengl_draws_into_a_layer_of_each_depth_format(void **state) {
    (void)state;
    test_only_on(THRONG_DRIVER_OPENGL);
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
    test_only_on(THRONG_DRIVER_VULKAN);
    throng_context *context = host->open(&(host_desc){0});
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
    host->close();
}

static void data_needs_independent_blending_only_to_blend(void **state) {
    (void)state;
    test_only_on(THRONG_DRIVER_VULKAN);
    host->open(&(host_desc){0});
    throng_vulkan_host plain = vulkan.described;
    plain.features = throng_vulkan_required().features;
    throng_context *context = throng_vulkan_attach(&plain, NULL, NULL);
    assert_ok(throng_target_use(
        context, throng_target_create(context, &(throng_target_desc){2, 2, .data = true}), NULL));
    draw_quad_with(context, &numbered_quads, (quad){WHOLE_VIEW}, SOLID);
    trg_draw draw = {&numbered_quads, .state.blend = true};
    assert_ok(prepare_quads(context, &(quad){WHOLE_VIEW}, 1, &draw));
    assert_int_equal(trg_record_draw(context, &draw), THRONG_ERROR_UNSUPPORTED);
    assert_non_null(strstr(throng_last_error(context)->message, "independentBlend"));
    throng_context_destroy(context);
    host->close();
}

int main(void) {
    host = test_driver() == THRONG_DRIVER_OPENGL ? &opengl_host : &vulkan_host;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_host_samples_a_map_that_was_drawn_within_its_frame),
        cmocka_unit_test(the_host_finds_a_surface_in_the_shadow_map_by_its_matrix),
        cmocka_unit_test(data_is_read_within_the_hosts_frame),
        cmocka_unit_test(opengl_draws_into_a_layer_of_each_depth_format),
        cmocka_unit_test(vulkan_draws_into_a_layer_of_each_depth_format),
        cmocka_unit_test(data_needs_independent_blending_only_to_blend),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
