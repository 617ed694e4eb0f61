// Paints the world's tiles into one sheet.
#include <math.h>

#include "base/error.h"
#include "cavern.h"
#include "noise.h"
#include "random.h"

enum {
    SHEET_WIDTH = 8 * CAVERN_CELL,
    SHEET_HEIGHT = 7 * CAVERN_CELL
};

static const throng_rect TREE = {0, 16, 64, 96}, MINER = {64, 16, 16, 24};

static throng_color shade(throng_color color, float by) {
    return (throng_color){(uint8_t)fminf((float)color.r * by, 255), (uint8_t)fminf((float)color.g * by, 255),
                          (uint8_t)fminf((float)color.b * by, 255), 255};
}

static float grain(int x, int y) {
    return 0.86F + 0.07F * (float)(random_mix((uint64_t)(x / 2) << 16 | (uint64_t)(y / 2)) % 4);
}

static throng_color block_pixel(int id, int x, int y) {
    static const throng_color dirt = {150, 104, 66}, stone = {132, 134, 146}, wall = {118, 96, 82};
    const float speckle = grain(x + 16 * id, y), across = (float)x - 7.5F;
    if (id == CAVERN_TORCH || id == CAVERN_FLICKER) {
        const float flame =
            hypotf(across + (id == CAVERN_FLICKER && y < 4 ? 1.0F : 0), 0.7F * (float)(y - 5));
        if (flame < 3)
            return flame < 1.6F ? (throng_color){255, 250, 200, 255} : (throng_color){255, 160, 40, 255};
        if (fabsf(across) < 1 && y > 7)
            return (throng_color){190, 130, 70, 255};
    }
    if (id < CAVERN_GRASS)
        return shade(wall, 0.3F + 0.6F * grain(x, y));
    if (id == CAVERN_GRASS && (float)y < 20 * grain(x, 0) - 13)
        return shade((throng_color){88, 180, 70}, speckle);
    if (id >= CAVERN_GOLD && noise_2d((uint32_t)id, (float)x / 3, (float)y / 3) > 0.15F)
        return shade(id == CAVERN_GOLD ? (throng_color){250, 200, 60} : (throng_color){110, 220, 255},
                     speckle);
    return shade(id <= CAVERN_DIRT ? dirt : stone, speckle);
}

static throng_color tree_pixel(int x, int y) {
    const float leaves = noise_2d(3, (float)x / 6, (float)y / 6);
    if (hypotf((float)x - 31.5F, (float)y - 32) < 27 + 4 * leaves)
        return shade((throng_color){52, 140, 62}, grain(x, y) + 0.2F * leaves - (float)(y - 32) / 120);
    return x >= 28 && x < 36 && y > 32 ? shade((throng_color){116, 80, 50}, grain(x, y / 4))
                                       : (throng_color){0};
}

static throng_color miner_pixel(int x, int y) {
    if (x < (y == 4 ? 2 : 4) || x > (y == 4 ? 13 : 11) || (y > 18 && x / 2 == 4))
        return (throng_color){0};
    if (y < 5)
        return (throng_color){250, 210, 50, 255};
    if (y < 10)
        return x == 9 && y == 6 ? (throng_color){30, 30, 30, 255} : (throng_color){240, 190, 150, 255};
    return y < 17 ? (throng_color){200, 60, 50, 255} : (throng_color){60, 80, 150, 255};
}

throng_result cavern_define_tiles(throng_tilemap *map, throng_context *context) {
    throng_color sheet[SHEET_HEIGHT][SHEET_WIDTH] = {0};
    for (int y = 0; y < SHEET_HEIGHT; y++) {
        for (int x = 0; x < SHEET_WIDTH; x++) {
            if (y < CAVERN_CELL)
                sheet[y][x] = block_pixel(1 + x / CAVERN_CELL, x % CAVERN_CELL, y);
            else
                sheet[y][x] = x < (int)MINER.x ? tree_pixel(x, y - CAVERN_CELL)
                                               : miner_pixel(x - (int)MINER.x, y - CAVERN_CELL);
        }
    }
    const throng_texture texture = throng_texture_create(
        context, &(throng_texture_desc){SHEET_WIDTH, SHEET_HEIGHT, sheet, .no_mipmaps = true});
    if (!texture.id)
        return throng_last_error(context)->code;
    TRG_TRY(throng_tilemap_set_tileset(map, 1, &(throng_tileset){texture, .count = CAVERN_GEM}));
    TRG_TRY(throng_tilemap_set_tile(map, CAVERN_TREE, &(throng_tile){texture, TREE}));
    TRG_TRY(throng_tilemap_set_tile(map, CAVERN_MINER, &(throng_tile){texture, MINER}));
    return throng_tilemap_animate(map, CAVERN_TORCH,
                                  (throng_tile_frame[]){{CAVERN_TORCH, 170}, {CAVERN_FLICKER, 130}}, 2);
}
