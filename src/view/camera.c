#include <math.h>
#include <throng/camera.h>

#include "view/vectors.h"

static const double RADIANS_PER_DEGREE = 0.017453292519943295;

static double or_default(float value, double fallback) {
    return value == 0 ? fallback : value;
}

// The unit vector along up x axis. The last two candidates cannot both be parallel to the axis.
static trg_vector right_of(trg_vector axis, trg_vector up) {
    const trg_vector candidates[] = {up, {0, 1, 0}, {0, 0, axis.y < 0 ? 1 : -1}};
    trg_vector right = {0};
    for (int i = 0; i < 3; i++) {
        right = trg_cross(candidates[i], axis);
        if (!(trg_length(right) <= 1e-6 * trg_length(candidates[i])))
            break;
    }
    return trg_unit(right);
}

// `eye` is from the camera's origin. Leaves zeros when the eye is on the target.
static void set_view(const throng_look *look, trg_vector eye, float view[16]) {
    const trg_vector sight = trg_add_scaled(trg_vector_of(look->target), trg_vector_of(look->eye), -1);
    view[15] = 1;
    if (trg_length(sight) == 0)
        return;
    const trg_vector z = trg_scale(trg_unit(sight), look->left_handed ? 1 : -1);
    const trg_vector x = right_of(z, trg_vector_of(look->up));
    const trg_vector rows[] = {x, trg_cross(z, x), z};
    for (int row = 0; row < 3; row++) {
        view[row] = (float)rows[row].x;
        view[4 + row] = (float)rows[row].y;
        view[8 + row] = (float)rows[row].z;
        view[12 + row] = (float)(0 - trg_dot(rows[row], eye));
    }
}

static void set_perspective(const throng_look *look, float ahead, float projection[16]) {
    const double fov = or_default(look->fov_degrees, 60);
    const double near_plane = or_default(look->near_plane, 0.01);
    const double far_plane = or_default(look->far_plane, INFINITY);
    if (!(fov > 0 && fov < 180 && near_plane > 0 && far_plane > near_plane))
        return;
    const double focal = 1 / tan(fov * RADIANS_PER_DEGREE / 2);
    const double slope = near_plane / (far_plane - near_plane);
    projection[0] = (float)(focal / look->aspect);
    projection[5] = (float)focal;
    projection[10] = (float)(-ahead * slope);
    projection[11] = ahead;
    projection[14] = (float)(near_plane * (1 + slope));
}

static void set_orthographic(const throng_look *look, float ahead, float projection[16]) {
    const double near_plane = or_default(look->near_plane, 0.01);
    const double far_plane = or_default(look->far_plane, 10000);
    if (!(look->ortho_height > 0 && far_plane > near_plane && isfinite(far_plane)))
        return;
    projection[0] = (float)(2.0 / look->ortho_height / look->aspect);
    projection[5] = 2 / look->ortho_height;
    projection[10] = (float)(-ahead / (far_plane - near_plane));
    projection[14] = (float)(far_plane / (far_plane - near_plane));
    projection[15] = 1;
}

// Values that make no camera leave a matrix of zeros, which trg_view_from_camera explains.
throng_camera throng_camera_look(const throng_look *look) {
    throng_camera camera = {.depth = THRONG_DEPTH_ONE_TO_ZERO};
    if (!look)
        return camera;
    const trg_vector origin = {look->origin[0], look->origin[1], look->origin[2]};
    const trg_vector eye = trg_add_scaled(origin, trg_vector_of(look->eye), 1);
    set_view(look, trg_add_scaled(eye, trg_store_rounded(eye, camera.origin), -1), camera.view);
    if (!(look->aspect > 0))
        return camera;
    const float ahead = look->left_handed ? 1.0F : -1.0F; // along the view's z
    if (look->ortho_height == 0)
        set_perspective(look, ahead, camera.projection);
    else
        set_orthographic(look, ahead, camera.projection);
    return camera;
}
