#include <math.h>
#include <throng/canvas.h>

static void turn_and_scale(const float in[2], const float from[2], const float to[2], double angle,
                           double scale, float out[2]) {
    const double x = ((double)in[0] - from[0]) * scale, y = ((double)in[1] - from[1]) * scale;
    out[0] = (float)(to[0] + x * cos(angle) - y * sin(angle));
    out[1] = (float)(to[1] + x * sin(angle) + y * cos(angle));
}

void throng_camera_2d_to_screen(const throng_camera_2d *camera, const float in[2], float out[2]) {
    const throng_camera_2d c = camera ? *camera : (throng_camera_2d){0};
    turn_and_scale(in, c.target, c.anchor, c.rotation, c.zoom != 0 ? c.zoom : 1, out);
}

void throng_camera_2d_to_world(const throng_camera_2d *camera, const float in[2], float out[2]) {
    const throng_camera_2d c = camera ? *camera : (throng_camera_2d){0};
    turn_and_scale(in, c.anchor, c.target, -c.rotation, c.zoom != 0 ? 1.0 / c.zoom : 1, out);
}
