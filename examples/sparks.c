// A sparkler that circles the window and leaves its sparks behind.
#include <math.h>
#include <stdio.h>
#include <throng/throng.h>

int main(void) {
    throng_error error;
    throng_window *window = throng_window_open(NULL, &error);
    if (!window) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    throng_context *gpu = throng_window_context(window);
    const throng_emitter_desc desc = {
        .rate = 50000,
        .lifetime = {0.5F, 2},
        .speed = {10, 220},
        .gravity = {0, 300},
        .drag = 1.5F,
        .size = {2, 5},
        .colors = {{0, {255, 240, 200, 255}}, {0.3F, {255, 140, 30, 160}}, {1, {160, 20, 0, 0}}},
        .color_count = 3,
    };
    const throng_emitter sparks = throng_emitter_create(gpu, &desc);

    while (sparks.id && throng_window_next_frame(window)) {
        const double now = throng_window_seconds(window);
        const float tip[3] = {250 * (float)sin(2 * now), 150 * (float)sin(3 * now)};
        throng_emitter_advance(gpu, sparks, throng_window_input(window).seconds, tip);

        const throng_rect size = throng_window_size(window);
        throng_canvas_set(gpu,
                          &(throng_canvas){.camera.anchor = {(float)size.width / 2, (float)size.height / 2},
                                           .blend = THRONG_BLEND_ADD});
        throng_emitter_draw(gpu, sparks);
    }
    error = *throng_last_error(gpu);
    throng_window_close(window);
    if (error.code != THRONG_OK)
        fprintf(stderr, "%s\n", error.message);
    return error.code != THRONG_OK;
}
