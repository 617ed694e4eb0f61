// A camera from a host's matrices.
#include <string.h>
#include <throng/host.h>

static void read_matrix(float *to, const void *from, bool transposed) {
    float given[16];
    memcpy(given, from, sizeof given);
    for (int i = 0; i < 16; i++)
        to[i] = given[transposed ? i % 4 * 4 + i / 4 : i];
}

throng_camera throng_camera_from(const throng_matrices *matrices) {
    throng_camera camera = {0};
    if (!matrices || !matrices->view || !matrices->projection)
        return camera;
    read_matrix(camera.view, matrices->view, matrices->transposed);
    read_matrix(camera.projection, matrices->projection, matrices->transposed);
    camera.depth = matrices->depth;
    for (int i = 1; matrices->y_down && i < 16; i += 4)
        camera.projection[i] = -camera.projection[i];
    return camera;
}
