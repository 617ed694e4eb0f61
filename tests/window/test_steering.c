// The window's camera, and opening a window where there is no display.
#include <throng/window.h>

#include "support/test.h"
#include "window/steering.h"

static const throng_look START = {.eye = {1, 2, 13}, .target = {1, 2, 3}};

static throng_look steered(throng_look look, trg_steering_input input) {
    trg_steering steering = trg_steering_start(&look);
    trg_steer(&steering, &input);
    return trg_steering_look(&steering, 1);
}

static void assert_point(const float point[3], double x, double y, double z) {
    assert_near(point[0], x, 1e-4);
    assert_near(point[1], y, 1e-4);
    assert_near(point[2], z, 1e-4);
}

static void assert_shown_at(throng_look look, const float point[3], double x, double y) {
    const throng_camera camera = throng_camera_look(&look);
    double seen[3] = {0};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            seen[row] += camera.view[column * 4 + row] * (point[column] - camera.origin[column]);
    const double w = camera.projection[11] * seen[2] + camera.projection[15];
    assert_near(camera.projection[0] * seen[0] / w, x, 1e-4);
    assert_near(camera.projection[5] * seen[1] / w, y, 1e-4);
}

static void orbiting_keeps_the_target_and_looking_keeps_the_eye(void **state) {
    (void)state;
    throng_look look = steered(START, (trg_steering_input){.orbit = {0.5, 0}});
    assert_point(look.eye, -9, 2, 3);
    assert_point(look.target, 1, 2, 3);
    look = steered(START, (trg_steering_input){.orbit = {0, 1.0 / 6}});
    assert_point(look.eye, 1, 7, 3 + sqrt(75));
    look = steered(START, (trg_steering_input){.look = {0.5, 0}});
    assert_point(look.eye, 1, 2, 13);
    assert_point(look.target, 11, 2, 13);
}

static void flying_and_zooming_scale_with_the_distance(void **state) {
    (void)state;
    throng_look look = steered(START, (trg_steering_input){.fly = {0.1, 0.2, 0.3}});
    assert_point(look.eye, 2, 4, 10);
    assert_point(look.target, 2, 4, 0);
    look = steered(START, (trg_steering_input){.zoom = 2});
    assert_point(look.eye, 1, 2, 3 + 10 * 0.85 * 0.85);
    look = steered((throng_look){.eye = {0, 0, 10}, .ortho_height = 4}, (trg_steering_input){.zoom = 1});
    assert_point(look.eye, 0, 0, 10);
    assert_near(look.ortho_height, 3.4, 1e-5);
}

static void the_picture_follows_the_pointer_in_every_convention(void **state) {
    (void)state;
    const throng_look views[] = {START,
                                 {.eye = {0, 5, 0}},
                                 {.eye = {0, -5, 0}},
                                 {.eye = {3, 4, 5}, .up = {0, 0, 2}, .fov_degrees = 30},
                                 {.eye = {0, 0, 5}, .up = {0, 0, 1}},
                                 {.eye = {3, 4, 5}, .ortho_height = 7}};
    for (size_t i = 0; i < 2 * sizeof views / sizeof *views; i++) {
        throng_look look = views[i / 2];
        look.left_handed = i % 2;
        assert_shown_at(steered(look, (trg_steering_input){.pan = {0.25, 0.125}}), look.target, 0.5, -0.25);
    }
    throng_look look = START;
    for (int i = 0; i < 2; i++, look.left_handed = true)
        assert_shown_at(steered(look, (trg_steering_input){.look = {1.0 / 6, 0}}), look.target, -1, 0);
}

static void no_input_breaks_the_camera(void **state) {
    (void)state;
    for (int i = 0; i < 4; i++) {
        const double sign = i % 2 ? 1 : -1;
        const throng_look look =
            steered(START, (trg_steering_input){.orbit = {7, 100 * sign}, .zoom = i < 2 ? 1e5 : -1e5});
        assert_true((look.eye[1] - look.target[1]) * sign > 0);
        assert_shown_at(look, look.target, 0, 0);
    }
}

// Floats lie 8 mm apart there.
static void far_from_zero_the_camera_flies_in_millimetres(void **state) {
    (void)state;
    trg_steering steering = trg_steering_start(&(throng_look){.eye = {100000, 0, 1}, .target = {100000}});
    for (int step = 1; step < 10; step++) {
        trg_steer(&steering, &(trg_steering_input){.fly = {0.001}});
        const throng_camera camera = trg_steering_camera(&steering, 1);
        assert_near((double)camera.origin[0] - camera.view[12], 100000 + 0.001 * step, 1e-6);
        assert_near(camera.view[0], 1, 1e-6);
    }
}

#ifndef _WIN32
static void without_a_display_opening_says_so(void **state) {
    (void)state;
    unsetenv("DISPLAY");
    throng_error error = {0};
    assert_null(throng_window_open(NULL, &error));
    assert_error(&error, THRONG_ERROR_NO_DRIVER, "display");
    assert_false(throng_window_next_frame(NULL));
    throng_window_close(NULL);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(orbiting_keeps_the_target_and_looking_keeps_the_eye),
        cmocka_unit_test(flying_and_zooming_scale_with_the_distance),
        cmocka_unit_test(the_picture_follows_the_pointer_in_every_convention),
        cmocka_unit_test(no_input_breaks_the_camera),
        cmocka_unit_test(far_from_zero_the_camera_flies_in_millimetres),
#ifndef _WIN32
        cmocka_unit_test(without_a_display_opening_says_so),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
