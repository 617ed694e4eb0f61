// A world 100 km from zero, where floats lie 8 mm apart, seen by a camera that moves in millimetres.
#include "props.h"

enum {
    SIDE = 64,
    STEPS = 9,
};

static const float HOME[3] = {0}, AWAY[3] = {100000, 3000, -100000};
static const float GRID = 1.0F / 128; // things stand where floats are exact in both places
static const double STEP = 0.001;

typedef void painter(test_rig *rig, const float base[3], const throng_camera *camera);

static int open_rig(void **state) {
    static test_rig rig;
    rig = rig_open(SIDE, SIDE);
    *state = &rig;
    return 0;
}

static void start_scene(test_rig *rig, throng_scene_options options) {
    throng_scene_destroy(rig->scene);
    rig->scene = throng_scene_create(rig->context, &options);
}

// Offsets are in steps of the grid. The model goes with its instance.
static throng_instance place(test_rig *rig, throng_model model, const float base[3], float x, float z,
                             float scale) {
    const throng_transform transform = {{base[0] + x * GRID, base[1], base[2] + z * GRID},
                                        .scale = {scale, scale, scale}};
    const throng_instance instance = throng_scene_add(rig->scene, model, &transform);
    assert_ok(throng_model_destroy(rig->context, model));
    return instance;
}

// 10 cm from `base`, where a pixel is about 2 mm.
static throng_camera camera_at(const float base[3], int step) {
    const double way = step * STEP;
    return throng_camera_look(&(throng_look){.origin = {base[0] + way, base[1] - way, base[2] + 0.1 + way},
                                             .target = {0.1F, 0.05F, -1},
                                             .aspect = 1});
}

static void render(test_rig *rig, painter *paint, const float base[3], int step) {
    const throng_camera camera = camera_at(base, step);
    assert_ok(throng_clear(rig->context, (throng_color){0}));
    assert_ok(throng_canvas_set(rig->context, &(throng_canvas){.space = &camera}));
    paint(rig, base, &camera);
    rig_read(rig);
}

static void check_against_home(test_rig *rig, painter *paint) {
    for (int step = 0; step < STEPS; step++) {
        throng_color *before = rig_keep(rig);
        render(rig, paint, HOME, step);
        assert_in_range(rig_covered(rig), 50, SIDE * SIDE / 2);
        assert_true(rig_differences(rig, before, 2) > 8);
        throng_color *home = rig_keep(rig);
        render(rig, paint, AWAY, step);
        assert_in_range(rig_differences(rig, home, 2), 0, 2);
        free(before);
        free(home);
    }
}

static void paint_meshes(test_rig *rig, const float base[3], const throng_camera *camera) {
    start_scene(rig, (throng_scene_options){.lod_off = true});
    place(rig, prop_with_levels(rig->context), base, -1, 0, 0.03F);
    place(rig, prop_square(rig->context, THRONG_ALPHA_BLEND, (throng_texture){0}), base, 2, 1, 0.03F);
    assert_ok(throng_scene_draw(rig->scene, camera));
}

static void paint_impostor(test_rig *rig, const float base[3], const throng_camera *camera) {
    start_scene(rig, (throng_scene_options){.lod_pixels = 1000, .unlit = true});
    place(rig, prop_with_levels(rig->context), base, 1, 0, 0.02F);
    assert_ok(throng_scene_draw(rig->scene, camera));
}

static void paint_billboard(test_rig *rig, const float base[3], const throng_camera *camera) {
    (void)camera;
    const throng_sprite sprite = {{base[0] + GRID, base[1], base[2]}, 0.3F, {0.03F, 0.04F}};
    assert_ok(throng_sprite_draw(rig->context, (throng_texture){0}, &sprite));
}

static void paint_label(test_rig *rig, const float base[3], const throng_camera *camera) {
    (void)camera;
    const throng_text text = {"far", .position = {base[0], base[1], base[2]}, .size = 0.03F,
                              .in_world = true};
    assert_ok(throng_text_draw(rig->context, &text));
}

static void paint_line(test_rig *rig, const float base[3], const throng_camera *camera) {
    (void)camera;
    const float from[3] = {base[0] - 2 * GRID, base[1] - 3 * GRID, base[2]},
                to[3] = {base[0] + 4 * GRID, base[1] + 2 * GRID, base[2] - GRID};
    assert_ok(throng_line_3d(rig->context, from, to, &(throng_line_style){{255, 0, 0, 255}, 3}));
}

static void paint_particles(test_rig *rig, const float base[3], const throng_camera *camera) {
    (void)camera;
    const throng_emitter emitter = throng_emitter_create(
        rig->context,
        &(throng_emitter_desc){.in_space = true, .position = {base[0], base[1], base[2]}, .size = {0.02F}});
    for (int i = 0; i < 3; i++)
        assert_ok(throng_emitter_burst(rig->context, emitter,
                                       &(throng_burst){1, {(float)i * 2 * GRID, 0, (float)-i * GRID}}));
    assert_ok(throng_emitter_draw(rig->context, emitter));
    assert_ok(throng_emitter_destroy(rig->context, emitter));
}

