// A side-on world of 8400x2400 cells: hills over caves, and the light in them.
#ifndef SCENES_CAVERN_H
#define SCENES_CAVERN_H

#include <throng/tilemap.h>

enum {
    CAVERN_WIDTH = 8400,
    CAVERN_HEIGHT = 2400,
    CAVERN_CELL = 16, // pixels
    // The most that is lit at once.
    CAVERN_LIT_WIDTH = 512,
    CAVERN_LIT_HEIGHT = 320,
};

// Tile ids. Those from GRASS to GEM are solid.
enum {
    CAVERN_SKY,
    CAVERN_WALL,
    CAVERN_TORCH,
    CAVERN_FLICKER,
    CAVERN_GRASS,
    CAVERN_DIRT,
    CAVERN_STONE,
    CAVERN_GOLD,
    CAVERN_GEM,
    CAVERN_TREE,
    CAVERN_MINER,
};

enum {
    CAVERN_TREES,
    CAVERN_GROUND,
    CAVERN_PEOPLE,
    CAVERN_LIGHT
};

typedef struct cavern {
    throng_tilemap *map;
    int32_t surface[CAVERN_WIDTH]; // the row of the grass
    throng_color light[CAVERN_LIT_WIDTH * CAVERN_LIT_HEIGHT];
    uint8_t clearness[CAVERN_LIT_WIDTH * CAVERN_LIT_HEIGHT]; // 256ths of the light that a cell passes on
} cavern;

// Failures are the context's. It owns the map.
throng_result cavern_create(cavern *world, throng_context *context, uint32_t seed);
throng_result cavern_define_tiles(throng_tilemap *map, throng_context *context);

// Opens the cells within `radius` of one, but for torches.
throng_result cavern_dig(cavern *world, const int32_t cell[2], int32_t radius);

// Spreads the light of the sky, of torches and gems, and of a lamp in one cell. `rect` is within the world.
throng_result cavern_light(cavern *world, throng_cell_rect rect, const int32_t lamp[2]);

#endif
