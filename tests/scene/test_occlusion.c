// Occlusion culling leaves out what is hidden, and never changes the picture.
#include "rig.h"
#include "scene/scene.h"

// Two scenes of the same things, with and without occlusion.
typedef struct pair {
    test_rig rig;
    throng_scene *scenes[2];
    uint64_t visible[2];
    int tolerance;
} pair;

static pair open_pair(uint32_t width, uint32_t height, uint32_t samples) {
    pair both = {rig_open(width, height)};
    both.rig.target = throng_target_create(both.rig.context, &(throng_target_desc){width, height, samples});
    assert_ok(throng_target_use(both.rig.context, both.rig.target, NULL));
    for (int off = 0; off < 2; off++) {
        both.scenes[off] =
            trg_scene_create(both.rig.context, &(throng_scene_options){.unlit = true, .occlusion_off = off},
                             2048 * sizeof(trg_affine));
        both.scenes[off]->least_for_occlusion = 0;
    }
    return both;
}

static void add(pair *both, throng_model model, throng_transform transform, throng_color color,
                throng_instance *handles) {
    for (int i = 0; i < 2; i++) {
        const throng_instance added = throng_scene_add(both->scenes[i], model, &transform);
        assert_ok(throng_scene_set_color(both->scenes[i], added, color));
        if (handles)
            handles[i] = added;
    }
}

static void assert_same_picture(pair *both, const throng_camera *camera) {
    throng_color *first = NULL;
    for (int i = 0; i < 2; i++) {
        both->rig.scene = both->scenes[i];
        rig_render(&both->rig, camera);
        both->visible[i] = both->rig.stats.visible;
        first = first ? first : rig_keep(&both->rig);
    }
    assert_int_equal(rig_differences(&both->rig, first, both->tolerance), 0);
    assert_true(both->visible[0] <= both->visible[1]);
    free(first);
}

static void fly(uint32_t samples, bool orthographic) {
    pair both = open_pair(131, 77, samples);
    throng_mesh gem = rig_gem(), square = rig_square();
    // Mesa's software drivers take centroids after the depth test, so their gradients follow the order of
    // drawing.
    if (samples > 1 && throng_context_device(both.rig.context).software) {
        gem.colors.data = NULL;
        both.tolerance = 4; // a sample that was lost would show as 30 or more
    }
    const throng_level levels[] = {{&gem, 1}, {&square, 1, .error = 0.3F}};
    const throng_model small = throng_model_create(both.rig.context, &(throng_model_desc){levels, 2});
    const throng_model large = rig_model(&both.rig, gem, NULL);
    const throng_model glass =
        rig_model(&both.rig, gem, &(throng_material){{1, 1, 1, 0.4F}, .alpha_mode = THRONG_ALPHA_BLEND});
    uint64_t seed = 7, saved = 0, total = 0;
    for (int i = 0; i < 5000; i++)
        add(&both, i % 500 ? small : glass,
            (throng_transform){
                {test_uniform(&seed, -40, 40), test_uniform(&seed, -9, 9), test_uniform(&seed, -40, 40)}},
            (throng_color){i % 2 ? 255 : 0, i % 3 ? 255 : 0, 255, 255}, NULL);
    throng_instance rocks[6][2];
    for (int i = 0; i < 6; i++)
        add(&both, large, (throng_transform){.scale = {20, 30, i % 2 ? -20.0F : 20.0F}},
            (throng_color){255, 0, 0, 255}, rocks[i]);
    for (int frame = 0; frame < 12; frame++) {
        for (int i = 0; i < 12; i++) {
            const int rock = i / 2;
            const float turn = (float)rock + 0.3F * (float)frame;
            assert_ok(throng_scene_move(both.scenes[i % 2], rocks[rock][i % 2],
                                        (float[]){28 * sinf(turn), -3, 28 * cosf(turn)}));
        }
        // The camera drifts, and cuts in every fourth frame.
        const int shot = frame / 4;
        const float heading = 2.3F * (float)shot + 0.02F * (float)frame;
        const throng_camera camera =
            throng_camera_look(&(throng_look){{60 * sinf(heading), 2, 60 * cosf(heading)},
                                              .aspect = 131 / 77.0F,
                                              .ortho_height = orthographic ? 30.0F : 0.0F,
                                              .far_plane = 200});
        assert_same_picture(&both, &camera);
        saved += both.visible[1] - both.visible[0];
        total += both.visible[1];
    }
    assert_true(saved > total / 5);
    rig_close(&both.rig);
}

