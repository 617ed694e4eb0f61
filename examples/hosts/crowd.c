#include "crowd.h"

#include <stdio.h>
#include <string.h>

enum {
    SIDE = 41
};

throng_scene *make_crowd(throng_context *gpu) {
    const float corners[][3] = {{0, 2, 0}, {0, 0, 1}, {1, 0, 0}, {0, 0, -1}, {-1, 0, 0}};
    const uint32_t sides[] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1};
    const throng_level level = {
        &(throng_mesh){.vertex_count = 5, .positions = {corners}, .indices = sides, .index_count = 12}, 1};
    throng_scene *scene = gpu ? throng_scene_create(gpu, NULL) : NULL;
    if (!scene)
        return NULL;
    const throng_model pyramid = throng_model_create(gpu, &(throng_model_desc){&level, 1});
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int column = i % SIDE - SIDE / 2, row = i / SIDE;
        const throng_transform place = {.position = {3 * (float)column, 0, 12 - 3 * (float)row}};
        throng_scene_set_color(
            scene, throng_scene_add(scene, pyramid, &place),
            (throng_color){255, (uint8_t)(140 + 5 * column), (uint8_t)(40 + 5 * row), 255});
    }
    return scene;
}

void save_picture(const char *path, const void *pixels, bool bottom_first, throng_error *error) {
    static uint8_t rows[HEIGHT][4 * WIDTH];
    for (size_t y = 0; y < HEIGHT; y++)
        memcpy(rows[y], (const char *)pixels + (bottom_first ? HEIGHT - 1 - y : y) * sizeof *rows,
               sizeof *rows);
    throng_image_save(path, &(throng_image){WIDTH, HEIGHT, (uint8_t *)rows}, error);
}

int leave(throng_context *gpu, const throng_error *error) {
    const throng_error first = error->code != THRONG_OK ? *error : *throng_last_error(gpu);
    throng_context_destroy(gpu);
    if (first.code != THRONG_OK)
        fprintf(stderr, "%s\n", first.message);
    return first.code != THRONG_OK;
}
