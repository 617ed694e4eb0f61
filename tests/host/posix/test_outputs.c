// A surface function fills a host's G-buffer.
#include "opengl/host.h"
#include "vulkan_host.h"
#include "wall.h"

static const float expected[2][4] = {{0.2F, 0.4F, 0.6F, 0.8F}, {0.5F, 0.5F, 1, 0.25F}};

static void assert_layer(const float stored[4], int layer) {
    for (int channel = 0; channel < 4; channel++)
        assert_near(stored[channel], expected[layer][channel], 1.0 / 255);
}

static void on_vulkan(void **state) {
    (void)state;
    throng_context *context = vulkan_host.open(&(host_desc){0});
    throng_vulkan_target both = {SIDE, SIDE};
    for (int i = 0; i < 2; i++)
        both.colors[i] = (throng_vulkan_attachment){vulkan.colors[i].view, vulkan.colors[i].format,
                                                    vulkan.painter.color_layout};
    assert_ok(throng_target_use(context, throng_vulkan_import_target(context, &both), NULL));
    draw_wall(context, (throng_color){0});
    for (int layer = 0; layer < 2; layer++) {
        vulkan.image = layer;
        assert_layer(vulkan_host.end()->at[5][5], layer);
    }
    vulkan_host.close();
}

static void on_opengl(void **state) {
    (void)state;
    const test_host host = host_open(false);
    const throng_context_desc desc = test_watch((throng_context_desc){0});
    throng_context *context = throng_opengl_attach(eglGetProcAddress, &desc, NULL);
    host_framebuffer(GL_RGBA8, GL_RGBA16F, GL_DEPTH_COMPONENT24, 0);
    assert_ok(throng_opengl_use(context, NULL));
    draw_wall(context, (throng_color){0});
    assert_ok(throng_frame_end(context));
    for (int layer = 0; layer < 2; layer++) {
        float stored[4];
        host_read(GL_COLOR_ATTACHMENT0 + layer, 5, 5, stored);
        assert_layer(stored, layer);
    }
    test_context_destroy(context);
    host_close(&host);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(on_vulkan), cmocka_unit_test(on_opengl)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