static void a_flight_with_cuts_and_moving_occluders_is_unchanged(void **state) {
    (void)state;
    fly(1, false);
    fly(4, false);
    fly(1, true);
}

static void a_slit_in_the_last_row_and_column_shows_what_is_behind(void **state) {
    (void)state;
    enum {
        WIDTH = 1023,
        HEIGHT = 577
    };
    pair both = open_pair(WIDTH, HEIGHT, 1);
    const throng_model square = rig_model(&both.rig, rig_square(), NULL);
    const throng_color red = {255, 0, 0, 255};
    add(&both, square,
        (throng_transform){{(WIDTH - 1) / 2.0F, (HEIGHT + 1) / 2.0F}, .scale = {WIDTH - 1, HEIGHT - 1, 1}},
        (throng_color){0, 0, 255, 255}, NULL);
    const float shown[][2] = {{WIDTH - 0.5F, 300.5F}, {500.5F, 0.5F}, {WIDTH - 0.5F, 0.5F}};
    for (int i = 0; i < 3; i++)
        add(&both, square, (throng_transform){{shown[i][0], shown[i][1], -5}}, red, NULL);
    for (int i = 0; i < 1000; i++)
        add(&both, square, (throng_transform){{10 + (float)i, 100, -5}}, red, NULL);
    const throng_camera camera = rig_pixel_camera(&both.rig);
    for (int frame = 0; frame < 3; frame++) {
        assert_same_picture(&both, &camera);
        assert_int_equal(both.visible[0], 4);
    }
    assert_int_equal(rig_covered(&both.rig), (WIDTH - 1) * (HEIGHT - 1) + 3);
    rig_close(&both.rig);
}

static void large_hidden_things_are_left_out_once_known(void **state) {
    (void)state;
    pair both = open_pair(64, 64, 1);
    const throng_model square = rig_model(&both.rig, rig_square(), NULL);
    for (int i = 0; i < 10; i++)
        add(&both, square,
            (throng_transform){{32, 32, i ? -40 - (float)i : 0}, .scale = {i ? 20 : 64, i ? 20 : 64, 1}},
            (throng_color){255, 255, (uint8_t)i, 255}, NULL);
    const throng_camera camera = rig_pixel_camera(&both.rig);
    assert_same_picture(&both, &camera);
    assert_same_picture(&both, &camera);
    assert_int_equal(both.visible[0], 1);
    rig_close(&both.rig);
}

static void a_frozen_camera_culls_for_another(void **state) {
    (void)state;
    test_rig rig = rig_open(8, 1);
    const throng_model square = rig_model(&rig, rig_square(), NULL);
    for (int x = 0; x < 8; x++)
        throng_scene_add(rig.scene, square, &(throng_transform){{(float)x + 0.5F, 0.5F}});
    const throng_camera all = rig_pixel_camera(&rig),
                        first = rig_pixel_camera(&(test_rig){.width = 1, .height = 1});
    assert_ok(throng_scene_freeze(rig.scene, &first));
    rig_render(&rig, &all);
    assert_int_equal(rig_covered(&rig), 2);
    assert_ok(throng_scene_freeze(rig.scene, NULL));
    rig_render(&rig, &all);
    assert_int_equal(rig_covered(&rig), 8);
    rig_close(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flight_with_cuts_and_moving_occluders_is_unchanged),
        cmocka_unit_test(a_slit_in_the_last_row_and_column_shows_what_is_behind),
        cmocka_unit_test(large_hidden_things_are_left_out_once_known),
        cmocka_unit_test(a_frozen_camera_culls_for_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
