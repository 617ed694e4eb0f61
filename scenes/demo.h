// What `throng demo NAME` shows. Each file demos/NAME.c defines `const demo demo_NAME`, and is found by the
// build.
#ifndef SCENES_DEMO_H
#define SCENES_DEMO_H

#include <throng/scene.h>
#include <throng/window.h>

typedef struct demo_desc {
    uint32_t count; // --scatter; 0 leaves it to the demo
    uint32_t seed;
    throng_scene_options options;
    const float *to_sun;                       // optional
    void (*progress)(void *user, double done); // hears 0 to 1
    void *user;
} demo_desc;

// What a demo tells of itself. It may leave this as it is.
typedef struct demo_info {
    throng_look look; // the first view in 3D; the caller sets the aspect
    size_t objects;   // for the window's title
    // Optional: what the viewer's keys freeze and colour, and its options unless they are the desc's.
    throng_scene *scene;
    throng_scene_options *options;
    float shadow_distance;  // above 0, `scene` has shadows by default, reaching this far
    bool takes_left_button; // so that it does not orbit
} demo_info;

typedef struct demo_frame {
    uint32_t width, height;      // pixels of the viewport, which is cleared to --background
    double seconds;              // from 0; without a window, each frame takes 1/60
    float step;                  // seconds since the frame before, at most 0.1; 1/60 in the first
    const throng_camera *camera; // the view in 3D, which the user steers
    throng_input input;          // zeros without a window
} demo_frame;

typedef struct demo {
    size_t state_bytes; // `state` is this much memory, zeroed at first
    // On failure it fills `error`; see failure.h.
    throng_result (*create)(void *state, throng_context *context, const demo_desc *desc, demo_info *info,
                            throng_error *error);
    // It sets the canvas that it needs. A failure's cause is the context's last error.
    throng_result (*draw)(void *state, throng_context *context, const demo_frame *frame);
    // Optional. Runs before the context is destroyed, after a failed `create` too.
    void (*destroy)(void *state);
} demo;

// `light`, with the sun where the desc puts it, if it does.
throng_light demo_light(const demo_desc *desc, throng_light light);

// NULL for an unknown name.
const demo *demo_find(const char *name);

// Each name, with a space before it.
extern const char demo_names[];

#endif
