// Changing a layer's cells, light and objects.
#include <math.h>
#include <string.h>

#include "draw/angle.h"
#include "draw/tilemap/map.h"

_Static_assert(sizeof(throng_tile_object) == sizeof(uint32_t[TRG_OBJECT_WORDS]),
               "the shader reads objects as they are");

static const uint32_t TURNS = THRONG_TILE_TURN_60 | THRONG_TILE_TURN_120;

static throng_result find_layer(throng_tilemap *map, uint32_t index, throng_layer_kind kind,
                                trg_layer **layer) {
    static const char *const contents[] = {"tiles in cells", "an image", "objects", "light"};
    TRG_TRY(trg_layer_find(map, index, layer));
    if ((*layer)->desc.kind != kind)
        return TRG_REPORT(map->context, THRONG_ERROR_ARGUMENT, "layer %u holds %s, not %s", index,
                          contents[(*layer)->desc.kind], contents[kind]);
    return THRONG_OK;
}

static throng_result check_rect(const throng_tilemap *map, throng_cell_rect rect, const void *values) {
    if (!trg_map_holds(map, rect))
        return TRG_REPORT(map->context, THRONG_ERROR_ARGUMENT,
                          "%ux%u cells at %d, %d are not all within the map", rect.width, rect.height, rect.x,
                          rect.y);
    if (!values && rect.width && rect.height)
        return TRG_REPORT(map->context, THRONG_ERROR_ARGUMENT, "the values for %ux%u cells are NULL",
                          rect.width, rect.height);
    return THRONG_OK;
}

// The values of a rectangle, of which one array is set.
typedef struct edit {
    throng_cell_rect rect;
    const uint32_t *cells;
    const throng_color *colors;
} edit;

static uint32_t word_of(const trg_layer *layer, const edit *change, size_t index) {
    if (change->cells)
        return change->cells[index] & THRONG_TILE_ID_MASK ? change->cells[index] : 0;
    return trg_light_word(change->colors[index]) ^ trg_light_word(layer->desc.ambient);
}

// Cells from `x` to the end of the rectangle's row or of their chunk's.
static uint32_t run_length(throng_cell_rect rect, uint32_t x) {
    return TRG_MIN(rect.width - x, TRG_CHUNK_SIDE - ((uint32_t)rect.x + x) % TRG_CHUNK_SIDE);
}

static throng_result add_chunks(throng_context *context, trg_layer *layer, const edit *change) {
    const throng_cell_rect rect = change->rect;
    for (uint32_t y = 0; y < rect.height; y++) {
        for (uint32_t x = 0; x < rect.width; x += run_length(rect, x)) {
            if (trg_chunks_find(&layer->chunks, rect.x + (int32_t)x, rect.y + (int32_t)y) != TRG_NO_WORD)
                continue;
            uint32_t any = 0;
            for (uint32_t i = 0; i < run_length(rect, x); i++)
                any |= word_of(layer, change, (size_t)y * rect.width + x + i);
            if (any)
                TRG_TRY(trg_chunks_add(context, &layer->chunks, rect.x + (int32_t)x, rect.y + (int32_t)y));
        }
    }
    return THRONG_OK;
}

static void count_change(trg_layer *layer, uint32_t before, uint32_t after) {
    const bool was_turned = layer->turned_count != 0;
    layer->turned_count += (uint32_t)((after & TURNS) != 0) - (uint32_t)((before & TURNS) != 0);
    const bool gained = after && layer->uses[after & THRONG_TILE_ID_MASK]++ == 0;
    const bool lost = before && --layer->uses[before & THRONG_TILE_ID_MASK] == 0;
    if (gained || lost || was_turned != (layer->turned_count != 0))
        layer->reach.measured = 0;
}

