// Images become textures, and tilesets become tiles.
#include <math.h>

#include "assets/image.h"
#include "assets/tiled/builder.h"
#include "gpu/gpu.h"

static void clear_color(const throng_image *image, throng_color key) {
    const size_t size = (size_t)4 * image->width * image->height;
    for (size_t at = 0; key.a && at < size; at += 4)
        if (memcmp(image->pixels + at, &key, 4) == 0)
            image->pixels[at + 3] = 0;
}

static throng_result load_texture(trg_tiled_builder *builder, const throng_tiled_image *from,
                                  trg_tiled_texture *loaded) {
    throng_image image = {0};
    TRG_TRY(trg_image_read(builder->heap, &builder->map->files, from->path, &image, &builder->error));
    clear_color(&image, from->transparent);
    const throng_texture_desc desc = {.width = image.width, .height = image.height, .pixels = image.pixels};
    *loaded = (trg_tiled_texture){throng_texture_create(builder->context, &desc), image.width, image.height};
    trg_free(builder->heap, image.pixels);
    return loaded->texture.id ? THRONG_OK
                              : trg_tiled_check(builder, throng_last_error(builder->context)->code);
}

static throng_result add_texture(trg_tiled_builder *builder, const throng_tiled_image *image, const char *key,
                                 size_t key_size) {
    const size_t index = json_object_size(builder->texture_indices);
    if (!TRG_RESERVE(builder->heap, builder->textures, index + 1) ||
        json_object_setn_new_nocheck(builder->texture_indices, key, key_size,
                                     json_integer((json_int_t)index)) != 0)
        return TRG_TILED_NO_MEMORY(builder);
    builder->textures[index] = (trg_tiled_texture){0};
    return load_texture(builder, image, &builder->textures[index]);
}

throng_result trg_tiled_find_texture(trg_tiled_builder *builder, const throng_tiled_image *image,
                                     trg_tiled_texture *found) {
    const size_t path_size = strlen(image->path) + 1, key_size = path_size + sizeof image->transparent;
    char *key = trg_allocate(builder->heap, key_size, 1);
    if (!key)
        return TRG_TILED_NO_MEMORY(builder);
    memcpy(key, image->path, path_size);
    memcpy(key + path_size, &image->transparent, sizeof image->transparent);
    throng_result result = THRONG_OK;
    if (!json_object_getn(builder->texture_indices, key, key_size))
        result = add_texture(builder, image, key, key_size);
    if (result == THRONG_OK)
        *found =
            builder->textures[json_integer_value(json_object_getn(builder->texture_indices, key, key_size))];
    else
        trg_error_prefix(&builder->error, "%s", image->path);
    trg_free(builder->heap, key);
    return result;
}

void trg_tiled_fit(const throng_tiled_tileset *tileset, const float picture[2], const float box[2],
                   float size[2]) {
    const float scale = fminf(box[0] / picture[0], box[1] / picture[1]);
    for (int axis = 0; axis < 2; axis++)
        size[axis] = tileset->keep_aspect ? picture[axis] * scale : box[axis];
}

static throng_tile place_tile(const throng_tiled *map, const throng_tiled_tileset *tileset,
                              throng_texture texture, throng_rect source) {
    const float picture[2] = {(float)source.width, (float)source.height};
    const float cell[2] = {(float)map->tile_width, (float)map->tile_height};
    const float *box = tileset->fit_grid ? cell : picture;
    throng_tile tile = {.texture = texture, .source = source};
    trg_tiled_fit(tileset, picture, box, tile.size);
    for (int axis = 0; axis < 2; axis++)
        tile.offset[axis] = tileset->offset[axis] * (tile.size[axis] / picture[axis]) +
                            (box[axis] - tile.size[axis]) / (axis ? -2.0F : 2.0F);
    return tile;
}

// How many ids lie before the next tileset's.
static uint32_t room(const throng_tiled *map, const throng_tiled_tileset *tileset) {
    return tileset + 1 < map->tilesets + map->tileset_count ? tileset[1].first_gid - tileset->first_gid
                                                            : UINT32_MAX;
}

static throng_result check_gids(uint32_t first, uint32_t count, throng_error *error) {
    if (count > 0 && (uint64_t)first + count - 1 > THRONG_TILE_MAX_ID)
        return TRG_FAIL(error, THRONG_ERROR_LIMIT, "its gids reach %llu; the limit is %u",
                        (unsigned long long)first + count - 1, THRONG_TILE_MAX_ID);
    return THRONG_OK;
}

