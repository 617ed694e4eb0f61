// A real window, on an X server with no window manager.
#include <GLFW/glfw3.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <stdio.h>
#include <throng/assets.h>
#include <throng/window.h>

#include "gpu/programs.h"
#include "gpu/spy.h"

enum {
    PATIENCE = 2000 // frames to wait for the X server
};

static Display *display;

static throng_window *open_window(throng_window_desc desc) {
    desc.title = "Throng test";
    desc.width = 200;
    desc.height = 100;
    desc.context = test_watch(spy_options((throng_context_desc){0}));
    throng_error error = {0};
    throng_window *window = throng_window_open(&desc, &error);
    assert_string_equal(error.message, "");
    assert_int_equal(throng_context_device(spy_on(throng_window_context(window))).driver, test_driver());
    return window;
}

static void close_window(throng_window *window) {
    throng_window_close(window);
    test_check_watched();
}

// In `commands`, %1 is the window.
static void act(const char *commands) {
    char line[256];
    snprintf(line, sizeof line, "xdotool search --name '^Throng test' %s", commands);
    assert_int_equal(system(line), 0);
}

// The top left quarter is `red`, 100, 50.
static void draw_frame(throng_window *window, uint8_t red) {
    assert_true(throng_window_next_frame(window));
    const quad corner = {
        .corners = {-1, 0, 0, 1},
        .color = {(float)srgb_to_linear(red), (float)srgb_to_linear(100), (float)srgb_to_linear(50), 1}};
    assert_ok(draw_quads(throng_window_context(window), &corner, 1, (trg_draw_state){0}));
}

#define DRAW_UNTIL(window, red, condition)                                                                   \
    for (int frames = 0; !(condition); frames++) {                                                           \
        require(frames < PATIENCE);                                                                          \
        draw_frame(window, red);                                                                             \
    }

// The window sits at the top left of the screen.
static throng_color on_screen(int x, int y) {
    XImage *image = XGetImage(display, DefaultRootWindow(display), x, y, 1, 1, AllPlanes, ZPixmap);
    require(image);
    const unsigned long pixel = XGetPixel(image, 0, 0);
    XDestroyImage(image);
    return (throng_color){pixel >> 16, pixel >> 8, pixel, 255};
}

static void assert_shows(throng_window *window, uint8_t red, int width, int height) {
    DRAW_UNTIL(window, red,
               throng_window_size(window).width == (uint32_t)width &&
                   abs(on_screen(width / 2 - 1, height / 2 - 1).r - red) <= 1)
    assert_int_equal(throng_window_size(window).height, height);
    assert_near(throng_window_look(window).aspect, (double)width / height, 1e-6);
    assert_color(on_screen(0, 0), red, 100, 50, 255, 1);
    assert_color(on_screen(width / 2, 0), 0, 0, 0, 255, 0);
    assert_color(on_screen(0, height / 2), 0, 0, 0, 255, 0);
}

static void the_picture_shows_and_follows_a_resize(void **state) {
    (void)state;
    for (int variant = 0; variant < 2; variant++) {
        throng_window *window =
            open_window((throng_window_desc){.samples = variant ? 4 : 1, .no_vsync = variant});
        assert_shows(window, 200, 200, 100);
        act("windowsize %1 320 240");
        assert_shows(window, 150, 320, 240);
        act("windowsize %1 62 90");
        assert_shows(window, 250, 62, 90);
        assert_true(throng_window_seconds(window) > 0);

        const uint32_t idle_waits = spy.idle_waits, allocations = spy.allocations;
        for (int frame = 0; frame < 20; frame++)
            draw_frame(window, 250);
        assert_int_equal(spy.idle_waits, idle_waits);
        assert_in_range(spy.allocations, allocations, allocations + 2); // the ring may still gain its blocks
        throng_color *pixels = test_read(throng_window_context(window), throng_window_target(window));
        assert_color(pixels[0], 250, 100, 50, 255, 1);
        free(pixels);
        close_window(window);
    }
}

