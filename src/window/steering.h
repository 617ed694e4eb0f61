// Moves a camera as the user asks. It knows nothing of windows or keys.
#ifndef TRG_WINDOW_STEERING_H
#define TRG_WINDOW_STEERING_H

#include <throng/camera.h>

#include "view/vectors.h"

// In double precision, so that small steps still add up far from the origin.
typedef struct trg_steering {
    trg_vector eye, target;
    trg_vector up; // of unit length
    double ortho_height;
    throng_look lens; // the rest
} trg_steering;

// Drags are rightward and downward, in heights of the window.
typedef struct trg_steering_input {
    double orbit[2], look[2], pan[2];
    double zoom;   // notches of the wheel, toward the target
    double fly[3]; // right, up and forward, in distances from eye to target
} trg_steering_input;

// `look` makes a camera.
trg_steering trg_steering_start(const throng_look *look);
void trg_steer(trg_steering *steering, const trg_steering_input *input);
throng_look trg_steering_look(const trg_steering *steering, float aspect);

// Of that look, but with the eye not rounded to floats.
throng_camera trg_steering_camera(const trg_steering *steering, float aspect);

#endif
