// Maps, their tiles and layers, and places on them.
#include "draw/tilemap/map.h"

#include <math.h>

enum {
    MAX_CELL_UNITS = 16384
};

static const float MAX_WORLD = 1e12F;

static trg_heap *heap_of(throng_context *context) {
    return trg_context_heap(context, THRONG_MEMORY_INSTANCES);
}

static bool in_world(const float point[2]) {
    return fabsf(point[0]) <= MAX_WORLD && fabsf(point[1]) <= MAX_WORLD;
}

static throng_result check_desc(throng_context *context, const throng_tilemap_desc *desc) {
    if (!desc || (unsigned)desc->grid > THRONG_GRID_HEXAGONAL)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "a tile map needs a description with a known grid");
    if ((desc->width == 0) != (desc->height == 0))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "a map of %ux%u cells is neither finite nor infinite", desc->width, desc->height);
    if (desc->width > THRONG_TILEMAP_REACH || desc->height > THRONG_TILEMAP_REACH)
        return TRG_REPORT(context, THRONG_ERROR_LIMIT, "a map of %ux%u cells is past the limit of %d a side",
                          desc->width, desc->height, THRONG_TILEMAP_REACH);
    const uint32_t least = desc->grid >= THRONG_GRID_STAGGERED ? 2 : 1;
    if (TRG_MIN(desc->cell_width, desc->cell_height) < least ||
        TRG_MAX(desc->cell_width, desc->cell_height) > MAX_CELL_UNITS)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "cells of %ux%u are not from %u to %d a side",
                          desc->cell_width, desc->cell_height, least, MAX_CELL_UNITS);
    const uint32_t along = desc->stagger_columns ? desc->cell_width : desc->cell_height;
    if (desc->grid == THRONG_GRID_HEXAGONAL && desc->hex_side > along)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT,
                          "a hexagon's side of %u is longer than its cell of %u", desc->hex_side, along);
    if (!in_world(desc->origin))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "the map's origin is NaN or beyond %g", MAX_WORLD);
    return THRONG_OK;
}

static void free_layer(throng_context *context, trg_layer *layer) {
    trg_chunks_free(context, &layer->chunks);
    trg_mirror_free(context, &layer->object_mirror);
    trg_free(heap_of(context), layer->uses);
    trg_free(heap_of(context), layer->objects);
}

static void free_map(void *object) {
    throng_tilemap *map = object;
    for (uint32_t i = 0; i < map->layer_count; i++)
        free_layer(map->context, &map->layers[i]);
    trg_art_free(&map->art);
    trg_free(heap_of(map->context), map->layers);
    trg_free(heap_of(map->context), map);
}

