// The GLFW window: its context, its target and its input.
#include <string.h>
#include <throng/window.h>

#define GLFW_INCLUDE_NONE
#include <vulkan/vulkan_core.h>
// After Vulkan's header, so that it declares its Vulkan functions.
#include <GLFW/glfw3.h>

#include "base/clock.h"
#include "driver/choice.h"
#include "gpu/gpu.h"
#include "gpu/present.h"
#include "view/view.h"
#include "window/native.h"
#include "window/steering.h"

enum {
    DEFAULT_WIDTH = 1280,
    DEFAULT_HEIGHT = 720,
    MAX_SIZE = 16384,
};

static const double MAX_STEP_SECONDS = 0.25; // so that a pause does not fling the camera away
static const double FAST_FLIGHT = 8;

struct throng_window {
    trg_heap heap;
    GLFWwindow *handle;
    GLFWwindow *found_current; // whose OpenGL context ours has displaced
    throng_context *context;
    throng_target target;
    throng_rect size;
    uint32_t samples;
    bool in_frame;
    bool left_is_taken;
    throng_result result;
    double opened_ms, frame_ms;
    trg_steering steering;
    trg_steering_input input; // gathered since the last frame
    double cursor[2];
    bool pressed[GLFW_MOUSE_BUTTON_LAST + 1];  // since the last frame
    bool letters[GLFW_KEY_Z - GLFW_KEY_A + 1]; // likewise
    throng_input frame_input;
};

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
    window->pressed[button] |= action == GLFW_PRESS;
}

static void on_key(GLFWwindow *handle, int key, int scancode, int action, int modifiers) {
    (void)scancode;
    (void)modifiers;
    throng_window *window = glfwGetWindowUserPointer(handle);
    if (key >= GLFW_KEY_A && key <= GLFW_KEY_Z && action == GLFW_PRESS)
        window->letters[key - GLFW_KEY_A] = true;
    if (key == GLFW_KEY_ESCAPE && action == GLFW_PRESS)
        glfwSetWindowShouldClose(handle, GLFW_TRUE);
}

static bool take_button(throng_window *window, int button) {
    const bool pressed = window->pressed[button];
    window->pressed[button] = false;
    return pressed || glfwGetMouseButton(window->handle, button) == GLFW_PRESS;
}

static throng_input take_input(throng_window *window) {
    GLFWwindow *handle = window->handle;
    int units[2], pixels[2];
    glfwGetWindowSize(handle, &units[0], &units[1]);
    glfwGetFramebufferSize(handle, &pixels[0], &pixels[1]);
    throng_input input = {
        .cursor = {(float)(window->cursor[0] * pixels[0] / TRG_MAX(units[0], 1)),
                   (float)(window->cursor[1] * pixels[1] / TRG_MAX(units[1], 1))},
        .left = take_button(window, GLFW_MOUSE_BUTTON_LEFT),
        .right = take_button(window, GLFW_MOUSE_BUTTON_RIGHT),
        .middle = take_button(window, GLFW_MOUSE_BUTTON_MIDDLE),
        .wheel = (float)window->input.zoom,
        .arrows = {
            (float)(held(handle, GLFW_KEY_D, GLFW_KEY_RIGHT) - held(handle, GLFW_KEY_A, GLFW_KEY_LEFT)),
            (float)(held(handle, GLFW_KEY_S, GLFW_KEY_DOWN) - held(handle, GLFW_KEY_W, GLFW_KEY_UP))}};
    memcpy(input.letters, window->letters, sizeof input.letters);
    memset(window->letters, 0, sizeof window->letters);
    return input;
}

static void steer(throng_window *window, double seconds) {
    GLFWwindow *handle = window->handle;
    const double step = fmin(seconds, MAX_STEP_SECONDS) * (shift_held(handle) ? FAST_FLIGHT : 1);
    double *fly = window->input.fly;
    fly[0] = step * window->frame_input.arrows[0];
    fly[1] =
        step * (held(handle, GLFW_KEY_E, GLFW_KEY_PAGE_UP) - held(handle, GLFW_KEY_Q, GLFW_KEY_PAGE_DOWN));
    fly[2] = -step * window->frame_input.arrows[1];
    trg_steer(&window->steering, &window->input);
    window->input = (trg_steering_input){0};
}

static throng_result fit_target(throng_window *window) {
    int width = 0, height = 0;
    glfwGetFramebufferSize(window->handle, &width, &height);
    const uint32_t most = throng_context_device(window->context).max_texture_size;
    const throng_target_desc desc = {TRG_MIN((uint32_t)TRG_MAX(width, 1), most),
                                     TRG_MIN((uint32_t)TRG_MAX(height, 1), most), window->samples};
    if (desc.width == window->size.width && desc.height == window->size.height)
        return THRONG_OK;
    const throng_target target = throng_target_create(window->context, &desc);
    if (!target.id)
        return throng_last_error(window->context)->code;
    if (window->target.id)
        throng_target_destroy(window->context, window->target);
    window->target = target;
    window->size = (throng_rect){0, 0, desc.width, desc.height};
    return THRONG_OK;
}