static void paint_batch(test_rig *rig, const float base[3], const throng_camera *camera) {
    static const float corners[] = {-1, -1, 0, 1, -1, 0, 0, 1, 0};
    const float matrix[16] = {
        [0] = 0.02F, [5] = 0.02F, [10] = 0.02F, [12] = base[0] + GRID, base[1], base[2], 1};
    const throng_batch_attribute attributes[] = {{"position", .count = 3},
                                                 {"transform", .count = 16, .stream = 1}};
    const throng_batch batch = throng_batch_create(
        rig->context, &(throng_batch_desc){NULL, {{12}, {64, THRONG_STREAM_INSTANCES}}, attributes, 2});
    assert_ok(throng_batch_draw(rig->context, batch, &(throng_draw){camera, 3, 1, {{corners}, {matrix}}}));
    assert_ok(throng_batch_destroy(rig->context, batch));
}

static void meshes_batches_and_impostors_look_as_they_do_at_zero(void **state) {
    test_rig *rig = *state;
    check_against_home(rig, paint_meshes);
    check_against_home(rig, paint_batch);
    check_against_home(rig, paint_impostor);
    assert_pixel(rig_pixel(rig, SIDE / 2 - 3, SIDE / 2), 20, 200, 40, 255, 2);
}

static void what_the_canvas_draws_looks_as_it_does_at_zero(void **state) {
    painter *const painters[] = {paint_billboard, paint_label, paint_line, paint_particles};
    for (size_t i = 0; i < TRG_COUNT(painters); i++)
        check_against_home(*state, painters[i]);
}

// Looks along -z from half a unit away, with a pixel for each millimetre.
static throng_camera flat_camera(double x, double z) {
    return throng_camera_look(&(throng_look){.origin = {AWAY[0] + x, AWAY[1], AWAY[2] + 0.5 + z},
                                             .target = {0, 0, -1},
                                             .aspect = 1,
                                             .ortho_height = (float)(SIDE * STEP),
                                             .far_plane = 1});
}

// Cascades snap to a grid of the world, so the picture at zero is not the same one.
static void a_shadow_stays_where_arithmetic_puts_it(void **state) {
    test_rig *rig = *state;
    start_scene(rig, (throng_scene_options){.shadows = true});
    assert_ok(throng_scene_set_light(rig->scene, &(throng_light){{1, 0, 1}, .sun = {1, 1, 1}}));
    assert_ok(throng_scene_set_shadows(rig->scene, &(throng_shadows){1, 512, 1}));
    const throng_model wall = prop_square(rig->context, THRONG_ALPHA_OPAQUE, (throng_texture){0});
    assert_ok(throng_model_set_casting(rig->context, wall, false));
    place(rig, wall, AWAY, 0, 0, 1);
    place(rig, prop_square(rig->context, THRONG_ALPHA_OPAQUE, (throng_texture){0}), AWAY, 16, 16, 0.02F);
    double first = 0;
    for (int step = 0; step < STEPS; step++) {
        const throng_camera camera = flat_camera(step * STEP, 0);
        rig_render(rig, &camera);
        double darkness = 0, moment = 0;
        for (uint32_t x = 0; x < SIDE; x++) {
            const int dark = rig_pixel(rig, x, 0).g - rig_pixel(rig, x, SIDE / 2).g;
            darkness += dark;
            moment += dark * (x + 0.5);
        }
        assert_true(darkness > 1000);
        const double millimetres = moment / darkness - SIDE / 2.0 + step;
        first = step ? first : millimetres;
        assert_near(millimetres, first, 0.05);
    }
    assert_near(first, 0, 6); // surfaces are lifted by a texel or two, of 2 mm
}

static void picks_find_an_edge_and_a_depth_to_the_millimetre(void **state) {
    test_rig *rig = *state;
    start_scene(rig, (throng_scene_options){0});
    const throng_instance square =
        place(rig, prop_square(rig->context, THRONG_ALPHA_OPAQUE, (throng_texture){0}), AWAY, 0, 0, 0.02F);
    for (int step = 0; step < STEPS; step++) {
        const throng_camera camera = flat_camera(step * STEP, step * STEP);
        const int32_t edge = SIDE / 2 + 10 - step;
        assert_ok(throng_scene_pick(rig->scene, &camera, edge - 1, SIDE / 2));
        assert_ok(throng_scene_pick(rig->scene, &camera, edge, SIDE / 2));
        assert_ok(throng_finish(rig->context));
        throng_pick pick;
        require(throng_scene_next_pick(rig->scene, &pick) && pick.count == 1);
        assert_int_equal(pick.picked->instance.id, square.id);
        assert_near(pick.picked->depth, 0.5 + step * STEP, 1e-5);
        assert_near(pick.picked->position[0], AWAY[0] + 0.0095, GRID / 2);
        require(throng_scene_next_pick(rig->scene, &pick) && pick.count == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(meshes_batches_and_impostors_look_as_they_do_at_zero),
        cmocka_unit_test(what_the_canvas_draws_looks_as_it_does_at_zero),
        cmocka_unit_test(a_shadow_stays_where_arithmetic_puts_it),
        cmocka_unit_test(picks_find_an_edge_and_a_depth_to_the_millimetre),
        cmocka_unit_test(rig_ends_cleanly),
    };
    return cmocka_run_group_tests(tests, open_rig, NULL);
}