static throng_result apply(throng_context *context, trg_layer *layer, const edit *change) {
    const throng_cell_rect rect = change->rect;
    trg_chunks *chunks = &layer->chunks;
    if (!chunks->columns) {
        trg_chunks_sweep(chunks);
        TRG_TRY(add_chunks(context, layer, change));
    }
    for (uint32_t y = 0; y < rect.height; y++) {
        for (uint32_t x = 0, length = 0; x < rect.width; x += length) {
            length = run_length(rect, x);
            const uint32_t first = trg_chunks_find(chunks, rect.x + (int32_t)x, rect.y + (int32_t)y);
            for (uint32_t i = 0; first != TRG_NO_WORD && i < length; i++) {
                const uint32_t before = chunks->words[first + i],
                               after = word_of(layer, change, (size_t)y * rect.width + x + i);
                if (before == after)
                    continue;
                if (change->cells)
                    count_change(layer, before, after);
                trg_chunks_write(chunks, first + i, after);
            }
        }
    }
    return THRONG_OK;
}

static bool is_cell(const throng_tilemap *map, uint32_t cell) {
    return (cell & THRONG_TILE_ID_MASK) == 0 || trg_art_has(&map->art, cell & THRONG_TILE_ID_MASK);
}

throng_result throng_tilemap_set_cells(throng_tilemap *map, uint32_t layer, throng_cell_rect rect,
                                       const uint32_t *cells) {
    trg_layer *found;
    TRG_TRY(find_layer(map, layer, THRONG_LAYER_CELLS, &found));
    TRG_TRY(check_rect(map, rect, cells));
    if (!cells)
        return THRONG_OK;
    uint32_t highest = 0;
    for (size_t i = 0; i < (size_t)rect.width * rect.height; i++) {
        highest = TRG_MAX(highest, cells[i] & THRONG_TILE_ID_MASK);
        if (!is_cell(map, cells[i]))
            return TRG_REPORT(map->context, THRONG_ERROR_ARGUMENT,
                              "cell %d, %d is given tile %u, which is not defined",
                              rect.x + (int32_t)(i % rect.width), rect.y + (int32_t)(i / rect.width),
                              cells[i] & THRONG_TILE_ID_MASK);
    }
    if (highest >= found->use_count) {
        if (!TRG_RESERVE(trg_context_heap(map->context, THRONG_MEMORY_INSTANCES), found->uses, highest + 1))
            return TRG_REPORT(map->context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for a layer of %u tiles",
                              highest);
        for (; found->use_count <= highest; found->use_count++)
            found->uses[found->use_count] = 0;
    }
    return apply(map->context, found, &(edit){rect, .cells = cells});
}

throng_result throng_tilemap_set(throng_tilemap *map, uint32_t layer, int32_t x, int32_t y, uint32_t cell) {
    return throng_tilemap_set_cells(map, layer, (throng_cell_rect){x, y, 1, 1}, &cell);
}

throng_result throng_tilemap_set_light(throng_tilemap *map, uint32_t layer, throng_cell_rect rect,
                                       const throng_color *colors) {
    trg_layer *found;
    TRG_TRY(find_layer(map, layer, THRONG_LAYER_LIGHT, &found));
    TRG_TRY(check_rect(map, rect, colors));
    return colors ? apply(map->context, found, &(edit){rect, .colors = colors}) : THRONG_OK;
}

uint32_t throng_tilemap_get(const throng_tilemap *map, uint32_t layer, int32_t x, int32_t y) {
    if (!map || layer >= map->layer_count || map->layers[layer].desc.kind != THRONG_LAYER_CELLS)
        return 0;
    const trg_chunks *chunks = &map->layers[layer].chunks;
    const uint32_t word = trg_chunks_find(chunks, x, y);
    return word == TRG_NO_WORD ? 0 : chunks->words[word];
}

