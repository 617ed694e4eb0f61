#ifndef TRG_DRAW_TILEMAP_MAP_H
#define TRG_DRAW_TILEMAP_MAP_H

#include "draw/canvas.h"
#include "draw/color.h"
#include "draw/tilemap/art.h"
#include "draw/tilemap/chunks.h"
#include "draw/tilemap/grid.h"

// What the tiles that a layer uses have in common.
typedef struct trg_tile_reach {
    trg_tile_box box;  // holds each of them, from the corner that it stands on
    double texel;      // world units across the finest texel
    bool fill_cells;   // each is exactly an orthogonal cell
    uint64_t measured; // the art's shape_version plus 1; 0 once other tiles are used
} trg_tile_reach;

typedef struct trg_layer {
    throng_layer_desc desc;
    // Cells and light. Light is stored XOR the ambient colour, so that 0 is "not set" in both.
    trg_chunks chunks;
    uint32_t *uses;        // cells with each tile id, up to the highest
    uint32_t use_count;    // ids that `uses` holds
    uint32_t turned_count; // cells with a diagonal flip or a turn
    trg_tile_reach reach;
    // Objects.
    throng_tile_object *objects;
    uint32_t object_count;
    trg_mirror object_mirror;
    // An image.
    uint32_t picture;
} trg_layer;

struct throng_tilemap {
    trg_owned owned;
    throng_context *context;
    throng_tilemap_desc desc;
    trg_tile_grid grid;
    trg_art art;
    trg_layer *layers;
    uint32_t layer_count;
};

static inline uint32_t trg_light_word(throng_color color) {
    return trg_color_word(color) | 0xFF000000U;
}

static inline bool trg_map_holds(const throng_tilemap *map, throng_cell_rect rect) {
    const bool finite = map->desc.width != 0;
    return TRG_MIN(rect.x, rect.y) >= (finite ? 0 : -THRONG_TILEMAP_REACH) &&
           (int64_t)rect.x + rect.width <= (finite ? map->desc.width : THRONG_TILEMAP_REACH) &&
           (int64_t)rect.y + rect.height <= (finite ? map->desc.height : THRONG_TILEMAP_REACH);
}

// Reports a map that is NULL or has no such layer.
throng_result trg_layer_find(throng_tilemap *map, uint32_t index, trg_layer **layer);

// How far a layer is moved in the world, on the canvas's camera and a viewport of this size.
void trg_layer_offset(const throng_tilemap *map, const trg_layer *layer, throng_rect viewport, bool parallax,
                      double offset[2]);

const trg_tile_reach *trg_layer_reach(const throng_tilemap *map, trg_layer *layer);

#endif
