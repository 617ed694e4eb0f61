// Cameras from throng_camera_look, and the views that scenes draw with.
#include "support/test.h"
#include "view/view.h"

static trg_view view_of(throng_look look) {
    const throng_camera camera = throng_camera_look(&look);
    trg_view view;
    assert_ok(trg_view_from_camera(&camera, &view, NULL));
    return view;
}

static void expect_landing(const trg_view *view, const double point[3], double x, double y, double depth) {
    double clip[4];
    for (int row = 0; row < 4; row++) {
        clip[row] = view->view_projection[12 + row];
        for (int axis = 0; axis < 3; axis++)
            clip[row] += view->view_projection[4 * axis + row] * (point[axis] - view->origin[axis]);
    }
    assert_near(clip[0] / clip[3], x, 1e-5);
    assert_near(clip[1] / clip[3], y, 1e-5);
    assert_near(clip[2] / clip[3], depth, 1e-5);
}

static void perspective_lands_points_by_similar_triangles(void **state) {
    (void)state;
    for (int left = 0; left < 2; left++) {
        // Along +x with y up, +z is to the right in right-handed axes.
        throng_look look = {{1, 2, 3},         {9, 2, 3},       .aspect = 2,
                            .fov_degrees = 90, .near_plane = 1, .left_handed = left};
        trg_view view = view_of(look);
        expect_landing(&view, (double[]){5, 3, 7}, left ? -0.5 : 0.5, 0.25, 0.25);
        assert_int_equal(view.mirrored, left);
        assert_false(view.orthographic);
        assert_near(view.backward[0], -1, 1e-6);
        assert_near(view.ndc_per_unit[0], 0.5, 1e-6);
        assert_near(view.ndc_per_unit[1], 1, 1e-6);
        look.far_plane = 4;
        view = view_of(look);
        expect_landing(&view, (double[]){2, 2, 3}, 0, 0, 1);
        expect_landing(&view, (double[]){5, 6, 3}, 0, 1, 0);
    }
}

static void orthographic_keeps_sizes_at_any_distance(void **state) {
    (void)state;
    const trg_view view =
        view_of((throng_look){{0, 0, 10}, .aspect = 2, .ortho_height = 4, .near_plane = 1, .far_plane = 11});
    expect_landing(&view, (double[]){2, 2, 9}, 0.5, 1, 1);
    expect_landing(&view, (double[]){2, 2, -1}, 0.5, 1, 0);
    assert_true(view.orthographic && !view.mirrored);
    assert_near(view.backward[2], 1, 1e-6);
    assert_near(view.ndc_per_unit[1], 0.5, 1e-6);
}

static void looking_straight_down_puts_minus_z_at_the_top(void **state) {
    (void)state;
    const trg_view view = view_of((throng_look){{0, 10, 0}, .aspect = 1, .fov_degrees = 90});
    expect_landing(&view, (double[]){2, 0, -5}, 0.2, 0.5, 0.001);
}

static void a_far_eye_loses_no_precision(void **state) {
    (void)state;
    const trg_view view = view_of((throng_look){{1e7F, 0, -1e7F}, {1e7F + 3, 0, -1e7F - 4}, .aspect = 1});
    expect_landing(&view, (double[]){1e7 + 0.6, 0, -1e7 - 0.8}, 0, 0, 0.01);
}

static void a_view_that_flips_an_axis_is_mirrored(void **state) {
    (void)state;
    throng_camera camera = throng_camera_look(&(throng_look){{0, 0, 5}, .aspect = 1});
    camera.view[0] = -camera.view[0];
    trg_view view;
    assert_ok(trg_view_from_camera(&camera, &view, NULL));
    assert_true(view.mirrored);
}

static void expect_refusal(throng_camera camera, const char *words) {
    throng_error error;
    trg_view view;
    assert_int_equal(trg_view_from_camera(&camera, &view, &error), THRONG_ERROR_ARGUMENT);
    assert_error(&error, THRONG_ERROR_ARGUMENT, words);
}

static void bad_cameras_are_refused_with_their_cause(void **state) {
    (void)state;
    expect_refusal((throng_camera){0}, "unset");
    expect_refusal(throng_camera_look(&(throng_look){.aspect = 1}), "eye on the target");
    expect_refusal(throng_camera_look(&(throng_look){.eye = {0, 0, 5}}), "aspect");
    expect_refusal(throng_camera_look(&(throng_look){{0, 0, 5}, .aspect = 1, .fov_degrees = 180}),
                   "below 180");
    expect_refusal(throng_camera_look(&(throng_look){{0, NAN, 5}, .aspect = 1}), "not finite");
    throng_camera camera = throng_camera_look(&(throng_look){{0, 0, 5}, .aspect = 1});
    camera.depth = THRONG_DEPTH_ZERO_TO_ONE;
    expect_refusal(camera, "reversed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(perspective_lands_points_by_similar_triangles),
        cmocka_unit_test(orthographic_keeps_sizes_at_any_distance),
        cmocka_unit_test(looking_straight_down_puts_minus_z_at_the_top),
        cmocka_unit_test(a_far_eye_loses_no_precision),
        cmocka_unit_test(a_view_that_flips_an_axis_is_mirrored),
        cmocka_unit_test(bad_cameras_are_refused_with_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
