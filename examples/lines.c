// Draws joins, caps, thin lines and outlines in space, and saves the picture: lines OUT.png
#include <math.h>
#include <stdio.h>
#include <throng/throng.h>

enum {
    WIDTH = 720,
    HEIGHT = 320,
    WAVE_POINTS = 100,
};

static void draw_flat(throng_context *gpu) {
    for (int i = 0; i < 3; i++) {
        const float x = 30 + 125 * (float)i;
        const float points[][2] = {{x, 110}, {x + 30, 45}, {x + 55, 100}, {x + 90, 60}};
        const throng_polyline zigzag = {.count = 4, .points = {.data = points}};
        throng_line_polyline(gpu, &zigzag,
                             &(throng_line_style){.color = {255, 170, 60, 160},
                                                  .width = 20,
                                                  .cap = (throng_line_cap)i,
                                                  .join = (throng_line_join)i});
        throng_line_polyline(gpu, &zigzag, NULL);
    }

    struct {
        float position[2], width;
        throng_color color;
    } wave[WAVE_POINTS];
    for (int i = 0; i < WAVE_POINTS; i++) {
        const float t = (float)i / WAVE_POINTS;
        wave[i].position[0] = 25 + 340 * t;
        wave[i].position[1] = 170 + 20 * sinf(14 * t);
        wave[i].width = 22 * t;
        wave[i].color = (throng_color){(uint8_t)(255 * t), 200, (uint8_t)(255 - 200 * t), 190};
    }
    const throng_polyline trail = {
        .count = WAVE_POINTS,
        .points = {wave[0].position, sizeof *wave},
        .colors = {&wave[0].color, sizeof *wave},
        .widths = {&wave[0].width, sizeof *wave},
    };
    throng_line_polyline(gpu, &trail, &(throng_line_style){.cap = THRONG_CAP_ROUND});

    for (int i = 1; i <= 16; i++)
        throng_line(gpu, (float[]){15 + 12 * (float)i, 295}, (float[]){5 + 16 * (float)i, 225},
                    &(throng_line_style){.color = {255, 255, 255, 255}, .width = 0.12f * (float)i});
    const throng_line_style outline = {.color = {120, 200, 255, 160}, .width = 6};
    throng_line_rect(gpu, (float[]){290, 225}, (float[]){360, 295}, &outline);
    throng_line_circle(gpu, (float[]){325, 260}, 22, &outline);
}

static void draw_in_space(throng_context *gpu) {
    const throng_camera eye =
        throng_camera_look(&(throng_look){.eye = {4, 3, 6}, .target = {0, 0.5f, 0}, .aspect = 1});
    const throng_camera other = throng_camera_look(&(throng_look){.eye = {-2.5f, 2.5f, 1},
                                                                  .target = {1, 0.5f, 0},
                                                                  .aspect = 1.5f,
                                                                  .fov_degrees = 30,
                                                                  .near_plane = 0.5f});
    throng_canvas_set(gpu, &(throng_canvas){.space = &eye});
    const throng_line_style grid = {.color = {150, 160, 190, 255}, .width = 0.015f, .world_width = true};
    for (int i = -20; i <= 20; i++) {
        throng_line_3d(gpu, (float[]){(float)i, 0, -20}, (float[]){(float)i, 0, 20}, &grid);
        throng_line_3d(gpu, (float[]){-20, 0, (float)i}, (float[]){20, 0, (float)i}, &grid);
    }
    throng_line_circle_3d(
        gpu, (float[]){1.5f, 0, 0.5f}, (float[]){0, 1, 0}, 1.5f,
        &(throng_line_style){.color = {255, 110, 110, 180}, .width = 0.15f, .world_width = true});
    throng_line_box(gpu, (float[]){1, 0, 0}, (float[]){2, 1, 1}, NULL,
                    &(throng_line_style){.color = {120, 255, 150, 255}, .width = 3, .cap = THRONG_CAP_ROUND});
    throng_line_frustum(gpu, &other, 3, &(throng_line_style){.color = {255, 220, 90, 255}, .width = 1.5f});
}

// A failed call draws nothing, so one look at the last error, after them all, is enough here.
static void draw(throng_context *gpu, const char *path) {
    const throng_target target = throng_target_create(gpu, &(throng_target_desc){WIDTH, HEIGHT, 1});
    throng_target_use(gpu, target, NULL);
    throng_clear(gpu, (throng_color){20, 26, 40, 255});
    draw_flat(gpu);
    throng_target_use(gpu, target, &(throng_rect){WIDTH - HEIGHT, 0, HEIGHT, HEIGHT});
    draw_in_space(gpu);
    throng_target_save(gpu, target, path);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: lines OUT.png\n", stderr);
        return 2;
    }
    throng_error error = {0};
    throng_context *gpu = throng_context_create(NULL, &error);
    if (gpu) {
        draw(gpu, argv[1]);
        error = *throng_last_error(gpu);
    }
    throng_context_destroy(gpu);
    if (error.code != THRONG_OK)
        fprintf(stderr, "%s\n", error.message);
    return error.code != THRONG_OK;
}
