// What only a Vulkan host has: features, lent command buffers and reported frames.
#include "gpu/programs.h"
#include "vulkan_host.h"

#define assert_fails(call, code, words)                                                                      \
    (assert_int_equal(call, code), assert_error(throng_last_error(vulkan.context), code, words))

static const quad RED_QUAD = {WHOLE_VIEW, {1, 0, 0, 1}};

static void assert_refused(throng_vulkan_host host, throng_result code, const char *words) {
    throng_error error = {0};
    assert_null(throng_vulkan_attach(&host, NULL, &error));
    assert_error(&error, code, words);
}

static void a_device_is_refused_by_what_it_lacks(void **state) {
    (void)state;
    vulkan_host.open(&(host_desc){0});
    throng_vulkan_host host = vulkan.described;
    host.features.drawIndirectFirstInstance = VK_FALSE;
    assert_refused(host, THRONG_ERROR_UNSUPPORTED, "drawIndirectFirstInstance");
    host.features.multiDrawIndirect = VK_FALSE;
    assert_refused(host, THRONG_ERROR_UNSUPPORTED, "multiDrawIndirect");
    host.queue_family = 99;
    assert_refused(host, THRONG_ERROR_UNSUPPORTED, "queue family 99");
    host.device = NULL;
    assert_refused(host, THRONG_ERROR_ARGUMENT, "a device");
    assert_null(throng_vulkan_attach(NULL, NULL, NULL));
    vulkan_host.close();
}

static void assert_no_target(throng_context *context, throng_vulkan_target target, const char *words) {
    assert_int_equal(throng_vulkan_import_target(context, &target).id, 0);
    assert_non_null(strstr(throng_last_error(context)->message, words));
}

static void bad_imports_are_named(void **state) {
    (void)state;
    throng_context *context = vulkan_host.open(&(host_desc){0});
    const throng_vulkan_attachment color = {vulkan.colors[0].view, vulkan.colors[0].format};
    assert_no_target(context, (throng_vulkan_target){SIDE, SIDE}, "needs a view");
    assert_no_target(context, (throng_vulkan_target){SIDE, 0, 1, {color}}, "no pixels");
    assert_no_target(context, (throng_vulkan_target){SIDE, SIDE, 3, {color}}, "3 samples");
    assert_no_target(context, (throng_vulkan_target){SIDE, SIDE, 1, {{color.view}}},
                     "colors[0] has VkFormat 0");
    assert_no_target(context, (throng_vulkan_target){SIDE, SIDE, 1, {color, [2] = color}},
                     "colors[1] has none");
    assert_no_target(context, (throng_vulkan_target){SIDE, SIDE, .depth = color}, "depth has VkFormat");
    throng_vulkan_host plain = vulkan.described;
    plain.features = throng_vulkan_required().features;
    throng_context *second = throng_vulkan_attach(&plain, NULL, NULL);
    assert_no_target(second, (throng_vulkan_target){SIDE, SIDE, 1, {color, color}}, "independentBlend");
    throng_context_destroy(second);

    assert_int_equal(throng_vulkan_import_texture(context, VK_NULL_HANDLE, 1, 1).id, 0);
    assert_int_equal(throng_vulkan_import_buffer(context, vulkan.pixels.handle, 0, 0).id, 0);
    assert_null(throng_vulkan_texture_view(context, (throng_texture){0}));
    assert_fails(throng_target_capture(context, vulkan.targets[0], &(throng_texture){0}),
                 THRONG_ERROR_ARGUMENT, "the host's");
    assert_fails(throng_vulkan_flush(context, NULL), THRONG_ERROR_ARGUMENT, "command buffer");
    assert_fails(throng_frame_end(context), THRONG_ERROR_ARGUMENT, "throng_vulkan_frame_end");

    trg_span unbindable;
    assert_ok(trg_buffer_find(
        context,
        throng_vulkan_import_buffer(context, vulkan.pixels.handle, 16, VK_BUFFER_USAGE_TRANSFER_SRC_BIT),
        &unbindable));
    assert_fails(add_words(context, new_words(context, 4), unbindable, 0), THRONG_ERROR_ARGUMENT,
                 "not made for this use");
    vulkan_host.close();
}

