// Culling never changes the picture, and its paths agree.
#include "rig.h"

// Gems, with squares for coarser levels, under any affine transform.
static void scatter_gems(test_rig *rig, uint32_t count, float reach, const float centre[3], uint64_t seed) {
    const throng_mesh gem = rig_gem(), square = rig_square();
    const throng_level levels[] = {{&gem, 1}, {&square, 1, .error = 0.1F}, {&gem, 1, .error = 0.3F}};
    const throng_model models[] = {throng_model_create(rig->context, &(throng_model_desc){levels, 3}),
                                   rig_model(rig, gem, NULL)};
    for (uint32_t i = 0; i < count; i++) {
        float matrix[16] = {[15] = 1};
        for (int axis = 0; axis < 3; axis++) {
            for (int column = 0; column < 3; column++)
                matrix[4 * column + axis] = test_uniform(&seed, -1, 1);
            matrix[12 + axis] = centre[axis] + test_uniform(&seed, -reach, reach);
        }
        const throng_instance added =
            throng_scene_add(rig->scene, models[i % 8 == 0], &(throng_transform){.matrix = matrix});
        assert_ok(throng_scene_set_color(rig->scene, added, (throng_color){255, (uint8_t)i, 200, 255}));
    }
}

static void assert_modes_agree(test_rig *rig, const throng_camera *camera, uint32_t count) {
    rig_cull(rig, THRONG_CULL_OFF);
    rig_render(rig, camera);
    assert_int_equal(rig->stats.visible, count);
    assert_true(rig_covered(rig) > rig->width * rig->height / 20);
    throng_color *unculled = rig_keep(rig);
    rig_cull(rig, THRONG_CULL_CPU);
    rig_render(rig, camera);
    assert_int_equal(rig_differences(rig, unculled, 0), 0);
    const throng_stats on_cpu = rig->stats;
    assert_true(on_cpu.visible < count / 2);
    rig_cull(rig, THRONG_CULL_GPU);
    rig_render(rig, camera);
    assert_int_equal(rig_differences(rig, unculled, 0), 0);
    assert_int_equal(rig->stats.visible, on_cpu.visible);
    assert_int_equal(rig->stats.triangles, on_cpu.triangles);
    free(unculled);
}

static void every_mode_gives_the_same_picture(void **state) {
    (void)state;
    test_rig rig = rig_open_with(160, 90, &(throng_context_desc){.threads = 3});
    scatter_gems(&rig, 70000, 90, (float[3]){0}, 1);
    uint64_t seed = 2;
    for (int i = 0; i < 6; i++) {
        throng_look look = {.aspect = 16 / 9.0F,
                            .ortho_height = i % 3 == 2 ? 30.0F : 0.0F,
                            .far_plane = i % 2 ? 70.0F : 0.0F,
                            .near_plane = i == 3 ? 20.0F : 0.0F,
                            .left_handed = i >= 4};
        for (int axis = 0; axis < 3; axis++)
            look.eye[axis] = test_uniform(&seed, -20, 20);
        const throng_camera camera = throng_camera_look(&look);
        assert_modes_agree(&rig, &camera, 70000);
    }
    rig_close(&rig);
}

static void a_far_world_is_culled_and_drawn_precisely(void **state) {
    (void)state;
    test_rig rig = rig_open(160, 90);
    const float far = 8388608; // floats step by 1 from here
    scatter_gems(&rig, 4000, 20, (float[]){far, far, far}, 3);
    throng_camera camera = throng_camera_look(
        &(throng_look){.eye = {far, far, far}, .target = {far + 3, far + 1, far}, .aspect = 16 / 9.0F});
    assert_modes_agree(&rig, &camera, 4000);

    throng_color *near_picture = NULL;
    for (int i = 0; i < 2; i++) {
        const float at = (float)i * far;
        rig_use_pages(&rig, 64);
        throng_scene_add(rig.scene, rig_model(&rig, rig_gem(), NULL), &(throng_transform){{at, at, at}});
        camera =
            throng_camera_look(&(throng_look){{at + 1, at + 1, at + 2}, {at, at, at}, .aspect = 16 / 9.0F});
        rig_render(&rig, &camera);
        near_picture = near_picture ? near_picture : rig_keep(&rig);
    }
    assert_true(rig_covered(&rig) > 500);
    assert_int_equal(rig_differences(&rig, near_picture, 0), 0);
    free(near_picture);
    rig_close(&rig);
}

