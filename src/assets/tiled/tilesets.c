#include <stdlib.h>

#include "assets/tiled/reader.h"

throng_tiled_image trg_tiled_read_image(trg_tiled_reader *reader, const trg_json *owner) {
    if (trg_json_get(owner, "imagedata"))
        TRG_TILED_FAIL(reader, THRONG_ERROR_UNSUPPORTED, "an image is embedded; save it as a file");
    return (throng_tiled_image){
        .path = trg_tiled_path(reader, owner, "image"),
        .width = trg_tiled_count(reader, owner, "imagewidth", INT32_MAX),
        .height = trg_tiled_count(reader, owner, "imageheight", INT32_MAX),
        .transparent = trg_tiled_color(reader, owner, "transparentcolor", (throng_color){0}),
    };
}

static throng_tiled_tile read_tile(trg_tiled_reader *reader, const trg_json *json) {
    throng_tiled_tile tile = {
        .id = (uint32_t)trg_tiled_whole(reader, json, "id", -1, 0, TRG_TILED_MAX_TILES - 1),
        .class_name = trg_tiled_class(reader, json, ""),
        .image = trg_tiled_read_image(reader, json),
        .source = {trg_tiled_count(reader, json, "x", TRG_TILED_MAX_TILE_SIDE),
                   trg_tiled_count(reader, json, "y", TRG_TILED_MAX_TILE_SIDE),
                   trg_tiled_count(reader, json, "width", TRG_TILED_MAX_TILE_SIDE),
                   trg_tiled_count(reader, json, "height", TRG_TILED_MAX_TILE_SIDE)},
        .properties = trg_tiled_read_properties(reader, json, (throng_tiled_properties){0}),
    };
    tile.objects = trg_tiled_read_objects(reader, trg_json_get(json, "objectgroup"), &tile.object_count);
    const trg_json *list = trg_tiled_list(reader, json, "animation");
    tile.frame_count = (uint32_t)trg_json_length(list);
    throng_tiled_frame *frames = trg_tiled_allocate(reader, tile.frame_count, sizeof *frames);
    for (uint32_t i = 0; frames && i < tile.frame_count; i++) {
        frames[i].tile = trg_tiled_count(reader, trg_json_at(list, i), "tileid", TRG_TILED_MAX_TILES - 1);
        frames[i].milliseconds = trg_tiled_count(reader, trg_json_at(list, i), "duration", INT32_MAX);
    }
    tile.frames = frames;
    return tile;
}

static int by_id(const void *a, const void *b) {
    return (int)((const throng_tiled_tile *)a)->id - (int)((const throng_tiled_tile *)b)->id;
}

static void read_tiles(trg_tiled_reader *reader, const trg_json *json, throng_tiled_tileset *tileset) {
    if (trg_json_is(trg_json_get(json, "tiles"), TRG_JSON_OBJECT))
        TRG_TILED_FAIL(reader, THRONG_ERROR_UNSUPPORTED, "this JSON is older than Tiled 1.2; save it again");
    const trg_json *list = trg_tiled_list(reader, json, "tiles");
    const uint32_t count = (uint32_t)trg_json_length(list);
    throng_tiled_tile *tiles = trg_tiled_allocate(reader, count, sizeof *tiles);
    if (!tiles)
        return;
    for (uint32_t i = 0; i < count; i++) {
        tiles[i] = read_tile(reader, trg_json_at(list, i));
        if (!trg_tiled_ok(reader)) {
            trg_error_prefix(&reader->error, "tile %u", tiles[i].id);
            return;
        }
    }
    qsort(tiles, count, sizeof *tiles, by_id);
    tileset->tiles = tiles;
    tileset->tile_count = count;
}

static void read_pivot(trg_tiled_reader *reader, const trg_json *json, float pivot[2]) {
    static const char *const words[] = {"unspecified", "topleft",     "top",   "topright",
                                        "left",        "center",      "right", "bottomleft",
                                        "bottom",      "bottomright", NULL};
    enum {
        BOTTOM_LEFT = 7,
        BOTTOM
    };
    uint32_t word = trg_tiled_choice(reader, json, "objectalignment", words);
    if (word == 0)
        word = reader->map->grid == THRONG_GRID_ISOMETRIC ? BOTTOM : BOTTOM_LEFT;
    const uint32_t column = (word - 1) % 3, row = (word - 1) / 3;
    pivot[0] = (float)column / 2;
    pivot[1] = (float)row / 2;
}