static void a_buffer_of_the_wrong_usage_is_refused_before_anything_changes(void **state) {
    (void)state;
    throng_context *context = vulkan_host.open(&(host_desc){0});
    const throng_buffer vertices =
        throng_vulkan_import_buffer(context, vulkan.pixels.handle, 64, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
    const float corners[9] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    assert_fails(throng_buffer_update(context, vertices, 0, corners, 4), THRONG_ERROR_ARGUMENT, "the host's");

    const throng_mesh mesh = {.positions = {corners}, .vertex_count = 3};
    const throng_model model =
        throng_model_create(context, &(throng_model_desc){&(throng_level){&mesh, 1}, 1});
    throng_scene *scene = throng_scene_create(context, NULL);
    assert_int_equal(throng_scene_add_feed(scene, &(throng_feed_desc){model, 1, {vertices}}).id, 0);
    assert_error(throng_last_error(context), THRONG_ERROR_ARGUMENT, "matrices must be in a storage buffer");
    throng_scene_destroy(scene);

    const throng_batch_attribute attributes[] = {{"position", THRONG_VALUE_FLOAT, 3},
                                                 {"color", THRONG_VALUE_UNORM8, 4, .stream = 1}};
    const throng_batch batch = throng_batch_create(
        context, &(throng_batch_desc){NULL, {{12}, {4, THRONG_STREAM_INSTANCES, 2}}, attributes, 2});
    test_target(context, 1, 1);
    memcpy(throng_batch_reserve(context, batch, 0, 3), corners, sizeof corners);
    throng_draw draw = {.vertex_count = 3, .instance_count = 2, .streams[1].buffer = vertices};
    assert_fails(throng_batch_draw(context, batch, &draw), THRONG_ERROR_ARGUMENT,
                 "stream 1 must be in a storage buffer");
    draw.streams[1] = (throng_source){&(throng_color){0}};
    assert_ok(throng_batch_draw(context, batch, &draw));
    vulkan_host.close();
}

static void only_the_hosts_word_finishes_a_frame(void **state) {
    (void)state;
    throng_context *context = vulkan_host.open(&(host_desc){.context.frames_in_flight = 2});
    const throng_target target = test_target(context, 1, 1);
    const throng_buffer buffer = throng_buffer_create(context, &(throng_buffer_desc){4, .readable = true});
    trg_span span;
    assert_ok(trg_buffer_find(context, buffer, &span));
    assert_ok(add_words(context, span, new_words(context, 1), 7));
    throng_color pixels[3] = {0};
    for (int i = 0; i < 3; i++) {
        assert_ok(throng_clear(context, (throng_color){(uint8_t)(100 + i), 0, 0, 255}));
        assert_ok(throng_target_read(context, target, &(throng_read_desc){&pixels[i], 4}));
        if (i < 2)
            assert_ok(throng_vulkan_frame_end(context, vulkan.commands, 5 * (uint64_t)i));
    }
    assert_ok(throng_target_destroy(context, target));
    assert_fails(throng_vulkan_frame_end(context, vulkan.commands, 5), THRONG_ERROR_ARGUMENT,
                 "cannot follow");
    assert_fails(throng_vulkan_frame_end(context, vulkan.commands, 6), THRONG_ERROR_LIMIT,
                 "reported frame 0");
    vulkan_host.flush();
    vulkan_run();
    uint32_t word = 0;
    assert_fails(throng_buffer_read(context, buffer, 0, &word, 4), THRONG_ERROR_UNSUPPORTED, "would wait");
    assert_fails(throng_finish(context), THRONG_ERROR_UNSUPPORTED, "would wait");
    assert_int_equal(throng_frame_stats(context).frame, 0);

    assert_ok(throng_vulkan_finished(context, 4));
    assert_int_equal(pixels[0].r, 100);
    assert_int_equal(pixels[1].r, 0);
    assert_ok(throng_buffer_read(context, buffer, 0, &word, 4));
    assert_int_equal(word, 7);
    assert_ok(throng_vulkan_finished(context, 1000)); // the third has not ended
    assert_int_equal(throng_frame_stats(context).frame, 2);
    assert_int_equal(pixels[2].r, 0);
    assert_int_not_equal(throng_memory_usage(context).bytes[THRONG_PLACE_DEVICE][THRONG_MEMORY_TARGETS], 0);

    assert_ok(throng_vulkan_frame_end(context, vulkan.commands, 6));
    vulkan_run();
    assert_ok(throng_vulkan_finished(context, 6));
    assert_int_equal(pixels[2].r, 102);
    assert_int_equal(throng_memory_usage(context).bytes[THRONG_PLACE_DEVICE][THRONG_MEMORY_TARGETS], 0);
    assert_ok(throng_finish(context));
    vulkan_host.close();
}

static void a_large_load_waits_for_a_lent_buffer(void **state) {
    (void)state;
    throng_context *context = vulkan_host.open(&(host_desc){0});
    const size_t size = 70 << 20;
    void *data = calloc(size, 1);
    assert_int_not_equal(throng_buffer_create(context, &(throng_buffer_desc){size, data}).id, 0);
    free(data);
    vulkan_host.begin();
    vulkan_host.end();
    assert_int_equal(throng_frame_stats(context).uploaded_bytes, size);
    vulkan_host.close();
}

static void colors_that_a_program_does_not_write_are_kept(void **state) {
    (void)state;
    throng_context *context = vulkan_host.open(&(host_desc){0});
    throng_vulkan_target both = {SIDE, SIDE, .conventions.linear_color = true};
    for (int i = 0; i < HOST_IMAGES; i++)
        both.colors[i] = (throng_vulkan_attachment){vulkan.colors[i].view, vulkan.colors[i].format,
                                                    vulkan.painter.color_layout};
    assert_ok(throng_target_use(context, throng_vulkan_import_target(context, &both), NULL));
    assert_ok(throng_clear(context, (throng_color){0, 0, 255, 255}));
    assert_ok(draw_quads(context, &RED_QUAD, 1, (trg_draw_state){.blend = true}));
    assert_memory_equal(vulkan_host.end()->at[5][5], ((float[]){1, 0, 0, 1}), 4 * sizeof(float));
    vulkan.image = 1;
    assert_memory_equal(vulkan_host.end()->at[5][5], ((float[]){0, 0, 1, 1}), 4 * sizeof(float));
    vulkan_host.close();
}

static void a_target_may_be_depth_alone(void **state) {
    (void)state;
    throng_context *context = vulkan_host.open(&(host_desc){0});
    const throng_vulkan_target depth = {SIDE, SIDE, .depth = {vulkan.depth.view, vulkan.depth.format}};
    vulkan_host.begin();
    assert_ok(throng_target_use(context, throng_vulkan_import_target(context, &depth),
                                &(throng_rect){0, 0, SIDE, 8}));
    assert_ok(draw_quads(context, &RED_QUAD, 1, (trg_draw_state){.depth_test = true, .depth_write = true}));
    vulkan_host.flush();
    vulkan_host.draw((float[16]){[0] = 1, [5] = 1, [10] = 1, [15] = 1},
                     &(host_quad){WHOLE_VIEW, {1, 1, 1, 1}, 0.5F});
    const host_picture *picture = vulkan_host.end();
    assert_near(picture->at[7][5][0], 0, 0);
    assert_near(picture->at[8][5][0], 1, 0);
    vulkan_host.close();
}

// Were anything recorded twice, the veil would be thicker.
static void a_failed_flush_records_nothing(void **state) {
    (void)state;
    test_allocator allocator = {0};
    throng_context *context =
        vulkan_host.open(&(host_desc){.context.allocator = test_allocator_hooks(&allocator)});
    vulkan_host.begin();
    const quad veils[] = {{WHOLE_VIEW, {0.2F, 0, 0, 0}}, {WHOLE_VIEW}};
    for (int i = 0; i < 300; i++)
        assert_ok(draw_quads(context, &veils[i > 0], 1, (trg_draw_state){.blend = true, .clockwise = i % 2}));
    // The first allocation of each try succeeds, so the failure moves on through them all.
    int failures = 0;
    for (;; failures++) {
        allocator.fail_at = allocator.calls + 2;
        const throng_result result = throng_vulkan_flush(context, vulkan.commands);
        if (result == THRONG_OK)
            break;
        assert_int_equal(result, THRONG_ERROR_OUT_OF_MEMORY);
    }
    allocator.fail_at = 0;
    assert_true(failures > 3);
    assert_near(vulkan_host.end()->at[5][5][0], 0.2, 0.005);
    vulkan_host.close();
    assert_int_equal(allocator.live_bytes, 0);
}

static uint64_t import_one(throng_context *context, int kind) {
    const throng_vulkan_attachment color = {vulkan.colors[0].view, vulkan.colors[0].format};
    if (kind == 0)
        return throng_vulkan_import_target(context, &(throng_vulkan_target){SIDE, SIDE, 1, {color}}).id;
    if (kind == 1)
        return throng_vulkan_import_texture(context, color.view, SIDE, SIDE).id;
    return throng_vulkan_import_buffer(context, vulkan.pixels.handle, 16, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT)
        .id;
}

static void each_allocation_of_an_import_may_fail(void **state) {
    (void)state;
    test_allocator allocator = {0};
    throng_context *context =
        vulkan_host.open(&(host_desc){.context.allocator = test_allocator_hooks(&allocator)});
    for (int kind = 0; kind < 3; kind++) {
        size_t nth = 1;
        for (; allocator.fail_at = allocator.calls + nth, !import_one(context, kind); nth++)
            assert_error(throng_last_error(context), THRONG_ERROR_OUT_OF_MEMORY, "memory");
        assert_true(nth > 2);
    }
    allocator.fail_at = 0;
    vulkan_host.close();
    assert_int_equal(allocator.live_bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_device_is_refused_by_what_it_lacks),
        cmocka_unit_test(bad_imports_are_named),
        cmocka_unit_test(a_buffer_of_the_wrong_usage_is_refused_before_anything_changes),
        cmocka_unit_test(only_the_hosts_word_finishes_a_frame),
        cmocka_unit_test(a_large_load_waits_for_a_lent_buffer),
        cmocka_unit_test(colors_that_a_program_does_not_write_are_kept),
        cmocka_unit_test(a_target_may_be_depth_alone),
        cmocka_unit_test(a_failed_flush_records_nothing),
        cmocka_unit_test(each_allocation_of_an_import_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
