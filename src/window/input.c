// The mouse and the keys, for the program and for the window's camera.
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include "base/clock.h"
#include "gpu/gpu.h"
#include "window/state.h"

enum {
    CLICK_SLACK = 4, // screen units that the cursor may travel in a click
};

static const double MAX_STEP_SECONDS = 0.25; // so that a pause does not fling the camera away
static const double FAST_FLIGHT = 8;

static bool held(GLFWwindow *handle, int key, int other_key) {
    return glfwGetKey(handle, key) == GLFW_PRESS || glfwGetKey(handle, other_key) == GLFW_PRESS;
}

static bool shift_held(GLFWwindow *handle) {
    return held(handle, GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT);
}

static double *drag_of(throng_window *window) {
    const int orbit_button = window->left_is_taken ? GLFW_MOUSE_BUTTON_RIGHT : GLFW_MOUSE_BUTTON_LEFT;
    if (glfwGetMouseButton(window->handle, orbit_button) == GLFW_PRESS)
        return shift_held(window->handle) ? window->input.pan : window->input.orbit;
    if (glfwGetMouseButton(window->handle, GLFW_MOUSE_BUTTON_RIGHT) == GLFW_PRESS)
        return window->input.look;
    return glfwGetMouseButton(window->handle, GLFW_MOUSE_BUTTON_MIDDLE) == GLFW_PRESS ? window->input.pan
                                                                                      : NULL;
}

static void on_cursor(GLFWwindow *handle, double x, double y) {
    throng_window *window = glfwGetWindowUserPointer(handle);
    double *drag = drag_of(window);
    int height = 0;
    if (drag)
        glfwGetWindowSize(handle, NULL, &height);
    if (height > 0) {
        drag[0] += (x - window->cursor[0]) / height;
        drag[1] += (y - window->cursor[1]) / height;
    }
    window->travel += hypot(x - window->cursor[0], y - window->cursor[1]);
    window->cursor[0] = x;
    window->cursor[1] = y;
}

static void on_scroll(GLFWwindow *handle, double x, double y) {
    (void)x;
    throng_window *window = glfwGetWindowUserPointer(handle);
    window->input.zoom += y;
}

static void on_button(GLFWwindow *handle, int button, int action, int modifiers) {
    (void)modifiers;
    throng_window *window = glfwGetWindowUserPointer(handle);
    if (button < TRG_MOUSE_BUTTONS)
        window->pressed[button] |= action == GLFW_PRESS;
    if (button != GLFW_MOUSE_BUTTON_LEFT)
        return;
    window->heard.clicked |= action == GLFW_RELEASE && window->travel <= CLICK_SLACK;
    window->travel = 0;
}

// GLFW numbers the keys that print by ASCII, with letters as capitals. 0 for those that type nothing.
static int character_of(int key) {
    switch (key) {
    case GLFW_KEY_ENTER:
    case GLFW_KEY_KP_ENTER:
        return '\n';
    case GLFW_KEY_TAB:
        return '\t';
    case GLFW_KEY_BACKSPACE:
        return '\b';
    default:
        return key >= GLFW_KEY_SPACE && key <= GLFW_KEY_GRAVE_ACCENT ? key : 0;
    }
}

static void hear_key(throng_input *heard, int character, int action) {
    heard->pressed[character] |= action == GLFW_PRESS;
    heard->held[character] = action != GLFW_RELEASE;
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers) {
    (void)scancode;
    (void)modifiers;
    throng_window *window = glfwGetWindowUserPointer(handle);
    if (character_of(key))
        hear_key(&window->heard, character_of(key), action);
    if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z)
        hear_key(&window->heard, key - 'A' + 'a', action);
    if (key == GLFW_KEY_ESCAPE && action == GLFW_PRESS)
        glfwSetWindowShouldClose(handle, GLFW_TRUE);
}

void trg_listen(throng_window *window) {
    glfwGetCursorPos(window->handle, &window->cursor[0], &window->cursor[1]);
    glfwSetCursorPosCallback(window->handle, on_cursor);
    glfwSetScrollCallback(window->handle, on_scroll);
    glfwSetMouseButtonCallback(window->handle, on_button);
    glfwSetKeyCallback(window->handle, on_key);
}

static bool take_button(throng_window *window, int button) {
    const bool pressed = window->pressed[button];
    window->pressed[button] = false;
    return pressed || glfwGetMouseButton(window->handle, button) == GLFW_PRESS;
}

static throng_input take_input(throng_window *window, double seconds) {
    GLFWwindow *handle = window->handle;
    int units[2], pixels[2];
    glfwGetWindowSize(handle, &units[0], &units[1]);
    glfwGetFramebufferSize(handle, &pixels[0], &pixels[1]);
    throng_input input = {
        .seconds = (float)fmin(seconds, MAX_STEP_SECONDS),
        .cursor = {(float)(window->cursor[0] * pixels[0] / TRG_MAX(units[0], 1)),
                   (float)(window->cursor[1] * pixels[1] / TRG_MAX(units[1], 1))},
        .left = take_button(window, GLFW_MOUSE_BUTTON_LEFT),
        .right = take_button(window, GLFW_MOUSE_BUTTON_RIGHT),
        .middle = take_button(window, GLFW_MOUSE_BUTTON_MIDDLE),
        .clicked = window->heard.clicked,
        .wheel = (float)window->input.zoom,
        .arrows = {
            (float)(held(handle, GLFW_KEY_D, GLFW_KEY_RIGHT) - held(handle, GLFW_KEY_A, GLFW_KEY_LEFT)),
            (float)(held(handle, GLFW_KEY_S, GLFW_KEY_DOWN) - held(handle, GLFW_KEY_W, GLFW_KEY_UP))}};
    for (size_t i = 0; i < sizeof input.held; i++) {
        input.pressed[i] = window->heard.pressed[i];
        input.held[i] = window->heard.held[i] || input.pressed[i];
        window->heard.pressed[i] = false;
    }
    window->heard.clicked = false;
    return input;
}

static void steer(throng_window *window) {
    GLFWwindow *handle = window->handle;
    const double step = window->frame_input.seconds * (shift_held(handle) ? FAST_FLIGHT : 1);
    double *fly = window->input.fly;
    fly[0] = step * window->frame_input.arrows[0];
    fly[1] =
        step * (held(handle, GLFW_KEY_E, GLFW_KEY_PAGE_UP) - held(handle, GLFW_KEY_Q, GLFW_KEY_PAGE_DOWN));
    fly[2] = -step * window->frame_input.arrows[1];
    trg_steer(&window->steering, &window->input);
    window->input = (trg_steering_input){0};
}

static bool is_minimised(GLFWwindow *handle) {
    int width = 0, height = 0;
    glfwGetFramebufferSize(handle, &width, &height);
    return width == 0 || height == 0 || glfwGetWindowAttrib(handle, GLFW_ICONIFIED);
}

bool trg_hear_user(throng_window *window) {
    glfwPollEvents();
    while (!glfwWindowShouldClose(window->handle) && is_minimised(window->handle))
        glfwWaitEvents();
    if (glfwWindowShouldClose(window->handle))
        return false;
    const double now_ms = trg_now_ms();
    window->frame_input = take_input(window, (now_ms - window->frame_ms) / 1000);
    window->frame_ms = now_ms;
    steer(window);
    return true;
}
