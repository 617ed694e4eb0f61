// A Tiled map with its tilesets and templates. All that it gives is then looked at, as a game would.
#include <math.h>
#include <throng/tiled.h>

#include "input.h"

static void check_text(const char *text) {
    FUZZ_REQUIRE(text && strlen(text) < TRG_MAX_FILE_BYTES);
}

static void check_properties(throng_tiled_properties properties) {
    for (uint32_t i = 0; i < properties.count; i++) {
        check_text(properties.items[i].name);
        check_text(properties.items[i].custom_type);
        check_text(properties.items[i].text);
        FUZZ_REQUIRE(isfinite(properties.items[i].number));
        check_properties(properties.items[i].members);
    }
}

static void check_objects(const throng_tiled *map, const throng_tiled_object *objects, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        const throng_tiled_object *object = &objects[i];
        float world[2];
        throng_tiled_to_world(map, object->position, world);
        FUZZ_REQUIRE(isfinite(world[0]) && isfinite(world[1]));
        for (uint32_t k = 0; k < 2 * object->point_count; k++)
            FUZZ_REQUIRE(isfinite(object->points[k]));
        throng_tiled_find_tile(map, object->gid);
        check_text(object->name);
        check_text(object->class_name);
        check_text(object->text ? object->text->text : "");
        check_properties(object->properties);
    }
}

static void check_map(const throng_tiled *map) {
    FUZZ_REQUIRE(isfinite(map->frame_size[0]) && isfinite(map->frame_size[1]));
    check_properties(map->properties);
    for (uint32_t i = 0; i < map->tileset_count; i++) {
        const throng_tiled_tileset *tileset = &map->tilesets[i];
        FUZZ_REQUIRE(i == 0 || tileset[-1].first_gid <= tileset->first_gid);
        check_text(tileset->image.path);
        for (uint32_t k = 0; k < tileset->tile_count; k++) {
            check_properties(tileset->tiles[k].properties);
            check_objects(map, tileset->tiles[k].objects, tileset->tiles[k].object_count);
        }
    }
    for (uint32_t i = 0; i < map->layer_count; i++) {
        const throng_tiled_layer *layer = &map->layers[i];
        FUZZ_REQUIRE(layer->group < (int32_t)i && throng_tiled_find_layer(map, layer->name));
        check_properties(layer->properties);
        check_objects(map, layer->objects, layer->object_count);
        for (uint32_t k = 0; k < layer->chunk_count; k++) {
            const uint32_t cells = layer->chunks[k].width * layer->chunks[k].height;
            if (cells)
                throng_tiled_find_tile(map, layer->chunks[k].gids[cells - 1]);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    trg_bytes input = {data, size};
    const throng_files files = fuzz_files(&input);
    throng_error error = {0};
    const throng_tiled *map = throng_tiled_read_from(&files, "maps/first", NULL, &error);
    if (map)
        check_map(map);
    else
        FUZZ_REQUIRE(error.message[0]);
    throng_tiled_free(map);
    return 0;
}