// 90 degrees high and wide, from the origin, with the near plane at 1. `forward` is the sign of z ahead.
static throng_camera perspective(throng_depth_range range, float forward, double far) {
    static const double depths[4][2] = {{0, 1}, {-1, 1}, {1, 0}, {1, -1}};
    const double at_near = depths[range][0], at_far = depths[range][1];
    const double b = (at_near - at_far) / (1 - 1 / far), a = at_near - b;
    return (throng_camera){
        .view = {[0] = 1, [5] = 1, [10] = 1, [15] = 1},
        .projection = {[0] = 1, [5] = 1, [10] = (float)a * forward, [11] = forward, [14] = (float)b},
        .depth = range};
}

static void objects_beside_each_plane_in_every_convention(void **state) {
    (void)state;
    test_rig rig = rig_open(16, 16);
    const throng_model model = rig_model(&rig, rig_square(), NULL);
    const float radius = 0.1F * sqrtf(0.5F), slant = sqrtf(0.5F);
    // A point on each plane, and the way out, for a camera that looks along +z.
    const float planes[6][2][3] = {{{9, 0, 9}, {slant, 0, -slant}}, {{-9, 0, 9}, {-slant, 0, -slant}},
                                   {{0, 9, 9}, {0, slant, -slant}}, {{0, -9, 9}, {0, -slant, -slant}},
                                   {{0, 0, 1}, {0, 0, -1}},         {{0, 0, 50}, {0, 0, 1}}};
    for (int side = 0; side < 2; side++) {
        const float forward = side ? 1 : -1;
        rig_use_pages(&rig, 64);
        for (int i = 0; i < 12; i++) {
            throng_transform transform = {.scale = {0.1F, 0.1F, 0.1F}};
            for (int axis = 0; axis < 3; axis++)
                transform.position[axis] =
                    planes[i / 2][0][axis] + planes[i / 2][1][axis] * radius * (i % 2 ? 1.02F : 0.98F);
            transform.position[2] *= forward;
            throng_scene_add(rig.scene, model, &transform);
        }
        for (int i = 0; i < 16; i++) {
            const bool endless = i & 4;
            const throng_camera camera = perspective(i % 4, forward, endless ? INFINITY : 50);
            rig_cull(&rig, i / 8);
            rig_render(&rig, &camera);
            assert_int_equal(rig.stats.visible, endless ? 7 : 6);
        }
    }
    rig_close(&rig);
}

static void a_stretched_object_appears_in_that_frame(void **state) {
    (void)state;
    test_rig rig = rig_open(16, 16);
    const throng_camera camera = rig_pixel_camera(&rig);
    const throng_instance bar = throng_scene_add(rig.scene, rig_model(&rig, rig_square(), NULL), NULL);
    FOR_EACH_CULL_MODE (mode) {
        rig_cull(&rig, mode);
        assert_ok(throng_scene_set_transform(rig.scene, bar, &(throng_transform){{-100, 8.5F, 0}}));
        rig_render(&rig, &camera);
        assert_int_equal(rig_covered(&rig), 0);
        assert_ok(throng_scene_set_transform(rig.scene, bar,
                                             &(throng_transform){{-100, 8.5F, 0}, .scale = {210, 1, 1}}));
        rig_render(&rig, &camera);
        assert_int_equal(rig_covered(&rig), 5);
        // Sheared, it reaches further than its longest axis alone would take it.
        const float sheared[16] = {120, 0, 0, 0, 120, 16, 0, 0, 0, 0, 1, 0, -100, 8, 0, 1};
        assert_ok(throng_scene_set_transform(rig.scene, bar, &(throng_transform){.matrix = sheared}));
        rig_render(&rig, &camera);
        assert_true(rig_covered(&rig) > 20);
    }
    rig_close(&rig);
}

static throng_model mirrored_gem(const test_rig *rig, const float signs[3]) {
    float positions[6][3];
    uint16_t indices[24];
    const bool flipped = signs[0] * signs[1] * signs[2] < 0;
    for (int i = 0; i < 18; i++)
        positions[i / 3][i % 3] = rig_gem_positions[i / 3][i % 3] * signs[i % 3];
    for (int i = 0; i < 24; i++)
        indices[i] = rig_gem_indices[flipped ? 23 - i : i];
    throng_mesh mesh = rig_gem();
    mesh.positions.data = mesh.normals.data = positions;
    mesh.indices = indices;
    return rig_model(rig, mesh, NULL);
}