static throng_result start_drawing(throng_window *window) {
    TRG_TRY(fit_target(window));
    TRG_TRY(throng_target_use(window->context, window->target, NULL));
    return throng_clear(window->context, (throng_color){0, 0, 0, 255});
}

static int create_surface(void *user, void *instance, void *surface) {
    return glfwCreateWindowSurface(instance, user, NULL, surface);
}

static bool make_current(void *user, bool current) {
    throng_window *window = glfwGetWindowUserPointer(user);
    if (current)
        window->found_current = glfwGetCurrentContext();
    glfwMakeContextCurrent(current ? user : window->found_current);
    return !current || glfwGetCurrentContext() == user;
}

static void get_size(void *user, int *width, int *height) {
    glfwGetFramebufferSize(user, width, height);
}

static void swap(void *user) {
    glfwSwapBuffers(user);
}

static const trg_opengl_window OPENGL_CALLS = {make_current, glfwGetProcAddress, glfwSwapInterval, get_size,
                                               swap};

static throng_result glfw_failure(const char *what, throng_error *error) {
    const char *cause = NULL;
    glfwGetError(&cause);
    return TRG_FAIL(error, THRONG_ERROR_NO_DRIVER, "%s: %s", what, cause ? cause : "no cause was given");
}

static GLFWwindow *create_handle(const throng_window_desc *desc, int opengl_major) {
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_CLIENT_API, opengl_major ? GLFW_OPENGL_API : GLFW_NO_API);
    if (opengl_major) {
        glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, opengl_major);
        glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
        glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
        glfwWindowHint(GLFW_DEPTH_BITS, 0);
        glfwWindowHint(GLFW_STENCIL_BITS, 0);
    }
    return glfwCreateWindow(desc->width ? (int)desc->width : DEFAULT_WIDTH,
                            desc->height ? (int)desc->height : DEFAULT_HEIGHT,
                            desc->title ? desc->title : "Throng", NULL, NULL);
}

static throng_result open_handle(throng_window *window, const throng_window_desc *desc, trg_surface *surface,
                                 throng_error *error) {
    if (desc->context.driver == THRONG_DRIVER_OPENGL) {
        surface->opengl = &OPENGL_CALLS;
        // 4.3 or later, else 3.3, whose extensions may be enough.
        for (int major = 4; major >= 3 && !window->handle; major--)
            window->handle = create_handle(desc, major);
    } else if (desc->context.driver == THRONG_DRIVER_D3D11) {
        window->handle = create_handle(desc, 0);
    } else {
        surface->create_vulkan_surface = create_surface;
        surface->vulkan_extensions = glfwGetRequiredInstanceExtensions(&surface->vulkan_extension_count);
        if (!surface->vulkan_extensions)
            return glfw_failure("no Vulkan driver can draw to a window", error);
        window->handle = create_handle(desc, 0);
    }
    if (!window->handle)
        return glfw_failure("the window could not be opened", error);
    surface->user = window->handle;
    surface->win32_window = trg_win32_window(window->handle);
    glfwSetWindowUserPointer(window->handle, window);
    glfwGetCursorPos(window->handle, &window->cursor[0], &window->cursor[1]);
    glfwSetCursorPosCallback(window->handle, on_cursor);
    glfwSetScrollCallback(window->handle, on_scroll);
    glfwSetMouseButtonCallback(window->handle, on_button);
    glfwSetKeyCallback(window->handle, on_key);
    return THRONG_OK;
}

// A window is made for one graphics API, so each driver that is tried gets a new one.
static throng_result open_context(throng_window *window, const throng_window_desc *desc,
                                  throng_error *error) {
    throng_driver drivers[TRG_DRIVER_COUNT];
    uint32_t count = 0;
    TRG_TRY(trg_drivers_to_try(&desc->context, drivers, &count, error));
    throng_error failures = {0};
    throng_window_desc attempt = *desc;
    for (uint32_t i = 0; i < count; i++) {
        attempt.context.driver = drivers[i];
        trg_surface surface = {.no_vsync = desc->no_vsync};
        if (open_handle(window, &attempt, &surface, error) == THRONG_OK)
            window->context = trg_context_create(&attempt.context, &surface, error);
        if (window->context)
            return THRONG_OK;
        if (window->handle)
            glfwDestroyWindow(window->handle);
        window->handle = NULL;
        trg_add_failure(&failures, error);
        if (!trg_worth_another_driver(error->code))
            break;
    }
    *error = failures;
    return failures.code;
}

