// A million copies of a glTF model, in a window: first MODEL.glb
#include <stdio.h>
#include <throng/throng.h>

int main(int argc, char **argv) {
    throng_error error;
    throng_window *window = throng_window_open(NULL, &error);
    if (!window) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    throng_context *gpu = throng_window_context(window);
    throng_scene *scene = throng_scene_create(gpu, NULL);
    throng_model model = throng_model_load(gpu, argc > 1 ? argv[1] : "model.glb", NULL); // builds its levels

    static float spots[1000][1000][3];
    for (int row = 0; row < 1000; row++)
        for (int column = 0; column < 1000; column++) {
            spots[row][column][0] = 4 * (float)(column - 500);
            spots[row][column][2] = -4 * (float)row;
        }
    throng_instances copies = {.count = 1000000, .positions = {.data = spots}};

    if (scene && model.id && throng_scene_add_many(scene, model, &copies, NULL) == THRONG_OK) {
        throng_window_set_look(window, &(throng_look){.eye = {0, 12, 20}, .target = {0, 0, -30}});
        while (throng_window_next_frame(window)) {
            throng_camera camera = throng_window_camera(window);
            throng_scene_draw(scene, &camera);
        }
    }
    error = *throng_last_error(gpu);
    throng_window_close(window);
    if (error.code != THRONG_OK)
        fprintf(stderr, "%s\n", error.message);
    return error.code != THRONG_OK;
}