static void the_user_steers_and_closes(void **state) {
    (void)state;
    throng_window *window = open_window((throng_window_desc){.no_vsync = true});
    assert_int_equal(throng_window_set_look(window, &(throng_look){0}), THRONG_ERROR_ARGUMENT);
    assert_ok(throng_window_set_look(window, &(throng_look){.eye = {0, 0, 10}}));
    throng_window_set_title(window, "Throng test: überall");
    draw_frame(window, 200);
    act("windowfocus %1 mousemove 20 50 mousedown 1 mousemove 70 50 mouseup 1 mousemove 90 20");
    DRAW_UNTIL(window, 200, throng_window_look(window).eye[0] != 0)
    assert_near(throng_window_look(window).eye[0], -10, 1e-4);
    act("mousemove 50 50 click --window 0 4");
    DRAW_UNTIL(window, 200, throng_window_look(window).eye[0] > -9)
    assert_near(throng_window_camera(window).origin[0], -8.5, 1e-4);
    // The left drag now does nothing, and the right one orbits back by as much as the first.
    throng_window_set_left_steers(window, false);
    act("mousedown 1 mousemove 60 50 mouseup 1 mousedown 3 mousemove 10 50 mouseup 3");
    DRAW_UNTIL(window, 200, throng_window_look(window).eye[2] > 8)
    assert_near(throng_window_look(window).eye[2], 8.5, 1e-4);
    act("keydown --window 0 d");
    DRAW_UNTIL(window, 200, throng_window_look(window).target[0] > 0)
    act("keyup --window 0 d key --window 0 Escape");
    for (int frames = 0; throng_window_next_frame(window); frames++)
        require(frames < PATIENCE);
    assert_ok(throng_window_result(window));
    close_window(window);
}

static void a_program_hears_the_mouse_and_the_arrows(void **state) {
    (void)state;
    throng_window *window = open_window((throng_window_desc){.no_vsync = true});
    draw_frame(window, 200);
    act("windowfocus %1 mousemove 31 17 click --window 0 3");
    DRAW_UNTIL(window, 200, throng_window_input(window).right)
    assert_near(throng_window_input(window).cursor[0], 31, 0);
    assert_near(throng_window_input(window).cursor[1], 17, 0);
    assert_false(throng_window_input(window).left);
    DRAW_UNTIL(window, 200, !throng_window_input(window).right)
    act("click --window 0 4");
    DRAW_UNTIL(window, 200, throng_window_input(window).wheel == 1)
    act("keydown --window 0 Up");
    DRAW_UNTIL(window, 200, throng_window_input(window).arrows[1] == -1)
    act("keyup --window 0 Up key --window 0 f");
    DRAW_UNTIL(window, 200, throng_window_input(window).pressed['F'])
    assert_false(throng_window_input(window).pressed['G']);
    draw_frame(window, 200);
    assert_false(throng_window_input(window).pressed['F']);
    act("keydown --window 0 space keydown --window 0 Return keydown --window 0 r");
    DRAW_UNTIL(window, 200, throng_window_input(window).pressed['r'])
    draw_frame(window, 200);
    const throng_input input = throng_window_input(window);
    assert_true(input.held[' '] && input.held['\n'] && input.held['R'] && !input.pressed[' ']);
    assert_true(input.seconds > 0 && input.seconds <= 0.25F);
    act("keyup --window 0 r keyup --window 0 Return keyup --window 0 space");
    DRAW_UNTIL(window, 200, !throng_window_input(window).held[' '])

    // The wheel marks the end of the drag.
    act("mousedown 1 mousemove 41 17 mouseup 1 click --window 0 4");
    for (int frames = 0; throng_window_input(window).wheel == 0; frames++) {
        require(frames < PATIENCE);
        draw_frame(window, 200);
        assert_false(throng_window_input(window).clicked);
    }
    act("mousedown 1 mousemove 43 17 mouseup 1");
    DRAW_UNTIL(window, 200, throng_window_input(window).clicked)
    draw_frame(window, 200);
    assert_false(throng_window_input(window).clicked);
    close_window(window);
}

static void frames_go_on_while_the_window_has_no_image(void **state) {
    (void)state;
    throng_window *window = open_window((throng_window_desc){0});
    assert_shows(window, 200, 200, 100);
    spy.outdated_acquires = 3;
    assert_shows(window, 100, 200, 100);
    assert_int_equal(spy.swapchains, 4);
    spy.outdated_acquires = 1;
    spy.window_has_no_area = true;
    for (int frame = 0; frame < 10; frame++)
        draw_frame(window, 100);
    assert_int_equal(spy.swapchains, 4);
    spy.window_has_no_area = false;
    assert_shows(window, 50, 200, 100);
    close_window(window);
}