// GLFW is never terminated, as that would close the program's other windows.
static throng_result start(throng_window *window, const throng_window_desc *desc, throng_error *error) {
    if (desc->width > MAX_SIZE || desc->height > MAX_SIZE)
        return TRG_FAIL(error, THRONG_ERROR_LIMIT, "a window of %ux%u is past the limit of %d a side",
                        desc->width, desc->height, MAX_SIZE);
    if (!glfwInit())
        return glfw_failure("no display could be opened", error);
    TRG_TRY(open_context(window, desc, error));
    window->samples = desc->samples;
    window->opened_ms = window->frame_ms = trg_now_ms();
    window->steering = trg_steering_start(&(throng_look){.eye = {0, 2, 5}});
    const throng_result result = fit_target(window);
    if (result != THRONG_OK)
        *error = *throng_last_error(window->context);
    return result;
}

throng_window *throng_window_open(const throng_window_desc *desc, throng_error *error) {
    const throng_window_desc defaults = {0};
    desc = desc ? desc : &defaults;
    // Half an allocator is refused when the context is created.
    const throng_allocator *hooks = &desc->context.allocator;
    trg_heap heap = {.allocator = hooks->allocate && hooks->release ? *hooks : (throng_allocator){0}};
    throng_window *window = trg_allocate_zeroed(&heap, 1, sizeof *window);
    if (!window) {
        trg_error_set(error, THRONG_ERROR_OUT_OF_MEMORY, "out of memory for a window");
        return NULL;
    }
    window->heap = heap;
    throng_error failure;
    if (start(window, desc, &failure) == THRONG_OK)
        return window;
    throng_window_close(window);
    if (error)
        *error = failure;
    return NULL;
}

void throng_window_close(throng_window *window) {
    if (!window)
        return;
    throng_context_destroy(window->context);
    if (window->handle)
        glfwDestroyWindow(window->handle);
    trg_heap heap = window->heap;
    trg_free(&heap, window);
}

static bool is_minimised(GLFWwindow *handle) {
    int width = 0, height = 0;
    glfwGetFramebufferSize(handle, &width, &height);
    return width == 0 || height == 0 || glfwGetWindowAttrib(handle, GLFW_ICONIFIED);
}

bool throng_window_next_frame(throng_window *window) {
    if (!window)
        return false;
    window->result = window->in_frame ? trg_present(window->context, window->target) : THRONG_OK;
    if (window->result != THRONG_OK)
        return false;
    window->in_frame = false;
    glfwPollEvents();
    while (!glfwWindowShouldClose(window->handle) && is_minimised(window->handle))
        glfwWaitEvents();
    if (glfwWindowShouldClose(window->handle))
        return false;
    const double now_ms = trg_now_ms();
    window->frame_input = take_input(window);
    steer(window, (now_ms - window->frame_ms) / 1000);
    window->frame_ms = now_ms;
    window->result = start_drawing(window);
    window->in_frame = window->result == THRONG_OK;
    return window->in_frame;
}

throng_result throng_window_result(const throng_window *window) {
    return window ? window->result : THRONG_ERROR_ARGUMENT;
}

throng_context *throng_window_context(const throng_window *window) {
    return window ? window->context : NULL;
}

throng_target throng_window_target(const throng_window *window) {
    return window ? window->target : (throng_target){0};
}

throng_rect throng_window_size(const throng_window *window) {
    return window ? window->size : (throng_rect){0};
}

throng_input throng_window_input(const throng_window *window) {
    return window ? window->frame_input : (throng_input){0};
}

double throng_window_seconds(const throng_window *window) {
    return window ? (window->frame_ms - window->opened_ms) / 1000 : 0;
}

void throng_window_set_left_steers(throng_window *window, bool steers) {
    if (window)
        window->left_is_taken = !steers;
}

void throng_window_set_title(throng_window *window, const char *title) {
    if (window && title)
        glfwSetWindowTitle(window->handle, title);
}

throng_result throng_window_set_look(throng_window *window, const throng_look *look) {
    if (!window)
        return THRONG_ERROR_ARGUMENT;
    if (!look)
        return TRG_REPORT(window->context, THRONG_ERROR_ARGUMENT, "the look is NULL");
    throng_look square = *look;
    square.aspect = 1;
    const throng_camera camera = throng_camera_look(&square);
    trg_view view;
    throng_error error;
    if (trg_view_from_camera(&camera, &view, &error) != THRONG_OK)
        return trg_report(window->context, &error);
    window->steering = trg_steering_start(look);
    return THRONG_OK;
}

throng_look throng_window_look(const throng_window *window) {
    return window
               ? trg_steering_look(&window->steering, (float)window->size.width / (float)window->size.height)
               : (throng_look){0};
}

throng_camera throng_window_camera(const throng_window *window) {
    const throng_look look = throng_window_look(window);
    return throng_camera_look(&look);
}