throng_tilemap *throng_tilemap_create(throng_context *context, const throng_tilemap_desc *desc) {
    trg_canvas *canvas = trg_canvas_of(context);
    if (!canvas || check_desc(context, desc) != THRONG_OK)
        return NULL;
    throng_tilemap *map = trg_allocate(heap_of(context), 1, sizeof *map);
    if (!map) {
        trg_report_new(context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for a tile map");
        return NULL;
    }
    *map = (throng_tilemap){
        .context = context, .desc = *desc, .grid = trg_tile_grid_of(desc), .art.context = context};
    trg_canvas_own(canvas, &map->owned, free_map);
    return map;
}

void throng_tilemap_destroy(throng_tilemap *map) {
    if (map)
        trg_owned_destroy(&map->owned);
}

throng_tilemap_desc throng_tilemap_describe(const throng_tilemap *map) {
    return map ? map->desc : (throng_tilemap_desc){0};
}

static throng_result define_tiles(throng_tilemap *map, uint32_t first_id, const trg_sheet *sheet) {
    if (first_id == 0)
        return TRG_REPORT(map->context, THRONG_ERROR_ARGUMENT, "tile ids start at 1");
    const uint64_t last = (uint64_t)first_id + sheet->count - 1;
    if (last > THRONG_TILE_MAX_ID)
        return TRG_REPORT(map->context, THRONG_ERROR_LIMIT, "tile id %llu is past the limit of %u",
                          (unsigned long long)last, THRONG_TILE_MAX_ID);
    return trg_art_define(&map->art, first_id, sheet);
}

throng_result throng_tilemap_set_tile(throng_tilemap *map, uint32_t id, const throng_tile *tile) {
    if (!map)
        return THRONG_ERROR_ARGUMENT;
    if (!tile)
        return TRG_REPORT(map->context, THRONG_ERROR_ARGUMENT, "the tile is NULL");
    return define_tiles(map, id, &(trg_sheet){*tile, .count = 1, .columns = 1});
}

// As in Tiled, no margin is needed after the last.
static uint32_t tiles_along(uint32_t pixels, uint32_t tile, const throng_tileset *tileset) {
    const uint64_t first_end = (uint64_t)tileset->margin + tile;
    return first_end > pixels ? 0
                              : 1 + (uint32_t)((pixels - first_end) / ((uint64_t)tile + tileset->spacing));
}

throng_result throng_tilemap_set_tileset(throng_tilemap *map, uint32_t first_id,
                                         const throng_tileset *tileset) {
    if (!map)
        return THRONG_ERROR_ARGUMENT;
    if (!tileset)
        return TRG_REPORT(map->context, THRONG_ERROR_ARGUMENT, "the tileset is NULL");
    trg_texture *texture;
    TRG_TRY(trg_texture_acquire(map->context, tileset->texture, &texture));
    uint32_t width, height;
    trg_texture_size(texture, &width, &height);
    trg_texture_release(map->context, texture);
    const throng_rect first = {tileset->margin, tileset->margin,
                               tileset->tile_width ? tileset->tile_width : map->desc.cell_width,
                               tileset->tile_height ? tileset->tile_height : map->desc.cell_height};
    const uint32_t columns = tiles_along(width, first.width, tileset),
                   fit = columns * tiles_along(height, first.height, tileset);
    if (fit == 0 || tileset->count > fit)
        return TRG_REPORT(map->context, THRONG_ERROR_ARGUMENT,
                          "a texture of %ux%u holds %u tiles of %ux%u, not %u", width, height, fit,
                          first.width, first.height, TRG_MAX(tileset->count, 1));
    const throng_tile tile = {tileset->texture,
                              first,
                              {tileset->size[0], tileset->size[1]},
                              {tileset->offset[0], tileset->offset[1]}};
    return define_tiles(map, first_id,
                        &(trg_sheet){tile, tileset->count ? tileset->count : fit, columns, tileset->spacing});
}

throng_result throng_tilemap_animate(throng_tilemap *map, uint32_t id, const throng_tile_frame *frames,
                                     uint32_t count) {
    return map ? trg_art_animate(&map->art, id, frames, count) : THRONG_ERROR_ARGUMENT;
}

static throng_result check_look(throng_context *context, const throng_layer_look *look) {
    if (!look)
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "the layer's look is NULL");
    if (!(look->transparency >= 0 && look->transparency <= 1))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "a layer's transparency is %g, not from 0 to 1",
                          look->transparency);
    if (!in_world(look->offset) || !in_world(look->parallax_lag) || !in_world(look->parallax_origin))
        return TRG_REPORT(context, THRONG_ERROR_ARGUMENT, "a layer's offset or parallax is NaN or beyond %g",
                          MAX_WORLD);
    return THRONG_OK;
}

