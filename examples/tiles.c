// An endless isometric floor to paint on: the left button lays tiles, the right lifts them, and the wheel
// zooms.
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

    throng_color sheet[32][128] = {0}; // two diamonds
    for (int y = 0; y < 32; y++)
        for (int x = 0; x < 128; x++)
            if (fabs(x % 64 - 31.5) / 32 + fabs(y - 15.5) / 16 < 1)
                sheet[y][x] = x < 64 ? (throng_color){70, 150, 80, 255} : (throng_color){220, 200, 140, 255};
    throng_texture texture = throng_texture_create(gpu, &(throng_texture_desc){128, 32, sheet});

    throng_tilemap *map = throng_tilemap_create(
        gpu, &(throng_tilemap_desc){THRONG_GRID_ISOMETRIC, .cell_width = 64, .cell_height = 32});
    throng_tilemap_set_tileset(map, 1, &(throng_tileset){texture});
    throng_tilemap_add_layer(map, NULL, NULL);
    for (int y = -8; y < 8; y++)
        for (int x = -8; x < 8; x++)
            throng_tilemap_set(map, 0, x, y, (x + y) % 2 ? 1 : 2);

    throng_canvas canvas = {.camera = {.anchor = {640, 360}, .zoom = 1}};
    while (throng_window_next_frame(window)) {
        throng_input input = throng_window_input(window);
        canvas.camera.zoom = fminf(fmaxf(canvas.camera.zoom * powf(1.25F, input.wheel), 0.01F), 8);
        throng_canvas_set(gpu, &canvas);
        int32_t cell[2];
        if ((input.left || input.right) && throng_tilemap_screen_to_cell(map, 0, input.cursor, cell))
            throng_tilemap_set(map, 0, cell[0], cell[1], input.left ? 2 : 0);
        throng_tilemap_draw(map, NULL);
    }
    error = *throng_last_error(gpu);
    throng_window_close(window);
    if (error.code != THRONG_OK)
        fprintf(stderr, "%s\n", error.message);
    return error.code != THRONG_OK;
}
