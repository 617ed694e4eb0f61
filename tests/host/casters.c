#include "casters.h"

void draw_casters(throng_context *context) {
    const trg_draw_state solid = {.depth_test = true, .depth_write = true};
    assert_ok(throng_clear(context, (throng_color){0}));
    assert_ok(draw_quads(context, &(quad){{-1, 0, 0, 1}, {1, 0, 0, 1}, .depth = 0.25F}, 1, solid));
    draw_depth(context, (quad){{-1, 0, 1, 1}, .depth = 0.5F});
}

void assert_layers(const float depths[8]) {
    const float expected[8] = {0.75F, 0.75F, 0.75F, 0.75F, 0.25F, 0.5F, 1, 1};
    for (int i = 0; i < 8; i++)
        assert_near(depths[i], expected[i], 1.0 / 65535);
}
