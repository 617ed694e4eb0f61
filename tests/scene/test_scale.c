// Ten million instances, with no capacity chosen.
#include "rig.h"

enum {
    COLUMNS = 4000,
    ROWS = 2500,
    COUNT = COLUMNS * ROWS,
    SIDE = 500,
};

static void ten_million_instances_fit_and_draw(void **state) {
    (void)state;
    test_rig rig = rig_open(SIDE, SIDE);
    const throng_model model = rig_model(&rig, rig_square(), NULL);
    // A column at a time, in an order that spreads every page over the whole field.
    for (uint32_t i = 0; i < COLUMNS; i++) {
        float positions[ROWS][3] = {0};
        for (uint32_t row = 0; row < ROWS; row++) {
            positions[row][0] = (float)(i * 1777 % COLUMNS) + 0.5F;
            positions[row][1] = (float)row + 0.5F;
        }
        assert_ok(throng_scene_add_many(rig.scene, model, &(throng_instances){ROWS, {positions}}, NULL));
    }
    const throng_camera camera = rig_pixel_camera(&rig);
    for (int mode = THRONG_CULL_GPU; mode <= THRONG_CULL_CPU; mode++) {
        rig_cull(&rig, mode);
        rig_render(&rig, &camera);
        assert_int_equal(rig.stats.instances, COUNT);
        assert_int_equal(rig_covered(&rig), SIDE * SIDE);
        // The spheres of the next row and column reach into view.
        assert_int_equal(rig.stats.visible, (SIDE + 1) * (SIDE + 1));
        const throng_memory memory = throng_memory_usage(rig.context);
        assert_in_range(memory.bytes[THRONG_PLACE_CPU][THRONG_MEMORY_INSTANCES] / COUNT, 48, 100);
        assert_in_range(memory.bytes[THRONG_PLACE_DEVICE][THRONG_MEMORY_INSTANCES] / COUNT, 48, 100);
    }
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(ten_million_instances_fit_and_draw)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
