#ifndef TRG_WINDOW_STATE_H
#define TRG_WINDOW_STATE_H

#include <throng/window.h>

#include "base/heap.h"
#include "window/steering.h"

enum {
    TRG_MOUSE_BUTTONS = 3, // left, right and middle, as GLFW numbers them
};

struct throng_window {
    trg_heap heap;
    struct GLFWwindow *handle;        // NULL when headless
    struct GLFWwindow *found_current; // whose OpenGL context ours has displaced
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
    double travel;                   // of the cursor, since the left button went down
    bool pressed[TRG_MOUSE_BUTTONS]; // since the last frame
    throng_input heard;              // `clicked` and `pressed` since the last frame, and `held` as it is now
    throng_input frame_input;
};

// Starts gathering input. The window is its handle's user pointer.
void trg_listen(throng_window *window);

// Takes the input of a new frame, and steers by it. Returns false once the user asks to close the window.
bool trg_hear_user(throng_window *window);

#endif
