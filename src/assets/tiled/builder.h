// The state of turning a map's data into a tile map.
#ifndef TRG_ASSETS_TILED_BUILDER_H
#define TRG_ASSETS_TILED_BUILDER_H

#include <jansson.h>
#include <throng/tiled.h>

#include "base/error.h"
#include "base/heap.h"

typedef struct trg_tiled_texture {
    throng_texture texture;
    uint32_t width, height;
} trg_tiled_texture;

typedef struct trg_tiled_builder {
    throng_context *context;
    trg_heap *heap;
    const throng_tiled *map;
    throng_tilemap *tilemap;
    throng_error error;
    trg_tiled_texture *textures;
    json_t *texture_indices; // by path and transparent colour
    float (*tile_sizes)[2];  // of each gid's picture; 0 where there is no such tile
    uint32_t gid_count;
} trg_tiled_builder;

// For the result of a call that reports to the context.
static inline throng_result trg_tiled_check(trg_tiled_builder *builder, throng_result result) {
    if (result != THRONG_OK)
        builder->error = *throng_last_error(builder->context);
    return result;
}

#define TRG_TILED_NO_MEMORY(builder)                                                                         \
    TRG_FAIL(&(builder)->error, THRONG_ERROR_OUT_OF_MEMORY, "no memory to build the map")

// Loads each image once. The builder holds it.
throng_result trg_tiled_find_texture(trg_tiled_builder *builder, const throng_tiled_image *image,
                                     trg_tiled_texture *found);

// Refuses images and gids past the limits, from the images' headers alone.
throng_result trg_tiled_check_limits(throng_context *context, const throng_tiled *map, throng_error *error);

throng_result trg_tiled_build_tiles(trg_tiled_builder *builder);

// Fails unless the tile is defined, or the gid is 0.
throng_result trg_tiled_check_gid(trg_tiled_builder *builder, uint32_t gid);

// The size at which a picture is drawn to fill `box`.
void trg_tiled_fit(const throng_tiled_tileset *tileset, const float picture[2], const float box[2],
                   float size[2]);

#endif
