#include "cavern.h"

#include <math.h>
#include <stdlib.h>

#include "base/error.h"
#include "noise.h"
#include "random.h"

enum {
    GROUND_LEVEL = 300,
    STEP = 4, // cells between samples of noise, which is too slow to take at all twenty million
    SAMPLES = CAVERN_WIDTH / STEP + 1,
    TREE_SPACING = 7,
};

typedef struct sample {
    float cave, rock;
} sample;

static void sample_row(sample *row, uint32_t seed, int32_t y) {
    for (int i = 0; i < SAMPLES; i++) {
        const float x = (float)(i * STEP);
        row[i] = (sample){noise_layers(seed + 1, x / 60, (float)y / 34, 2),
                          noise_2d(seed + 2, x / 11, (float)y / 9)};
    }
}

static sample between(sample a, sample b, int32_t at) {
    const float along = (float)(at % STEP) / STEP;
    return (sample){mix(a.cave, b.cave, along), mix(a.rock, b.rock, along)};
}

static uint32_t tile_for(sample here, int32_t depth) {
    if (depth <= 0)
        return depth < 0 ? CAVERN_SKY : CAVERN_GRASS;
    if (fabsf(here.cave) < (depth < 30 ? (float)(depth - 6) / 24 : 1) * 0.075F)
        return CAVERN_WALL;
    if (depth > 14 && fabsf(here.rock) > 0.68F)
        return here.rock > 0 ? CAVERN_GOLD : CAVERN_GEM;
    return (float)depth + 25 * here.rock > 18 && here.rock > -0.35F ? CAVERN_STONE : CAVERN_DIRT;
}

static throng_result fill_ground(cavern *world, uint32_t seed) {
    sample samples[2][SAMPLES];
    uint32_t row[CAVERN_WIDTH];
    sample_row(samples[0], seed, 0);
    for (int32_t y = 0; y < CAVERN_HEIGHT; y++) {
        const sample *above = samples[y / STEP % 2];
        sample *below = samples[(y / STEP + 1) % 2];
        if (y % STEP == 0)
            sample_row(below, seed, y + STEP);
        for (int32_t x = 0; x < CAVERN_WIDTH; x++) {
            const int32_t i = x / STEP;
            row[x] =
                tile_for(between(between(above[i], below[i], y), between(above[i + 1], below[i + 1], y), x),
                         y - world->surface[x]);
            if (row[x] >= CAVERN_DIRT)
                row[x] |= (uint32_t)random_mix((uint64_t)y << 32 | (uint32_t)x) << 29;
        }
        TRG_TRY(throng_tilemap_set_cells(world->map, CAVERN_GROUND, (throng_cell_rect){0, y, CAVERN_WIDTH, 1},
                                         row));
    }
    return THRONG_OK;
}

static throng_result plant_trees(cavern *world, uint64_t random) {
    throng_tile_object trees[CAVERN_WIDTH / TREE_SPACING];
    uint32_t count = 0;
    for (int32_t x = 0; x < CAVERN_WIDTH; x += TREE_SPACING + (int32_t)(random_next(&random) % 9))
        trees[count++] =
            (throng_tile_object){CAVERN_TREE | (x % 2 ? THRONG_TILE_FLIP_X : 0),
                                 {((float)x + 0.5F) * CAVERN_CELL, (float)world->surface[x] * CAVERN_CELL},
                                 .pivot = {0.5F, random_between(&random, 0.8F, 1)}};
    return throng_tilemap_set_objects(world->map, CAVERN_TREES, trees, count);
}

throng_result cavern_create(cavern *world, throng_context *context, uint32_t seed) {
    world->map =
        throng_tilemap_create(context, &(throng_tilemap_desc){THRONG_GRID_ORTHOGONAL, CAVERN_WIDTH,
                                                              CAVERN_HEIGHT, CAVERN_CELL, CAVERN_CELL});
    if (!world->map)
        return throng_last_error(context)->code;
    TRG_TRY(cavern_define_tiles(world->map, context));
    static const throng_layer_kind kinds[] = {THRONG_LAYER_OBJECTS, THRONG_LAYER_CELLS, THRONG_LAYER_OBJECTS,
                                              THRONG_LAYER_LIGHT};
    for (int i = 0; i <= CAVERN_LIGHT; i++)
        TRG_TRY(throng_tilemap_add_layer(world->map, &(throng_layer_desc){kinds[i]}, NULL));
    for (int32_t x = 0; x < CAVERN_WIDTH; x++)
        world->surface[x] = GROUND_LEVEL + (int32_t)(90 * noise_layers(seed, (float)x / 520, 0.5F, 5));
    TRG_TRY(fill_ground(world, seed));
    return plant_trees(world, seed);
}

static uint32_t tile_at(const cavern *world, int32_t x, int32_t y) {
    return throng_tilemap_get(world->map, CAVERN_GROUND, x, y) & THRONG_TILE_ID_MASK;
}

throng_result cavern_dig(cavern *world, const int32_t cell[2], int32_t radius) {
    for (int32_t y = cell[1] - radius; y <= cell[1] + radius; y++)
        for (int32_t x = cell[0] - radius; x <= cell[0] + radius; x++)
            if (abs(x - cell[0]) + abs(y - cell[1]) <= radius + radius / 2 &&
                tile_at(world, x, y) >= CAVERN_GRASS)
                TRG_TRY(throng_tilemap_set(world->map, CAVERN_GROUND, x, y,
                                           y > world->surface[x] ? CAVERN_WALL : CAVERN_SKY));
    return THRONG_OK;
}

static uint8_t brighter(uint8_t own, uint8_t neighbour, uint8_t clearness) {
    const uint8_t passed = (uint8_t)(neighbour * clearness >> 8);
    return passed > own ? passed : own;
}

// Carries light along a line of cells and back.
static void sweep(cavern *world, ptrdiff_t at, ptrdiff_t step, uint32_t count) {
    for (int way = 0; way < 2; way++, step = -step) {
        for (uint32_t i = 1; i < count; i++, at += step) {
            const throng_color from = world->light[at];
            const uint8_t clearness = world->clearness[at];
            throng_color *to = &world->light[at + step];
            *to = (throng_color){brighter(to->r, from.r, clearness), brighter(to->g, from.g, clearness),
                                 brighter(to->b, from.b, clearness)};
        }
    }
}

throng_result cavern_light(cavern *world, throng_cell_rect rect, const int32_t lamp[2]) {
    static const throng_color glow[CAVERN_GEM + 1] = {
        [CAVERN_SKY] = {255, 255, 255}, [CAVERN_TORCH] = {255, 215, 150}, [CAVERN_GEM] = {90, 160, 230}};
    static const throng_color lamplight = {255, 250, 230}, gloom = {52, 52, 68};
    for (uint32_t i = 0; i < rect.width * rect.height; i++) {
        const int32_t x = rect.x + (int32_t)(i % rect.width), y = rect.y + (int32_t)(i / rect.width);
        const uint32_t tile = tile_at(world, x, y);
        world->light[i] = x == lamp[0] && y == lamp[1] && tile != CAVERN_SKY ? lamplight
                          : glow[tile].r                                     ? glow[tile]
                                                                             : gloom;
        world->clearness[i] = tile >= CAVERN_GRASS ? 214 : 238;
    }
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t y = 0; y < rect.height; y++)
            sweep(world, (ptrdiff_t)y * rect.width, 1, rect.width);
        for (uint32_t x = 0; x < rect.width; x++)
            sweep(world, x, rect.width, rect.height);
    }
    return throng_tilemap_set_light(world->map, CAVERN_LIGHT, rect, world->light);
}
