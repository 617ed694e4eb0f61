// Lines and particles among scenes, through the public headers.
#include <throng/throng.h>

#include "scene/rig.h"

THRONG_DECLARE_SHADING(weighted);

static const throng_line_style RED = {{255, 0, 0, 255}, 4};

// The scene's white square fills the left half, at z = 0. From the top, bands of 4 rows hold a line behind
// it, a line before it, and particles likewise.
static void check_depth(uint32_t samples, bool on_top) {
    test_rig rig = rig_open(16, 16);
    rig.target = throng_target_create(rig.context, &(throng_target_desc){16, 16, .samples = samples});
    assert_ok(throng_target_use(rig.context, rig.target, NULL));
    throng_scene_add(rig.scene, rig_model(&rig, rig_square(), NULL),
                     &(throng_transform){{4, 8}, .scale = {8, 16, 1}});
    const throng_texture green =
        throng_texture_create(rig.context, &(throng_texture_desc){1, 1, &(throng_color){0, 255, 0, 255}});
    const throng_emitter emitter = throng_emitter_create(
        rig.context, &(throng_emitter_desc){.in_space = true, .size = {4}, .texture = green});
    const throng_camera camera = rig_pixel_camera(&rig);
    assert_ok(throng_scene_draw(rig.scene, &camera));
    assert_ok(throng_canvas_set(rig.context, &(throng_canvas){.space = &camera, .on_top = on_top}));
    for (int i = 0; i < 2; i++) {
        const float y = 14 - 4 * (float)i, z = i ? 1 : -1;
        assert_ok(throng_line_3d(rig.context, (float[]){0, y, z}, (float[]){16, y, z}, &RED));
        assert_ok(throng_emitter_burst(rig.context, emitter, &(throng_burst){1, {8, y - 8, z}}));
    }
    assert_ok(throng_emitter_draw(rig.context, emitter));
    assert_ok(throng_canvas_set(rig.context, NULL));
    assert_ok(throng_line(rig.context, (float[]){0, 14}, (float[]){4, 14}, &RED));
    rig_read(&rig);
    for (uint32_t band = 0; band < 4; band++)
        for (uint32_t x = 7; x < 9; x++) {
            const bool hidden = x < 8 && band % 2 == 0 && !on_top;
            assert_pixel(rig_pixel(&rig, x, 4 * band + 1), 255 * (hidden || band < 2),
                         255 * (hidden || band >= 2), 255 * hidden, 255, 1);
        }
    assert_pixel(rig_pixel(&rig, 1, 13), 255, 0, 0, 255, 1);
    rig_close(&rig);
}

static void a_scene_hides_what_is_behind_it(void **state) {
    (void)state;
    check_depth(1, false);
    check_depth(4, false);
    check_depth(1, true);
}

static void the_canvas_and_batches_have_their_own_passes(void **state) {
    (void)state;
    test_rig rig = rig_open(8, 8);
    const float corners[][2] = {{0, 0}, {1, 0}, {0, 1}};
    const throng_batch batch = throng_batch_create(
        rig.context, &(throng_batch_desc){.streams[0].stride = sizeof *corners,
                                          .attributes = &(throng_batch_attribute){"position", .count = 2},
                                          .attribute_count = 1});
    for (int frame = 0; frame < 5; frame++) {
        assert_ok(throng_line(rig.context, (float[]){0, 4}, (float[]){8, 4}, &RED));
        assert_ok(throng_batch_draw(
            rig.context, batch,
            &(throng_draw){.vertex_count = 3, .instance_count = 1, .streams = {{corners}}}));
        assert_ok(throng_finish(rig.context));
        const throng_stats stats = throng_frame_stats(rig.context);
        assert_int_equal(stats.pass_count, 2);
        assert_string_equal(stats.passes[0].name, "canvas");
        assert_string_equal(stats.passes[1].name, "batches");
    }
    rig_close(&rig);
}

static void a_shading_that_needs_attributes_fails_the_line_and_no_later_call(void **state) {
    (void)state;
    test_rig rig = rig_open(8, 8);
    const throng_shading shading = throng_shading_create(rig.context, &(throng_shading_desc){&weighted});
    assert_ok(throng_canvas_set(rig.context, &(throng_canvas){.shading = shading}));
    assert_int_equal(throng_line(rig.context, (float[]){0, 4}, (float[]){8, 4}, &RED), THRONG_ERROR_ARGUMENT);
    assert_error(throng_last_error(rig.context), THRONG_ERROR_ARGUMENT, "reads attributes");
    assert_ok(throng_canvas_set(rig.context, NULL));
    rig_read(&rig);
    assert_int_equal(rig_covered(&rig), 0);
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_hides_what_is_behind_it),
        cmocka_unit_test(the_canvas_and_batches_have_their_own_passes),
        cmocka_unit_test(a_shading_that_needs_attributes_fails_the_line_and_no_later_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
