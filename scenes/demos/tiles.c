// A miner tunnels through a world of twenty million cells, and the user may join in.
#include <math.h>

#include "base/error.h"
#include "cavern/cavern.h"
#include "demo.h"
#include "failure.h"

enum {
    MINE_ENTRANCE = 4000, // a column
    HEAD_START = 52,      // columns
    TORCH_SPACING = 11,
    LIGHT_MARGIN = 36, // cells from which light still reaches the screen
};

static const double CELLS_A_SECOND = 4;

typedef struct mine {
    cavern world;
    int32_t dug; // columns from the entrance
    float miner[2];
    throng_camera_2d camera;
    bool steered; // the camera no longer follows the miner
    float cursor[2];
} mine;

static float tunnel_row(const mine *game, float along) {
    return (float)game->world.surface[MINE_ENTRANCE] - 2 + 0.42F * along + 3 * sinf(along / 8);
}

static throng_result advance_miner(mine *game, double seconds) {
    const float along = (float)fmin(HEAD_START + seconds * CELLS_A_SECOND, MINE_ENTRANCE);
    for (; (float)game->dug <= along; game->dug++) {
        const int32_t cell[2] = {MINE_ENTRANCE + game->dug, (int32_t)tunnel_row(game, (float)game->dug)};
        TRG_TRY(cavern_dig(&game->world, cell, 2));
        if (game->dug % TORCH_SPACING == 0 && cell[1] > game->world.surface[cell[0]] + 1)
            TRG_TRY(throng_tilemap_set(game->world.map, CAVERN_GROUND, cell[0], cell[1] - 1, CAVERN_TORCH));
    }
    game->miner[0] = (MINE_ENTRANCE + along) * CAVERN_CELL;
    game->miner[1] = (tunnel_row(game, along) + 2.5F) * CAVERN_CELL;
    const throng_tile_object miner = {CAVERN_MINER, {game->miner[0], game->miner[1]}, .pivot = {0.5F, 1}};
    return throng_tilemap_set_objects(game->world.map, CAVERN_PEOPLE, &miner, 1);
}

static void steer(mine *game, const demo_frame *frame) {
    const throng_input *input = &frame->input;
    throng_camera_2d *camera = &game->camera;
    camera->zoom = fminf(fmaxf(camera->zoom * powf(1.25F, input->wheel), 1.0F / 256), 8);
    camera->anchor[0] = (float)frame->width / 2;
    camera->anchor[1] = (float)frame->height / 2;
    for (int axis = 0; axis < 2; axis++) {
        const float pixels = 900 * frame->step * input->arrows[axis] +
                             (input->middle ? game->cursor[axis] - input->cursor[axis] : 0);
        game->cursor[axis] = input->cursor[axis];
        game->steered |= pixels != 0 || input->left;
        camera->target[axis] = game->steered ? camera->target[axis] + pixels / camera->zoom
                                             : game->miner[axis] - 0.4F * fminf(camera->anchor[axis], 640);
    }
}

static throng_result use_tools(mine *game, const throng_input *input) {
    int32_t cell[2];
    if (!throng_tilemap_screen_to_cell(game->world.map, CAVERN_GROUND, input->cursor, cell))
        return THRONG_OK;
    if (input->right && throng_tilemap_get(game->world.map, CAVERN_GROUND, cell[0], cell[1]) == CAVERN_WALL)
        return throng_tilemap_set(game->world.map, CAVERN_GROUND, cell[0], cell[1], CAVERN_TORCH);
    return input->left ? cavern_dig(&game->world, cell, 1 + (int32_t)(1 / game->camera.zoom)) : THRONG_OK;
}

// Only the cells in view are lit, so the dark lifts as the view grows past what can be.
static throng_result light_view(mine *game) {
    static const float most[2] = {CAVERN_LIT_WIDTH, CAVERN_LIT_HEIGHT},
                       size[2] = {CAVERN_WIDTH, CAVERN_HEIGHT};
    float first[2], count[2], lifted = 0;
    for (int axis = 0; axis < 2; axis++) {
        const float wanted =
            ceilf(2 * game->camera.anchor[axis] / game->camera.zoom / CAVERN_CELL) + 2 * LIGHT_MARGIN;
        lifted = fmaxf(lifted, 4 * wanted / most[axis] - 3);
        count[axis] = fminf(wanted, most[axis]);
        first[axis] = fminf(fmaxf(game->camera.target[axis] / CAVERN_CELL - count[axis] / 2, 0),
                            size[axis] - count[axis]);
    }
    TRG_TRY(throng_tilemap_set_look(game->world.map, CAVERN_LIGHT,
                                    &(throng_layer_look){.transparency = fminf(lifted, 1)}));
    int32_t lamp[2];
    throng_tilemap_world_to_cell(game->world.map, (float[]){game->miner[0], game->miner[1] - CAVERN_CELL},
                                 lamp);
    const throng_cell_rect rect = {(int32_t)first[0], (int32_t)first[1], (uint32_t)count[0],
                                   (uint32_t)count[1]};
    return lifted < 1 ? cavern_light(&game->world, rect, lamp) : THRONG_OK;
}

static throng_result create(void *state, throng_context *context, const demo_desc *desc, demo_info *info,
                            throng_error *error) {
    mine *game = state;
    game->camera.zoom = 1;
    info->objects = (size_t)CAVERN_WIDTH * CAVERN_HEIGHT;
    return cavern_create(&game->world, context, desc->seed) == THRONG_OK ? THRONG_OK
                                                                         : failure_of_context(context, error);
}

static throng_result draw(void *state, throng_context *context, const demo_frame *frame) {
    mine *game = state;
    TRG_TRY(advance_miner(game, frame->seconds));
    steer(game, frame);
    TRG_TRY(throng_canvas_set(context,
                              &(throng_canvas){.camera = game->camera, .filter = THRONG_FILTER_NEAREST}));
    TRG_TRY(use_tools(game, &frame->input));
    TRG_TRY(light_view(game));
    TRG_TRY(throng_clear(context, (throng_color){132, 190, 245, 255}));
    return throng_tilemap_draw(game->world.map, &(throng_tilemap_draw_options){.time = frame->seconds});
}

const demo demo_tiles = {sizeof(mine), create, draw};