static void read_contents(trg_tiled_reader *reader, const trg_json *json, throng_tiled_tileset *tileset) {
    tileset->name = trg_tiled_string(reader, json, "name", "");
    tileset->class_name = trg_tiled_string(reader, json, "class", "");
    tileset->image = trg_tiled_read_image(reader, json);
    const int64_t smallest = *tileset->image.path != 0;
    tileset->tile_width =
        (uint32_t)trg_tiled_whole(reader, json, "tilewidth", 0, smallest, TRG_TILED_MAX_TILE_SIDE);
    tileset->tile_height =
        (uint32_t)trg_tiled_whole(reader, json, "tileheight", 0, smallest, TRG_TILED_MAX_TILE_SIDE);
    tileset->margin = trg_tiled_count(reader, json, "margin", TRG_TILED_MAX_TILE_SIDE);
    tileset->spacing = trg_tiled_count(reader, json, "spacing", TRG_TILED_MAX_TILE_SIDE);
    tileset->offset[0] = trg_tiled_float(reader, trg_json_get(json, "tileoffset"), "x", 0);
    tileset->offset[1] = trg_tiled_float(reader, trg_json_get(json, "tileoffset"), "y", 0);
    tileset->fit_grid =
        trg_tiled_choice(reader, json, "tilerendersize", (const char *const[]){"tile", "grid", NULL});
    tileset->keep_aspect = trg_tiled_choice(reader, json, "fillmode",
                                            (const char *const[]){"stretch", "preserve-aspect-fit", NULL});
    read_pivot(reader, json, tileset->object_pivot);
    tileset->properties = trg_tiled_read_properties(reader, json, (throng_tiled_properties){0});
    reader->in_tileset = true;
    read_tiles(reader, json, tileset);
    reader->in_tileset = false;
}

// From the file at `path`, or from `json` when that is empty.
static void add_tileset(trg_tiled_reader *reader, const trg_json *json, const char *path,
                        uint32_t first_gid) {
    if (reader->map->tileset_count == TRG_TILED_MAX_TILESETS)
        TRG_TILED_FAIL(reader, THRONG_ERROR_LIMIT, "there are more tilesets than the limit of %d",
                       TRG_TILED_MAX_TILESETS);
    if (!trg_tiled_ok(reader))
        return;
    throng_tiled_tileset tileset = {.path = path, .first_gid = first_gid};
    const char *outer = reader->path;
    reader->path = *path ? path : outer;
    const trg_json *root = *path ? trg_tiled_open(reader, "tileset") : NULL;
    if (trg_json_get(root, "source"))
        TRG_TILED_MALFORMED(reader, "it only names another tileset, by its source");
    read_contents(reader, *path ? root : json, &tileset);
    reader->path = outer;
    if (!trg_tiled_ok(reader))
        trg_error_prefix(&reader->error, "tileset \"%s\"", *path ? path : tileset.name);
    else if (trg_tiled_got_memory(
                 reader, TRG_RESERVE(reader->memory->heap, reader->tilesets, reader->map->tileset_count + 1)))
        reader->tilesets[reader->map->tileset_count++] = tileset;
}

static int by_first_gid(const void *a, const void *b) {
    return (int)((const throng_tiled_tileset *)a)->first_gid -
           (int)((const throng_tiled_tileset *)b)->first_gid;
}

void trg_tiled_read_tilesets(trg_tiled_reader *reader, const trg_json *map) {
    const trg_json *list = trg_tiled_list(reader, map, "tilesets");
    for (size_t i = 0; i < trg_json_length(list) && trg_tiled_ok(reader); i++) {
        const trg_json *json = trg_json_at(list, i);
        const int64_t first_gid = trg_tiled_whole(reader, json, "firstgid", 0, 1, THRONG_TILE_ID_MASK);
        add_tileset(reader, json, trg_tiled_path(reader, json, "source"), (uint32_t)first_gid);
    }
    if (reader->tilesets)
        qsort(reader->tilesets, reader->map->tileset_count, sizeof *reader->tilesets, by_first_gid);
}

static uint32_t gid_after(const throng_tiled_tileset *tileset) {
    enum {
        UNKNOWN_SIDE = 256
    }; // tiles, for a sheet whose size the file leaves out
    uint64_t span = tileset->tile_count ? tileset->tiles[tileset->tile_count - 1].id + 1 : 1;
    if (*tileset->image.path) {
        const uint64_t columns = tileset->image.width / tileset->tile_width,
                       rows = tileset->image.height / tileset->tile_height;
        span = TRG_MAX(span, (columns ? columns : UNKNOWN_SIDE) * (rows ? rows : UNKNOWN_SIDE));
    }
    return tileset->first_gid + (uint32_t)TRG_MIN(span, TRG_TILED_MAX_TILES);
}

uint32_t trg_tiled_require_tileset(trg_tiled_reader *reader, const char *path) {
    const uint32_t count = reader->map->tileset_count;
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(reader->tilesets[i].path, path) == 0)
            return reader->tilesets[i].first_gid;
    const uint32_t first_gid = count ? gid_after(&reader->tilesets[count - 1]) : 1;
    if (first_gid > THRONG_TILE_ID_MASK - TRG_TILED_MAX_TILES)
        TRG_TILED_FAIL(reader, THRONG_ERROR_LIMIT, "no gids are left for %s; add it to the map", path);
    add_tileset(reader, NULL, path, first_gid);
    return first_gid;
}