static void mirrored_instances_equal_mirrored_meshes(void **state) {
    (void)state;
    test_rig rig = rig_open(256, 32);
    const throng_camera camera = rig_pixel_camera(&rig);
    float signs[8][3], positions[8][3], sizes[8];
    assert_ok(throng_scene_set_options(rig.scene, NULL));
    for (int i = 0; i < 8; i++) {
        for (int axis = 0; axis < 3; axis++) {
            signs[i][axis] = i >> axis & 1 ? -1 : 1;
            positions[i][axis] = 16 + (axis ? 0 : 32 * (float)i);
        }
        sizes[i] = 16;
        const throng_instances one = {1, {positions[i]}, .uniform_scales = {sizes}};
        assert_ok(throng_scene_add_many(rig.scene, mirrored_gem(&rig, signs[i]), &one, NULL));
    }
    rig_render(&rig, &camera);
    assert_true(rig_covered(&rig) > 8 * 200);
    throng_color *expected = rig_keep(&rig);

    rig_use_pages(&rig, 64);
    const throng_instances all = {8, {positions}, .scales = {signs}, .uniform_scales = {sizes}};
    assert_ok(throng_scene_add_many(rig.scene, rig_model(&rig, rig_gem(), NULL), &all, NULL));
    FOR_EACH_CULL_MODE (mode) {
        assert_ok(throng_scene_set_options(rig.scene, &(throng_scene_options){.cull = mode}));
        rig_render(&rig, &camera);
        assert_int_equal(rig_differences(&rig, expected, 1), 0);
        assert_int_equal(rig.stats.draw_calls, 2);
    }
    free(expected);
    rig_close(&rig);
}

static void draw_half(test_rig *rig, uint32_t half) {
    const throng_camera camera = throng_camera_look(
        &(throng_look){.eye = {0, 0, half ? 30.0F : 0.0F}, .target = {9, 1, 9}, .aspect = 1});
    assert_ok(throng_target_use(rig->context, rig->target, &(throng_rect){64 * half, 0, 64, 64}));
    assert_ok(throng_clear(rig->context, (throng_color){0}));
    assert_ok(throng_scene_draw(rig->scene, &camera));
}

static void two_views_do_not_disturb_each_other(void **state) {
    (void)state;
    test_rig rig = rig_open(128, 64);
    scatter_gems(&rig, 5000, 40, (float[3]){0}, 4);
    for (uint32_t half = 0; half < 2; half++) {
        draw_half(&rig, half);
        rig_read(&rig);
    }
    assert_true(rig_covered(&rig) > 1000);
    throng_color *solo = rig_keep(&rig);
    for (uint32_t i = 0; i < 4; i++) {
        rig_cull(&rig, (int)i / 2);
        draw_half(&rig, i % 2);
        draw_half(&rig, 1 - i % 2);
        rig_read(&rig);
        assert_int_equal(rig_differences(&rig, solo, 0), 0);
    }
    free(solo);
    rig_close(&rig);
}

static void models_that_the_cpu_culled_cost_no_draw_call(void **state) {
    (void)state;
    test_rig rig = rig_open(8, 8);
    rig_cull(&rig, THRONG_CULL_CPU);
    // The squares at x = 2 and 6 are in view.
    for (int x = -38; x < 40; x += 4)
        throng_scene_add(rig.scene, rig_model(&rig, rig_square(), NULL),
                         &(throng_transform){{(float)x, 4}, .scale = {2, 2, 2}});
    const throng_camera camera = rig_pixel_camera(&rig);
    rig_render(&rig, &camera);
    assert_int_equal(rig_covered(&rig), 8);
    assert_int_equal(rig.stats.draw_calls, 2);
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mode_gives_the_same_picture),
        cmocka_unit_test(a_far_world_is_culled_and_drawn_precisely),
        cmocka_unit_test(objects_beside_each_plane_in_every_convention),
        cmocka_unit_test(a_stretched_object_appears_in_that_frame),
        cmocka_unit_test(mirrored_instances_equal_mirrored_meshes),
        cmocka_unit_test(two_views_do_not_disturb_each_other),
        cmocka_unit_test(models_that_the_cpu_culled_cost_no_draw_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
