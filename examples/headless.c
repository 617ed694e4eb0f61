// Draws a ring of pyramids without a window, and saves the picture: headless OUT.png
#include <math.h>
#include <stdio.h>
#include <throng/throng.h>

enum {
    WIDTH = 640,
    HEIGHT = 360,
    COUNT = 24,
};

static throng_model make_pyramid(throng_context *gpu) {
    const float corners[][3] = {{0, 2, 0}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}, {-1, 0, -1}};
    const uint32_t sides[] = {0, 1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 1};
    const throng_mesh mesh = {
        .vertex_count = 5, .positions = {.data = corners}, .indices = sides, .index_count = 12};
    const throng_level level = {.meshes = &mesh, .mesh_count = 1};
    return throng_model_generate(gpu, &(throng_model_desc){.levels = &level, .level_count = 1});
}

static bool draw(throng_context *gpu, const throng_read_desc *picture) {
    // Throng reads the caller's own structs in place, through a pointer and a stride.
    struct {
        float position[3];
        throng_color color;
    } things[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const float angle = 6.2831853f * (float)i / COUNT;
        things[i].position[0] = 10 * cosf(angle);
        things[i].position[1] = 0;
        things[i].position[2] = 10 * sinf(angle);
        things[i].color = (throng_color){255, (uint8_t)(140 + 100 * cosf(angle)), 60, 255};
    }
    const throng_instances instances = {
        .count = COUNT,
        .positions = {things[0].position, sizeof *things},
        .colors = {&things[0].color, sizeof *things},
    };
    const throng_camera camera = throng_camera_look(
        &(throng_look){.eye = {0, 11, 18}, .target = {0, -2, 0}, .aspect = (float)WIDTH / HEIGHT});

    throng_scene *scene = throng_scene_create(gpu, NULL);
    const throng_model pyramid = make_pyramid(gpu);
    const throng_target target = throng_target_create(gpu, &(throng_target_desc){WIDTH, HEIGHT, 4});
    return scene && pyramid.id && target.id &&
           throng_scene_add_many(scene, pyramid, &instances, NULL) == THRONG_OK &&
           throng_target_use(gpu, target, NULL) == THRONG_OK &&
           throng_clear(gpu, (throng_color){20, 30, 50, 255}) == THRONG_OK &&
           throng_scene_draw(scene, &camera) == THRONG_OK &&
           throng_target_read(gpu, target, picture) == THRONG_OK && throng_finish(gpu) == THRONG_OK;
}

int main(int argc, char **argv) {
    static uint8_t pixels[4 * WIDTH * HEIGHT];
    if (argc != 2) {
        fputs("usage: headless OUT.png\n", stderr);
        return 2;
    }
    throng_error error = {0};
    throng_context *gpu = throng_context_create(NULL, &error);
    if (gpu && !draw(gpu, &(throng_read_desc){.pixels = pixels, .size = sizeof pixels}))
        error = *throng_last_error(gpu);
    else if (gpu && throng_image_save(argv[1], &(throng_image){WIDTH, HEIGHT, pixels}, &error) == THRONG_OK)
        printf("%llu pyramids drawn\n", (unsigned long long)throng_frame_stats(gpu).visible);
    throng_context_destroy(gpu);
    if (error.code != THRONG_OK)
        fprintf(stderr, "%s\n", error.message);
    return error.code != THRONG_OK;
}
