// The calls that take a Tiled map to the GPU.
#include <cglm/common.h>
#include <math.h>
#include <stdlib.h>

#include "assets/tiled/builder.h"
#include "assets/tiled/reader.h"
#include "gpu/gpu.h"

static throng_result fill_cells(trg_tiled_builder *builder, uint32_t layer, const throng_tiled_chunk *chunk) {
    const uint32_t count = chunk->width * chunk->height;
    for (uint32_t i = 0; i < count; i++)
        if (trg_tiled_check_gid(builder, chunk->gids[i]) != THRONG_OK) {
            trg_error_prefix(&builder->error, "cell %d, %d", chunk->x + (int32_t)(i % chunk->width),
                             chunk->y + (int32_t)(i / chunk->width));
            return builder->error.code;
        }
    const throng_cell_rect rect = {chunk->x, chunk->y, chunk->width, chunk->height};
    return count ? trg_tiled_check(builder,
                                   throng_tilemap_set_cells(builder->tilemap, layer, rect, chunk->gids))
                 : THRONG_OK;
}

static throng_tile_object place_object(const trg_tiled_builder *builder, const throng_tiled_object *from) {
    const throng_tiled_tileset *tileset = throng_tiled_find_tileset(builder->map, from->gid);
    const float *picture = builder->tile_sizes[from->gid & THRONG_TILE_ID_MASK];
    const float box[2] = {from->size[0] > 0 ? from->size[0] : picture[0],
                          from->size[1] > 0 ? from->size[1] : picture[1]};
    const float cell[2] = {(float)builder->map->tile_width, (float)builder->map->tile_height};
    throng_tile_object object = {
        .cell = from->gid,
        .rotation = fmodf(from->rotation, 360) * (GLM_PIf / 180),
        .tint = {255, 255, 255, (uint8_t)lroundf(255 * from->opacity)},
    };
    throng_tiled_to_world(builder->map, from->position, object.position);
    float in_cell[2];
    trg_tiled_fit(tileset, picture, box, object.size);
    trg_tiled_fit(tileset, picture, cell, in_cell);
    for (int axis = 0; axis < 2; axis++) {
        // A picture smaller than its box is centred there, and not as the tile's offset centres it in a cell.
        object.pivot[axis] = 0.5F + (tileset->object_pivot[axis] - 0.5F) * (box[axis] / object.size[axis]);
        if (tileset->fit_grid)
            object.pivot[axis] += (cell[axis] / in_cell[axis] - 1) / (axis ? -2.0F : 2.0F);
    }
    return object;
}

typedef struct ranked {
    float y;
    uint32_t index;
} ranked;

static int by_rank(const void *a, const void *b) {
    const ranked *first = a, *second = b;
    if (first->y != second->y)
        return first->y < second->y ? -1 : 1;
    return (int)first->index - (int)second->index;
}

static throng_result fill_objects(trg_tiled_builder *builder, uint32_t index, ranked *order,
                                  throng_tile_object *objects) {
    const throng_tiled_layer *layer = &builder->map->layers[index];
    uint32_t count = 0;
    for (uint32_t i = 0; i < layer->object_count; i++) {
        const throng_tiled_object *object = &layer->objects[i];
        if (object->shape != THRONG_TILED_TILE || !object->visible)
            continue;
        if (trg_tiled_check_gid(builder, object->gid) != THRONG_OK) {
            trg_error_prefix(&builder->error, "object %u", object->id);
            return builder->error.code;
        }
        order[count++] = (ranked){layer->top_down ? object->position[1] : 0, i};
    }
    qsort(order, count, sizeof *order, by_rank);
    for (uint32_t i = 0; i < count; i++)
        objects[i] = place_object(builder, &layer->objects[order[i].index]);
    return trg_tiled_check(builder, throng_tilemap_set_objects(builder->tilemap, index, objects, count));
}

static throng_result build_objects(trg_tiled_builder *builder, uint32_t index) {
    const uint32_t count = builder->map->layers[index].object_count;
    ranked *order = trg_allocate(builder->heap, count, sizeof *order);
    throng_tile_object *objects = trg_allocate(builder->heap, count, sizeof *objects);
    throng_result result;
    if (order && objects)
        result = fill_objects(builder, index, order, objects);
    else
        result = TRG_TILED_NO_MEMORY(builder);
    trg_free(builder->heap, order);
    trg_free(builder->heap, objects);
    return result;
}

static throng_layer_look look_of(const throng_tiled *map, const throng_tiled_layer *layer) {
    return (throng_layer_look){
        .hidden = !layer->visible,
        .transparency = layer->tint.a ? 1 - layer->opacity : 1, // a tint of all zeros would mean none
        .tint = layer->tint,
        .offset = {layer->offset[0], layer->offset[1]},
        .parallax_lag = {1 - layer->parallax[0], 1 - layer->parallax[1]},
        .parallax_origin = {map->parallax_origin[0], map->parallax_origin[1]},
    };
}

