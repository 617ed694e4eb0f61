// Where things lie in the world, and the part of it that Tiled's own pictures show.
#include <math.h>

#include "assets/tiled/reader.h"

typedef struct cell_box {
    int64_t low[2], size[2];
} cell_box;

// The least and greatest x, y and x - y of the cells that hold a tile.
typedef struct extent {
    int64_t low[3], high[3];
} extent;

static extent used_cells(const throng_tiled *map) {
    extent used = {{INT32_MAX, INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN, INT32_MIN}};
    for (const throng_tiled_layer *layer = map->layers; layer < map->layers + map->layer_count; layer++)
        for (uint32_t c = 0; c < layer->chunk_count; c++) {
            const throng_tiled_chunk *chunk = &layer->chunks[c];
            for (uint32_t i = 0; i < chunk->width * chunk->height; i++) {
                const int64_t x = (int64_t)chunk->x + i % chunk->width,
                              y = (int64_t)chunk->y + i / chunk->width;
                const int64_t cell[3] = {x, y, x - y};
                for (int axis = 0; axis < 3 && chunk->gids[i] & THRONG_TILE_ID_MASK; axis++) {
                    used.low[axis] = TRG_MIN(used.low[axis], cell[axis]);
                    used.high[axis] = TRG_MAX(used.high[axis], cell[axis]);
                }
            }
        }
    return used;
}

static cell_box staggered_pixels(const throng_tiled *map, cell_box cells) {
    const int64_t tile[2] = {map->tile_width & ~1U, map->tile_height & ~1U};
    const int64_t side = map->grid == THRONG_GRID_HEXAGONAL ? map->hex_side : 0;
    const int along = !map->stagger_columns, across = map->stagger_columns;
    const int64_t slope = (tile[along] - side) / 2, step = slope + side;
    cell_box pixels;
    pixels.low[along] = cells.low[along] * step;
    pixels.size[along] = cells.size[along] * step + slope;
    pixels.low[across] = cells.low[across] * tile[across];
    pixels.size[across] = cells.size[across] * tile[across] + (cells.size[along] > 1 ? tile[across] / 2 : 0);
    return pixels;
}

static cell_box to_pixels(const throng_tiled *map, cell_box cells) {
    const int64_t width = map->tile_width, height = map->tile_height;
    if (map->grid == THRONG_GRID_ORTHOGONAL)
        return (cell_box){{cells.low[0] * width, cells.low[1] * height},
                          {cells.size[0] * width, cells.size[1] * height}};
    if (map->grid != THRONG_GRID_ISOMETRIC)
        return staggered_pixels(map, cells);
    const int64_t top = cells.low[0] + cells.low[1], side = cells.size[0] + cells.size[1];
    return (cell_box){{top * width / 2, top * height / 2}, {side * width / 2, side * height / 2}};
}

// Tiled keeps an infinite map in squares of 16 cells, and frames those that hold a tile.
static cell_box infinite_pixels(const throng_tiled *map, double left_margin, double right_margin) {
    const extent used = used_cells(map);
    if (used.low[0] > used.high[0])
        return to_pixels(map, (cell_box){{0, 0}, {1, 1}});
    cell_box cells;
    for (int axis = 0; axis < 2; axis++) {
        cells.low[axis] = used.low[axis] & ~15;
        cells.size[axis] = (used.high[axis] & ~15) + 16 - cells.low[axis];
    }
    cell_box pixels = to_pixels(map, cells);
    // Tiled 1.8 misplaces an isometric frame sideways. Follow it only where that cuts no cell off.
    const int64_t width = map->tile_width, left = (used.low[2] - 1 + map->height) * width / 2,
                  right = (used.high[2] + 1 + map->height) * width / 2;
    if (map->grid == THRONG_GRID_ISOMETRIC &&
        ((double)(pixels.low[0] - left) > left_margin ||
         (double)(right - pixels.low[0] - pixels.size[0]) > right_margin))
        pixels.low[0] = (cells.low[0] - cells.low[1] - cells.size[1] + map->height) * width / 2;
    return pixels;
}

void trg_tiled_measure_frame(throng_tiled *map) {
    double before[2] = {0}, after[2] = {0};
    for (uint32_t i = 0; i < map->layer_count; i++)
        for (int axis = 0; axis < 2 && map->layers[i].kind != THRONG_TILED_GROUP; axis++) {
            before[axis] = fmax(before[axis], ceilf(-map->layers[i].offset[axis]));
            after[axis] = fmax(after[axis], ceilf(map->layers[i].offset[axis]));
        }
    const cell_box pixels = map->infinite ? infinite_pixels(map, before[0], after[0])
                                          : to_pixels(map, (cell_box){{0, 0}, {map->width, map->height}});
    for (int axis = 0; axis < 2; axis++) {
        map->frame_origin[axis] = (double)pixels.low[axis] - before[axis];
        map->frame_size[axis] = (double)pixels.size[axis] + before[axis] + after[axis];
    }
}

void throng_tiled_to_world(const throng_tiled *map, const float in[2], float out[2]) {
    const double x = in[0], y = in[1];
    const bool isometric = map->grid == THRONG_GRID_ISOMETRIC;
    const double origin = floor((double)map->height * map->tile_width / 2);
    out[0] = (float)(isometric ? origin + (x - y) * map->tile_width / (2.0 * map->tile_height) : x);
    out[1] = (float)(isometric ? (x + y) / 2 : y);
}