throng_result throng_tilemap_add_layer(throng_tilemap *map, const throng_layer_desc *desc, uint32_t *index) {
    if (!map)
        return THRONG_ERROR_ARGUMENT;
    trg_layer layer = {.desc = desc ? *desc : (throng_layer_desc){0}};
    const throng_layer_kind kind = layer.desc.kind;
    if ((unsigned)kind > THRONG_LAYER_LIGHT)
        return TRG_REPORT(map->context, THRONG_ERROR_ARGUMENT, "there is no kind of layer %d", (int)kind);
    TRG_TRY(check_look(map->context, &layer.desc.look));
    if (!TRG_RESERVE(heap_of(map->context), map->layers, map->layer_count + 1))
        return TRG_REPORT(map->context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for a layer");
    throng_result result = THRONG_OK;
    if (kind == THRONG_LAYER_CELLS || kind == THRONG_LAYER_LIGHT)
        result = trg_chunks_init(map->context, &layer.chunks, map->desc.width, map->desc.height);
    else if (kind == THRONG_LAYER_IMAGE && layer.desc.image.id)
        result = trg_art_add_image(&map->art, layer.desc.image, &layer.picture);
    if (result != THRONG_OK) {
        free_layer(map->context, &layer);
        return result;
    }
    if (index)
        *index = map->layer_count;
    map->layers[map->layer_count++] = layer;
    return THRONG_OK;
}

uint32_t throng_tilemap_layer_count(const throng_tilemap *map) {
    return map ? map->layer_count : 0;
}

throng_result trg_layer_find(throng_tilemap *map, uint32_t index, trg_layer **layer) {
    if (!map)
        return THRONG_ERROR_ARGUMENT;
    if (index >= map->layer_count)
        return TRG_REPORT(map->context, THRONG_ERROR_ARGUMENT, "there is no layer %u in a map of %u", index,
                          map->layer_count);
    *layer = &map->layers[index];
    return THRONG_OK;
}

throng_result throng_tilemap_set_look(throng_tilemap *map, uint32_t layer, const throng_layer_look *look) {
    trg_layer *found;
    TRG_TRY(trg_layer_find(map, layer, &found));
    TRG_TRY(check_look(map->context, look));
    found->desc.look = *look;
    return THRONG_OK;
}

throng_layer_look throng_tilemap_get_look(const throng_tilemap *map, uint32_t layer) {
    return map && layer < map->layer_count ? map->layers[layer].desc.look : (throng_layer_look){0};
}

void trg_layer_offset(const throng_tilemap *map, const trg_layer *layer, throng_rect viewport, bool parallax,
                      double offset[2]) {
    const throng_layer_look *look = &layer->desc.look;
    float centre[2] = {(float)viewport.width / 2, (float)viewport.height / 2};
    throng_camera_2d_to_world(&trg_canvas_of(map->context)->settings.camera, centre, centre);
    for (int axis = 0; axis < 2; axis++)
        offset[axis] =
            look->offset[axis] +
            (parallax ? look->parallax_lag[axis] * ((double)centre[axis] - look->parallax_origin[axis]) : 0);
}

void throng_tilemap_cell_to_world(const throng_tilemap *map, const int32_t cell[2], float world[2]) {
    double centre[2] = {0};
    if (map)
        trg_tile_grid_centre(&map->grid, cell, centre);
    world[0] = (float)centre[0];
    world[1] = (float)centre[1];
}

static bool cell_at(const throng_tilemap *map, const double world[2], int32_t cell[2]) {
    trg_tile_grid_cell(&map->grid, world, cell);
    return trg_map_holds(map, (throng_cell_rect){cell[0], cell[1], 1, 1});
}

bool throng_tilemap_world_to_cell(const throng_tilemap *map, const float world[2], int32_t cell[2]) {
    cell[0] = cell[1] = 0;
    return map && cell_at(map, (double[]){world[0], world[1]}, cell);
}

bool throng_tilemap_screen_to_cell(const throng_tilemap *map, uint32_t layer, const float screen[2],
                                   int32_t cell[2]) {
    cell[0] = cell[1] = 0;
    throng_rect viewport;
    if (!map || layer >= map->layer_count || trg_current_viewport(map->context, &viewport) != THRONG_OK)
        return false;
    float world[2];
    double offset[2];
    throng_camera_2d_to_world(&trg_canvas_of(map->context)->settings.camera, screen, world);
    trg_layer_offset(map, &map->layers[layer], viewport, true, offset);
    return cell_at(map, (double[]){world[0] - offset[0], world[1] - offset[1]}, cell);
}