static throng_result build_layer(trg_tiled_builder *builder, uint32_t index) {
    const throng_tiled_layer *layer = &builder->map->layers[index];
    throng_layer_desc desc = {
        .kind = layer->kind == THRONG_TILED_TILE_LAYER ? THRONG_LAYER_CELLS
                : *layer->image.path                   ? THRONG_LAYER_IMAGE
                                                       : THRONG_LAYER_OBJECTS,
        .look = look_of(builder->map, layer),
    };
    if (desc.kind == THRONG_LAYER_IMAGE) {
        trg_tiled_texture image;
        TRG_TRY(trg_tiled_find_texture(builder, &layer->image, &image));
        desc.image = image.texture;
        desc.repeat_x = layer->repeat[0];
        desc.repeat_y = layer->repeat[1];
    }
    TRG_TRY(trg_tiled_check(builder, throng_tilemap_add_layer(builder->tilemap, &desc, NULL)));
    for (uint32_t i = 0; i < layer->chunk_count; i++)
        TRG_TRY(fill_cells(builder, index, &layer->chunks[i]));
    return layer->object_count ? build_objects(builder, index) : THRONG_OK;
}

static throng_tilemap_desc desc_of(const throng_tiled *map) {
    // Tiled places even an infinite isometric map by the height in its file.
    const bool shifted = map->infinite && map->grid == THRONG_GRID_ISOMETRIC;
    return (throng_tilemap_desc){
        .grid = map->grid,
        .width = map->infinite ? 0 : map->width,
        .height = map->infinite ? 0 : map->height,
        .cell_width = map->tile_width,
        .cell_height = map->tile_height,
        .origin = {shifted ? floorf((float)map->height * (float)map->tile_width / 2) : 0, 0},
        .stagger_columns = map->stagger_columns,
        .stagger_even = map->stagger_even,
        .hex_side = map->grid == THRONG_GRID_HEXAGONAL ? map->hex_side : 0,
        .right_to_left = map->right_to_left,
        .bottom_to_top = map->bottom_to_top,
    };
}

static throng_result build(trg_tiled_builder *builder) {
    TRG_TRY(trg_tiled_check_limits(builder->context, builder->map, &builder->error));
    const throng_tilemap_desc desc = desc_of(builder->map);
    builder->tilemap = throng_tilemap_create(builder->context, &desc);
    if (!builder->tilemap)
        return trg_tiled_check(builder, throng_last_error(builder->context)->code);
    TRG_TRY(trg_tiled_build_tiles(builder));
    for (uint32_t i = 0; i < builder->map->layer_count; i++)
        if (build_layer(builder, i) != THRONG_OK) {
            trg_error_prefix(&builder->error, "layer \"%s\"", builder->map->layers[i].name);
            return builder->error.code;
        }
    return THRONG_OK;
}

throng_tilemap *throng_tiled_build(throng_context *context, const throng_tiled *map) {
    if (!context)
        return NULL;
    if (!map) {
        trg_report_new(context, THRONG_ERROR_ARGUMENT, "throng_tiled_build needs a map");
        return NULL;
    }
    trg_tiled_builder builder = {
        .context = context,
        .heap = trg_context_heap(context, THRONG_MEMORY_OTHER),
        .map = map,
        .texture_indices = json_object(),
    };
    const throng_result result = build(&builder);
    for (size_t i = 0; builder.textures && i < json_object_size(builder.texture_indices); i++)
        if (builder.textures[i].texture.id)
            throng_texture_destroy(context, builder.textures[i].texture);
    json_decref(builder.texture_indices);
    trg_free(builder.heap, builder.textures);
    trg_free(builder.heap, builder.tile_sizes);
    if (result == THRONG_OK)
        return builder.tilemap;
    throng_tilemap_destroy(builder.tilemap);
    trg_error_prefix(&builder.error, "%s", map->path);
    trg_report(context, &builder.error);
    return NULL;
}

throng_tilemap *throng_tilemap_load(throng_context *context, const char *path) {
    if (!context)
        return NULL;
    throng_error error;
    const throng_tiled *map =
        trg_tiled_read(NULL, path, &trg_context_heap(context, THRONG_MEMORY_OTHER)->allocator,
                       (trg_tiled_checker){trg_tiled_check_limits, context}, &error);
    if (!map) {
        trg_report(context, &error);
        return NULL;
    }
    throng_tilemap *tilemap = throng_tiled_build(context, map);
    throng_tiled_free(map);
    return tilemap;
}