static throng_result note_sizes(trg_tiled_builder *builder, uint32_t first, uint32_t count,
                                throng_rect source) {
    TRG_TRY(check_gids(first, count, &builder->error));
    const uint32_t end = TRG_MAX(first + count, builder->gid_count);
    if (!TRG_RESERVE(builder->heap, builder->tile_sizes, end))
        return TRG_TILED_NO_MEMORY(builder);
    memset(builder->tile_sizes + builder->gid_count, 0,
           (end - builder->gid_count) * sizeof *builder->tile_sizes);
    builder->gid_count = end;
    for (uint32_t gid = first; gid < first + count; gid++) {
        builder->tile_sizes[gid][0] = (float)source.width;
        builder->tile_sizes[gid][1] = (float)source.height;
    }
    return THRONG_OK;
}

static uint32_t tiles_that_fit(const throng_tiled_tileset *tileset, uint32_t pixels, uint32_t tile) {
    return pixels < tileset->margin
               ? 0
               : (pixels - tileset->margin + tileset->spacing) / (tile + tileset->spacing);
}

// The image itself says how many tiles there are: the file's figures go stale when it is repainted.
static uint32_t count_tiles(const throng_tiled *map, const throng_tiled_tileset *tileset, uint32_t width,
                            uint32_t height) {
    const uint32_t fitting = tiles_that_fit(tileset, width, tileset->tile_width) *
                             tiles_that_fit(tileset, height, tileset->tile_height);
    return TRG_MIN(fitting, room(map, tileset));
}

static throng_result build_sheet(trg_tiled_builder *builder, const throng_tiled_tileset *tileset) {
    trg_tiled_texture image;
    TRG_TRY(trg_tiled_find_texture(builder, &tileset->image, &image));
    const throng_tile tile = place_tile(builder->map, tileset, image.texture,
                                        (throng_rect){0, 0, tileset->tile_width, tileset->tile_height});
    const throng_tileset sheet = {
        .texture = image.texture,
        .tile_width = tileset->tile_width,
        .tile_height = tileset->tile_height,
        .margin = tileset->margin,
        .spacing = tileset->spacing,
        .count = count_tiles(builder->map, tileset, image.width, image.height),
        .size = {tile.size[0], tile.size[1]},
        .offset = {tile.offset[0], tile.offset[1]},
    };
    if (sheet.count == 0)
        return THRONG_OK;
    TRG_TRY(note_sizes(builder, tileset->first_gid, sheet.count, tile.source));
    return trg_tiled_check(builder, throng_tilemap_set_tileset(builder->tilemap, tileset->first_gid, &sheet));
}

static throng_result build_tile(trg_tiled_builder *builder, const throng_tiled_tileset *tileset,
                                const throng_tiled_tile *from) {
    trg_tiled_texture image;
    TRG_TRY(trg_tiled_find_texture(builder, &from->image, &image));
    const throng_rect source = from->source.width && from->source.height
                                   ? from->source
                                   : (throng_rect){0, 0, image.width, image.height};
    const throng_tile tile = place_tile(builder->map, tileset, image.texture, source);
    TRG_TRY(note_sizes(builder, tileset->first_gid + from->id, 1, source));
    return trg_tiled_check(builder,
                           throng_tilemap_set_tile(builder->tilemap, tileset->first_gid + from->id, &tile));
}

static bool has_tile(const trg_tiled_builder *builder, const throng_tiled_tileset *tileset, uint32_t id) {
    const uint32_t gid = tileset->first_gid + id;
    return id < room(builder->map, tileset) && gid < builder->gid_count && builder->tile_sizes[gid][0] > 0;
}

static throng_result check_tile(trg_tiled_builder *builder, const throng_tiled_tileset *tileset,
                                uint32_t id) {
    if (has_tile(builder, tileset, id))
        return THRONG_OK;
    return TRG_FAIL(&builder->error, THRONG_ERROR_BAD_FILE, "the tileset \"%s\" has no tile %u (gid %u)",
                    tileset->name, id, tileset->first_gid + id);
}

throng_result trg_tiled_check_gid(trg_tiled_builder *builder, uint32_t gid) {
    gid &= THRONG_TILE_ID_MASK;
    if (gid == 0 || (gid < builder->gid_count && builder->tile_sizes[gid][0] > 0))
        return THRONG_OK;
    const throng_tiled_tileset *tileset = throng_tiled_find_tileset(builder->map, gid);
    if (tileset)
        return check_tile(builder, tileset, gid - tileset->first_gid);
    return TRG_FAIL(&builder->error, THRONG_ERROR_BAD_FILE, "gid %u is in no tileset", gid);
}

