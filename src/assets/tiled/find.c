#include <stdlib.h>
#include <string.h>
#include <throng/tiled.h>

const throng_tiled_property *throng_tiled_find_property(throng_tiled_properties properties,
                                                        const char *name) {
    for (uint32_t i = 0; name && i < properties.count; i++)
        if (strcmp(properties.items[i].name, name) == 0)
            return &properties.items[i];
    return NULL;
}

const throng_tiled_layer *throng_tiled_find_layer(const throng_tiled *map, const char *name) {
    for (uint32_t i = 0; map && name && i < map->layer_count; i++)
        if (strcmp(map->layers[i].name, name) == 0)
            return &map->layers[i];
    return NULL;
}

const throng_tiled_tileset *throng_tiled_find_tileset(const throng_tiled *map, uint32_t gid) {
    uint32_t low = 0;
    for (uint32_t high = map ? map->tileset_count : 0; low < high;) {
        const uint32_t middle = (low + high) / 2;
        if (map->tilesets[middle].first_gid <= (gid & THRONG_TILE_ID_MASK))
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &map->tilesets[low - 1] : NULL;
}

static int compare_id(const void *id, const void *tile) {
    return (int)*(const uint32_t *)id - (int)((const throng_tiled_tile *)tile)->id;
}

const throng_tiled_tile *throng_tiled_find_tile(const throng_tiled *map, uint32_t gid) {
    const throng_tiled_tileset *tileset = throng_tiled_find_tileset(map, gid);
    if (!tileset)
        return NULL;
    const uint32_t id = (gid & THRONG_TILE_ID_MASK) - tileset->first_gid;
    return bsearch(&id, tileset->tiles, tileset->tile_count, sizeof *tileset->tiles, compare_id);
}