static void failures_end_the_loop_and_say_why(void **state) {
    (void)state;
    throng_window *window = open_window((throng_window_desc){0});
    assert_shows(window, 200, 200, 100);
    // Every call that rebuilding the swapchain and submitting make, and a few more.
    for (uint32_t nth = 1; nth <= 20; nth++) {
        spy.outdated_acquires = 1;
        spy.fail_at = spy.fallible_calls + nth;
        if (!throng_window_next_frame(window))
            assert_int_equal(throng_window_result(window), THRONG_ERROR_OUT_OF_MEMORY);
        spy.fail_at = 0;
        assert_shows(window, nth * 10, 200, 100);
    }
    spy.lost = true;
    assert_false(throng_window_next_frame(window));
    assert_int_equal(throng_window_result(window), THRONG_ERROR_DEVICE_LOST);
    close_window(window);

    throng_error error = {0};
    assert_null(throng_window_open(&(throng_window_desc){.samples = 3}, &error));
    assert_error(&error, THRONG_ERROR_ARGUMENT, "not 3");
    assert_null(throng_window_open(&(throng_window_desc){.width = 100000}, &error));
    assert_error(&error, THRONG_ERROR_LIMIT, "100000");
}

static void a_window_and_a_headless_context_share_the_thread(void **state) {
    (void)state;
    // The program's own GLX context, told from the others by a switch.
    require(glfwInit());
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    GLFWwindow *own = glfwCreateWindow(8, 8, "Other", NULL, NULL);
    require(own);
    glfwMakeContextCurrent(own);
    glEnable(GL_STENCIL_TEST);
    throng_window *window = open_window((throng_window_desc){0});
    throng_context *headless = test_context();
    const throng_target target = test_target(headless, 1, 1);
    for (uint8_t red = 100; red <= 200; red += 100) {
        assert_ok(throng_clear(headless, (throng_color){red, 0, 0, 255}));
        assert_shows(window, red, 200, 100);
        throng_color *pixel = test_read(headless, target);
        assert_color(*pixel, red, 0, 0, 255, 1);
        free(pixel);
        assert_true(glIsEnabled(GL_STENCIL_TEST));
    }
    test_context_destroy(headless);
    close_window(window);
    assert_true(glIsEnabled(GL_STENCIL_TEST));
    assert_ptr_equal(glfwGetCurrentContext(), own);
    glfwDestroyWindow(own);
}

static void a_headless_window_keeps_time_and_saves_its_picture(void **state) {
    (void)state;
    throng_window *window = open_window((throng_window_desc){.headless = true});
    throng_context *context = throng_window_context(window);
    const throng_target target = throng_window_target(window);
    throng_window_set_title(window, "Unseen");
    for (int frame = 0; frame < 6; frame++)
        draw_frame(window, 100);
    assert_near(throng_window_seconds(window), 0.1, 1e-9);
    assert_near(throng_window_input(window).seconds, 1.0 / 60, 1e-6);

    // A read that outlived the failure would later write to freed memory.
    char path[64];
    snprintf(path, sizeof path, "headless-%s.png", throng_driver_name(test_driver()));
    uint32_t nth = 1;
    spy.fail_at = spy.fallible_calls + nth;
    while (throng_target_save(context, target, path) != THRONG_OK) {
        assert_int_equal(throng_last_error(context)->code, THRONG_ERROR_OUT_OF_MEMORY);
        spy.fail_at = 0;
        draw_frame(window, 100);
        spy.fail_at = spy.fallible_calls + ++nth;
    }
    assert_true(nth > 1);
    spy.fail_at = 0;
    throng_image image = {0};
    assert_ok(throng_image_load(path, &image, NULL));
    assert_true(image.width == 200 && image.height == 100);
    assert_color(((throng_color *)image.pixels)[49 * 200 + 99], 100, 100, 50, 255, 1);
    assert_color(((throng_color *)image.pixels)[50 * 200 + 99], 0, 0, 0, 255, 0);
    throng_image_free(&image);
    assert_int_equal(remove(path), 0);
    throng_target_save(context, target, "nowhere/window.png");
    assert_error(throng_last_error(context), THRONG_ERROR_IO, "nowhere/window.png");
    assert_int_equal(throng_target_save(context, (throng_target){0}, path), THRONG_ERROR_STALE_HANDLE);
    close_window(window);
}

static int connect_display(void **state) {
    (void)state;
    display = XOpenDisplay(NULL);
    return display ? 0 : 1;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picture_shows_and_follows_a_resize),
        cmocka_unit_test(the_user_steers_and_closes),
        cmocka_unit_test(a_program_hears_the_mouse_and_the_arrows),
        cmocka_unit_test(a_window_and_a_headless_context_share_the_thread),
        cmocka_unit_test(a_headless_window_keeps_time_and_saves_its_picture),
        cmocka_unit_test(failures_end_the_loop_and_say_why),
    };
    const struct CMUnitTest of_vulkan[] = {cmocka_unit_test(frames_go_on_while_the_window_has_no_image)};
    const int failed = cmocka_run_group_tests(tests, connect_display, NULL);
    return failed + test_group_on(THRONG_DRIVER_VULKAN, of_vulkan);
}
