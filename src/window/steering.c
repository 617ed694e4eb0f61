#include "window/steering.h"

static const double HALF_TURN = 3.141592653589793;
static const double MAX_PITCH = 1.56; // radians; short of straight up, where turning has no meaning
static const double ZOOM_PER_NOTCH = 0.85;

typedef struct axes {
    trg_vector forward, right, up;
    double distance;
} axes;

// Across the line of sight, as throng_camera_look chooses it; this is the right of a right-handed camera.
static trg_vector side_of(const trg_steering *steering, trg_vector forward) {
    trg_vector side = trg_cross(forward, steering->up);
    if (trg_length(side) <= 1e-6)
        side = trg_cross(forward, (trg_vector){0, 1, 0});
    if (trg_length(side) <= 1e-6)
        side = trg_cross(forward, (trg_vector){0, 0, (forward.y < 0) == steering->lens.left_handed ? 1 : -1});
    return trg_unit(side);
}

static axes axes_of(const trg_steering *steering) {
    const trg_vector sight = trg_add_scaled(steering->target, steering->eye, -1);
    const trg_vector forward = trg_unit(sight);
    const trg_vector side = side_of(steering, forward);
    return (axes){forward, trg_scale(side, steering->lens.left_handed ? -1 : 1), trg_cross(side, forward),
                  trg_length(sight)};
}

// The line of sight after a drag, which turns it half way round for each height of the window.
static trg_vector turned_sight(const trg_steering *steering, const double drag[2]) {
    const axes now = axes_of(steering);
    const trg_vector level = trg_cross(steering->up, side_of(steering, now.forward));
    const double pitch_now = atan2(trg_dot(now.forward, steering->up), trg_dot(now.forward, level));
    const double pitch = fmax(-MAX_PITCH, fmin(MAX_PITCH, pitch_now - drag[1] * HALF_TURN));
    const double yaw = drag[0] * HALF_TURN;
    const trg_vector heading = trg_add_scaled(trg_scale(level, cos(yaw)), now.right, sin(yaw));
    return trg_scale(trg_add_scaled(trg_scale(heading, cos(pitch)), steering->up, sin(pitch)), now.distance);
}

static void shift(trg_steering *steering, trg_vector direction, double length) {
    steering->eye = trg_add_scaled(steering->eye, direction, length);
    steering->target = trg_add_scaled(steering->target, direction, length);
}

// Stops while floats still tell the eye from the target, and long before they overflow.
static void zoom(trg_steering *steering, const axes *now, double notches) {
    const double factor = pow(ZOOM_PER_NOTCH, notches);
    const double least = fmax(trg_length(steering->target) * 1e-5, 1e-6), most = 1e12;
    if (steering->ortho_height > 0)
        steering->ortho_height = fmax(least, fmin(most, steering->ortho_height * factor));
    else
        steering->eye =
            trg_add_scaled(steering->target, now->forward, -fmax(least, fmin(most, now->distance * factor)));
}

void trg_steer(trg_steering *steering, const trg_steering_input *input) {
    if (input->orbit[0] != 0 || input->orbit[1] != 0)
        steering->eye = trg_add_scaled(steering->target, turned_sight(steering, input->orbit), -1);
    if (input->look[0] != 0 || input->look[1] != 0)
        steering->target = trg_add_scaled(steering->eye, turned_sight(steering, input->look), 1);

    // What lies at the target's depth follows the pointer.
    const axes now = axes_of(steering);
    const double fov = (steering->lens.fov_degrees > 0 ? steering->lens.fov_degrees : 60) * HALF_TURN / 180;
    const double view_height =
        steering->ortho_height > 0 ? steering->ortho_height : 2 * now.distance * tan(fov / 2);
    shift(steering, now.right, input->fly[0] * now.distance - input->pan[0] * view_height);
    shift(steering, now.up, input->pan[1] * view_height);
    shift(steering, steering->up, input->fly[1] * now.distance);
    shift(steering, now.forward, input->fly[2] * now.distance);
    if (input->zoom != 0)
        zoom(steering, &now, input->zoom);
}

trg_steering trg_steering_start(const throng_look *look) {
    const trg_vector up = trg_vector_of(look->up);
    return (trg_steering){trg_vector_of(look->eye), trg_vector_of(look->target),
                          trg_length(up) > 0 ? trg_unit(up) : (trg_vector){0, 1, 0}, look->ortho_height,
                          *look};
}

throng_look trg_steering_look(const trg_steering *steering, float aspect) {
    throng_look look = steering->lens;
    trg_vector_store(steering->eye, look.eye);
    trg_vector_store(steering->target, look.target);
    look.ortho_height = (float)steering->ortho_height;
    look.aspect = aspect;
    return look;
}

throng_camera trg_steering_camera(const trg_steering *steering, float aspect) {
    throng_look look = trg_steering_look(steering, aspect);
    look.origin[0] += steering->eye.x;
    look.origin[1] += steering->eye.y;
    look.origin[2] += steering->eye.z;
    look.eye[0] = look.eye[1] = look.eye[2] = 0;
    trg_vector_store(trg_add_scaled(steering->target, steering->eye, -1), look.target);
    return throng_camera_look(&look);
}