static throng_result animate(trg_tiled_builder *builder, const throng_tiled_tileset *tileset,
                             const throng_tiled_tile *tile) {
    for (uint32_t i = 0; i < tile->frame_count; i++)
        TRG_TRY(check_tile(builder, tileset, tile->frames[i].tile));
    throng_tile_frame *frames = trg_allocate(builder->heap, tile->frame_count, sizeof *frames);
    if (!frames)
        return TRG_TILED_NO_MEMORY(builder);
    uint32_t count = 0;
    for (uint32_t i = 0; i < tile->frame_count; i++)
        if (tile->frames[i].milliseconds)
            frames[count++] =
                (throng_tile_frame){tileset->first_gid + tile->frames[i].tile, tile->frames[i].milliseconds};
    if (count == 0)
        frames[count++] = (throng_tile_frame){tileset->first_gid + tile->frames[0].tile, 1};
    const throng_result result =
        throng_tilemap_animate(builder->tilemap, tileset->first_gid + tile->id, frames, count);
    trg_free(builder->heap, frames);
    return trg_tiled_check(builder, result);
}

static throng_result build_tileset(trg_tiled_builder *builder, const throng_tiled_tileset *tileset) {
    const throng_tiled_tile *end = tileset->tiles + tileset->tile_count;
    if (*tileset->image.path)
        TRG_TRY(build_sheet(builder, tileset));
    for (const throng_tiled_tile *tile = tileset->tiles; tile < end; tile++)
        if (*tile->image.path && tile->id < room(builder->map, tileset))
            TRG_TRY(build_tile(builder, tileset, tile));
    for (const throng_tiled_tile *tile = tileset->tiles; tile < end; tile++)
        if (tile->frame_count && has_tile(builder, tileset, tile->id))
            TRG_TRY(animate(builder, tileset, tile));
    return THRONG_OK;
}

throng_result trg_tiled_build_tiles(trg_tiled_builder *builder) {
    for (uint32_t i = 0; i < builder->map->tileset_count; i++) {
        const throng_result result = build_tileset(builder, &builder->map->tilesets[i]);
        if (result != THRONG_OK) {
            trg_error_prefix(&builder->error, "tileset \"%s\"", builder->map->tilesets[i].name);
            return result;
        }
    }
    return THRONG_OK;
}

static throng_result peek(throng_context *context, const throng_tiled *map, const char *path,
                          uint32_t size[2], throng_error *error) {
    const uint32_t most = throng_context_device(context).max_texture_size;
    throng_result result = trg_image_peek_file(trg_context_heap(context, THRONG_MEMORY_OTHER), &map->files,
                                               path, 0, &size[0], &size[1], error);
    if (result == THRONG_OK)
        result = trg_image_check_texture(size[0], size[1], most, error);
    if (result != THRONG_OK)
        trg_error_prefix(error, "%s", path);
    return result;
}

static throng_result check_tileset(throng_context *context, const throng_tiled *map,
                                   const throng_tiled_tileset *tileset, throng_error *error) {
    uint32_t size[2];
    if (*tileset->image.path) {
        TRG_TRY(peek(context, map, tileset->image.path, size, error));
        TRG_TRY(check_gids(tileset->first_gid, count_tiles(map, tileset, size[0], size[1]), error));
    }
    const char *last = ""; // tiles often share an image
    for (const throng_tiled_tile *tile = tileset->tiles; tile < tileset->tiles + tileset->tile_count;
         tile++) {
        if (!*tile->image.path || tile->id >= room(map, tileset))
            continue;
        TRG_TRY(check_gids(tileset->first_gid + tile->id, 1, error));
        if (strcmp(tile->image.path, last) != 0)
            TRG_TRY(peek(context, map, tile->image.path, size, error));
        last = tile->image.path;
    }
    return THRONG_OK;
}

throng_result trg_tiled_check_limits(throng_context *context, const throng_tiled *map, throng_error *error) {
    for (const throng_tiled_tileset *tileset = map->tilesets; tileset < map->tilesets + map->tileset_count;
         tileset++)
        if (check_tileset(context, map, tileset, error) != THRONG_OK) {
            trg_error_prefix(error, "tileset \"%s\"", tileset->name);
            return error->code;
        }
    uint32_t size[2];
    for (const throng_tiled_layer *layer = map->layers; layer < map->layers + map->layer_count; layer++)
        if (*layer->image.path && peek(context, map, layer->image.path, size, error) != THRONG_OK) {
            trg_error_prefix(error, "layer \"%s\"", layer->name);
            return error->code;
        }
    return THRONG_OK;
}