static throng_result check_object(const throng_tilemap *map, const throng_tile_object *object,
                                  uint32_t index) {
    if (!is_cell(map, object->cell))
        return TRG_REPORT(map->context, THRONG_ERROR_ARGUMENT,
                          "object %u shows tile %u, which is not defined", index,
                          object->cell & THRONG_TILE_ID_MASK);
    for (int axis = 0; axis < 2; axis++)
        if (!isfinite(object->position[axis] + object->size[axis] + object->pivot[axis] + object->rotation) ||
            object->size[axis] < 0)
            return TRG_REPORT(map->context, THRONG_ERROR_ARGUMENT,
                              "object %u has a negative size or a value that is not finite", index);
    return THRONG_OK;
}

throng_result throng_tilemap_set_objects(throng_tilemap *map, uint32_t layer,
                                         const throng_tile_object *objects, uint32_t count) {
    trg_layer *found;
    TRG_TRY(find_layer(map, layer, THRONG_LAYER_OBJECTS, &found));
    if (!objects && count)
        return TRG_REPORT(map->context, THRONG_ERROR_ARGUMENT, "the objects are NULL");
    // Half of a binding leaves room for the array's slack.
    const size_t limit = trg_context_max_storage_bytes(map->context) / 2 / sizeof *objects;
    if (count > limit)
        return TRG_REPORT(map->context, THRONG_ERROR_LIMIT, "%u objects are past a layer's limit of %zu",
                          count, limit);
    for (uint32_t i = 0; i < count; i++)
        TRG_TRY(check_object(map, &objects[i], i));
    trg_heap *heap = trg_context_heap(map->context, THRONG_MEMORY_INSTANCES);
    if (!TRG_RESERVE(heap, found->objects, count) ||
        !trg_dirty_reserve(&found->object_mirror.dirty, heap, count))
        return TRG_REPORT(map->context, THRONG_ERROR_OUT_OF_MEMORY, "no memory for %u objects", count);
    for (uint32_t i = 0; i < count; i++) {
        throng_tile_object object = objects[i];
        object.rotation = trg_within_half_turn(object.rotation);
        // NOLINTNEXTLINE(*-suspicious-memory-comparison, cert-*): the bits are what is uploaded
        if (i >= found->object_count || memcmp(&found->objects[i], &object, sizeof object) != 0) {
            found->objects[i] = object;
            trg_dirty_mark(&found->object_mirror.dirty, i);
        }
    }
    found->object_count = count;
    return THRONG_OK;
}

const trg_tile_reach *trg_layer_reach(const throng_tilemap *map, trg_layer *layer) {
    trg_tile_reach *reach = &layer->reach;
    if (reach->measured == map->art.shape_version + 1)
        return reach;
    const double *cell = map->grid.size;
    const bool turned = layer->turned_count != 0;
    *reach = (trg_tile_reach){.box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}},
                              .texel = INFINITY,
                              .fill_cells =
                                  map->desc.grid == THRONG_GRID_ORTHOGONAL && (!turned || cell[0] == cell[1]),
                              .measured = map->art.shape_version + 1};
    for (uint32_t id = 1; id < layer->use_count; id++) {
        if (!layer->uses[id])
            continue;
        const trg_tile_record *tile = &map->art.records[id];
        const throng_rect source = map->art.pictures[map->art.tiles[id].picture - 1].source;
        const double width = tile->width, height = tile->height, slack = turned ? fmax(width, height) : 0;
        reach->box.min[0] = fmin(reach->box.min[0], tile->offset_x - slack);
        reach->box.max[0] = fmax(reach->box.max[0], tile->offset_x + width + slack);
        reach->box.min[1] = fmin(reach->box.min[1], tile->offset_y - height - slack);
        reach->box.max[1] = fmax(reach->box.max[1], tile->offset_y + slack);
        reach->texel = fmin(reach->texel, fmin(width / source.width, height / source.height));
        reach->fill_cells &=
            width == cell[0] && height == cell[1] && tile->offset_x == 0 && tile->offset_y == 0;
    }
    return reach;
}
