// The GLFW window: its context, its target and its frames.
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
#include "window/state.h"

enum {
    DEFAULT_WIDTH = 1280,
    DEFAULT_HEIGHT = 720,
    MAX_SIZE = 16384,
};

static const double HEADLESS_FRAME_MS = 1000.0 / 60;

static throng_result size_target(throng_window *window, int width, int height) {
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

static throng_result fit_target(throng_window *window) {
    int width = 0, height = 0;
    glfwGetFramebufferSize(window->handle, &width, &height);
    return size_target(window, width, height);
}

static throng_result start_drawing(throng_window *window) {
    if (window->handle)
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
    return glfwCreateWindow((int)desc->width, (int)desc->height, desc->title ? desc->title : "Throng", NULL,
                            NULL);
}

static throng_result open_handle(throng_window *window, const throng_window_desc *desc,
                                 trg_window_surface *surface, throng_error *error) {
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
    trg_listen(window);
    return THRONG_OK;
}

// A window is made for one graphics API, so each driver that is tried gets a new one. GLFW is never
// terminated, as that would close the program's other windows.
static throng_result open_context(throng_window *window, const throng_window_desc *desc,
                                  throng_error *error) {
    if (desc->headless) {
        window->context = throng_context_create(&desc->context, error);
        return window->context ? THRONG_OK : error->code;
    }
    if (!glfwInit())
        return glfw_failure("no display could be opened", error);
    throng_driver drivers[TRG_DRIVER_COUNT];
    uint32_t count = 0;
    TRG_TRY(trg_drivers_to_try(&desc->context, drivers, &count, error));
    throng_error failures = {0};
    throng_window_desc attempt = *desc;
    for (uint32_t i = 0; i < count; i++) {
        attempt.context.driver = drivers[i];
        trg_window_surface surface = {.no_vsync = desc->no_vsync};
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

static throng_result start(throng_window *window, const throng_window_desc *desc, throng_error *error) {
    if (desc->width > MAX_SIZE || desc->height > MAX_SIZE)
        return TRG_FAIL(error, THRONG_ERROR_LIMIT, "a window of %ux%u is past the limit of %d a side",
                        desc->width, desc->height, MAX_SIZE);
    TRG_TRY(open_context(window, desc, error));
    window->samples = desc->samples;
    window->opened_ms = window->frame_ms = desc->headless ? 0 : trg_now_ms();
    window->steering = trg_steering_start(&(throng_look){.eye = {0, 2, 5}});
    const throng_result result =
        window->handle ? fit_target(window) : size_target(window, (int)desc->width, (int)desc->height);
    if (result != THRONG_OK)
        *error = *throng_last_error(window->context);
    return result;
}

throng_window *throng_window_open(const throng_window_desc *desc, throng_error *error) {
    throng_window_desc whole = desc ? *desc : (throng_window_desc){0};
    whole.width = whole.width ? whole.width : DEFAULT_WIDTH;
    whole.height = whole.height ? whole.height : DEFAULT_HEIGHT;
    // Half an allocator is refused when the context is created.
    const throng_allocator *hooks = &whole.context.allocator;
    trg_heap heap = {.allocator = hooks->allocate && hooks->release ? *hooks : (throng_allocator){0}};
    throng_window *window = trg_allocate_zeroed(&heap, 1, sizeof *window);
    if (!window) {
        trg_error_set(error, THRONG_ERROR_OUT_OF_MEMORY, "no memory for a window");
        return NULL;
    }
    window->heap = heap;
    throng_error failure;
    if (start(window, &whole, &failure) == THRONG_OK)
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

static throng_result show(throng_window *window) {
    return window->handle ? trg_present(window->context, window->target) : throng_frame_end(window->context);
}

bool throng_window_next_frame(throng_window *window) {
    if (!window)
        return false;
    window->result = window->in_frame ? show(window) : THRONG_OK;
    if (window->result != THRONG_OK)
        return false;
    window->in_frame = false;
    if (!window->handle) {
        window->frame_input.seconds = (float)(HEADLESS_FRAME_MS / 1000);
        window->frame_ms += HEADLESS_FRAME_MS;
    } else if (!trg_hear_user(window)) {
        return false;
    }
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
    if (window && window->handle && title)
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
    return window ? trg_steering_camera(&window->steering, look.aspect) : throng_camera_look(&look);
}
