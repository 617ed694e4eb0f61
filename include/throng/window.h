// A window with a context and a camera, for programs with no renderer of their own. Link throng::window, and
// call all of this from the main thread.
//
//   left drag     orbit the target         W A S D, arrows   fly (Shift: faster)
//   right drag    look around              Q, E              down, up (or Page Down, Page Up)
//   middle drag   pan (or Shift + left)    wheel             zoom
//   Escape        close
#ifndef THRONG_WINDOW_H
#define THRONG_WINDOW_H

#include <throng/camera.h>
#include <throng/target.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct throng_window throng_window;

typedef struct throng_window_desc {
    const char *title;      // UTF-8; default "Throng"
    uint32_t width, height; // screen units; default 1280 by 720
    uint32_t samples;       // 1 (the default), or 4 for anti-aliasing
    bool no_vsync;          // do not wait for the display
    // For tests and pictures: needs no display and hears no input, and each frame lasts 1/60 second.
    bool headless;
    throng_context_desc context;
} throng_window_desc;

// `desc` may be NULL. Returns NULL on failure, with THRONG_ERROR_NO_DRIVER when there is no display.
throng_window *throng_window_open(const throng_window_desc *desc, throng_error *error);

// Destroys the window's context too. NULL is allowed.
void throng_window_close(throng_window *window);

// Owned by the window.
throng_context *throng_window_context(const throng_window *window);

// What the window shows. Owned by the window, which replaces it when its size changes: ask in each frame.
throng_target throng_window_target(const throng_window *window);

// Shows and ends the frame before, if there was one, and handles input. Then it puts the window's whole
// target in use, cleared to opaque black. It waits while the window is minimised. Returns false once the
// window was asked to close, or after a failure, which throng_window_result tells apart.
bool throng_window_next_frame(throng_window *window);

// THRONG_OK, or the failure that made throng_window_next_frame return false; see throng_last_error.
throng_result throng_window_result(const throng_window *window);

// Places the camera, which the user then steers. `aspect` is ignored: it follows the window. Flying and
// panning speeds follow the distance from eye to target. The camera starts at 0, 2, 5, facing the origin.
throng_result throng_window_set_look(throng_window *window, const throng_look *look);

// Where the user has steered to, with the window's aspect.
throng_look throng_window_look(const throng_window *window);
throng_camera throng_window_camera(const throng_window *window);

// The whole of the window's target, in pixels; never empty.
throng_rect throng_window_size(const throng_window *window);

// What the user is doing in this frame. It steers the window's camera too, which a 2D program can ignore.
typedef struct throng_input {
    float seconds;            // since the frame before, but at most 0.25, so that a pause is no leap
    float cursor[2];          // pixels of the window's target
    bool left, right, middle; // mouse buttons that are down, or were pressed since the frame before
    bool clicked;             // the left one was let go since the frame before, and that ended no drag
    float wheel;              // notches since the frame before; positive is away from the user
    float arrows[2];          // -1, 0 or 1, right and down: the arrow keys, or W A S D
    // Keys by what they type on a US keyboard without Shift, and letters in both cases: 'R', '1', ' ', '\n'.
    bool held[128];    // are down, or were pressed since the frame before
    bool pressed[128]; // went down since the frame before
} throng_input;

throng_input throng_window_input(const throng_window *window);

// With false, a left drag is yours alone, such as for selecting, and a right drag orbits in its place.
void throng_window_set_left_steers(throng_window *window, bool steers);

// From the opening of the window to the start of this frame. Headless, the first frame is at 1/60.
double throng_window_seconds(const throng_window *window);

// UTF-8; copied.
void throng_window_set_title(throng_window *window, const char *title);

#ifdef __cplusplus
}
#endif
#endif
