// The map and its layers.
#include <math.h>

#include "assets/plain_locale.h"
#include "assets/tiled/reader.h"

typedef struct owned_map {
    throng_tiled map;
    trg_heap heap;
    trg_blocks memory;
    void *self; // the caller holds only a const pointer
} owned_map;

static const throng_color white = {255, 255, 255, 255};

static uint8_t multiply(uint8_t a, uint8_t b) {
    return (uint8_t)((a * b + 127) / 255);
}

static void read_look(trg_tiled_reader *reader, const trg_json *json, const throng_tiled_layer *group,
                      throng_tiled_layer *layer) {
    const throng_color tint = trg_tiled_color(reader, json, "tintcolor", white);
    layer->tint = (throng_color){multiply(tint.r, group->tint.r), multiply(tint.g, group->tint.g),
                                 multiply(tint.b, group->tint.b), multiply(tint.a, group->tint.a)};
    layer->visible = trg_tiled_flag(reader, json, "visible", true) && group->visible;
    layer->opacity = fminf(fmaxf(trg_tiled_float(reader, json, "opacity", 1), 0), 1) * group->opacity;
    for (int axis = 0; axis < 2; axis++) {
        // Before Tiled 0.15, x and y placed an image layer.
        const float old =
            layer->kind == THRONG_TILED_IMAGE_LAYER ? trg_tiled_float(reader, json, axis ? "y" : "x", 0) : 0;
        layer->offset[axis] =
            trg_tiled_float(reader, json, axis ? "offsety" : "offsetx", old) + group->offset[axis];
        layer->parallax[axis] =
            trg_tiled_float(reader, json, axis ? "parallaxy" : "parallaxx", 1) * group->parallax[axis];
        if (!isfinite(layer->parallax[axis]))
            TRG_TILED_MALFORMED(reader, "with its groups', its parallax is not finite");
    }
}

static throng_tiled_layer read_layer(trg_tiled_reader *reader, const trg_json *json, int32_t group,
                                     trg_tiled_cells *cells) {
    static const char *const kinds[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};
    const throng_tiled_layer top = {.visible = true, .opacity = 1, .tint = white, .parallax = {1, 1}};
    throng_tiled_layer layer = {
        .name = trg_tiled_string(reader, json, "name", ""), .group = group, .image.path = ""};
    layer.kind = (throng_tiled_layer_kind)trg_tiled_choice(reader, json, "type", kinds);
    layer.id = trg_tiled_count(reader, json, "id", UINT32_MAX);
    layer.class_name = trg_tiled_string(reader, json, "class", "");
    read_look(reader, json, group < 0 ? &top : &reader->layers[group], &layer);
    layer.properties = trg_tiled_read_properties(reader, json, (throng_tiled_properties){0});
    if (layer.kind == THRONG_TILED_TILE_LAYER) {
        *cells = trg_tiled_read_chunks(reader, json, &layer);
    } else if (layer.kind == THRONG_TILED_OBJECT_LAYER) {
        layer.top_down =
            !trg_tiled_choice(reader, json, "draworder", (const char *const[]){"topdown", "index", NULL});
        layer.objects = trg_tiled_read_objects(reader, json, &layer.object_count);
    } else if (layer.kind == THRONG_TILED_IMAGE_LAYER) {
        layer.image = trg_tiled_read_image(reader, json);
        layer.repeat[0] = trg_tiled_flag(reader, json, "repeatx", false);
        layer.repeat[1] = trg_tiled_flag(reader, json, "repeaty", false);
    }
    if (!trg_tiled_ok(reader))
        trg_error_prefix(&reader->error, "layer \"%s\"", layer.name);
    return layer;
}

static void read_layers(trg_tiled_reader *reader, const trg_json *owner, int32_t group, uint32_t depth) {
    if (depth > TRG_TILED_MAX_DEPTH)
        TRG_TILED_FAIL(reader, THRONG_ERROR_LIMIT, "groups are nested past the limit of %d",
                       TRG_TILED_MAX_DEPTH);
    const trg_json *list = trg_tiled_list(reader, owner, "layers");
    for (size_t i = 0; i < trg_json_length(list) && trg_tiled_ok(reader); i++) {
        const trg_json *json = trg_json_at(list, i);
        const uint32_t index = reader->map->layer_count;
        if (index == TRG_TILED_MAX_LAYERS)
            TRG_TILED_FAIL(reader, THRONG_ERROR_LIMIT, "there are more layers than the limit of %d",
                           TRG_TILED_MAX_LAYERS);
        else if (trg_tiled_spend(reader, 2 * sizeof *reader->layers) &&
                 trg_tiled_got_memory(reader,
                                      TRG_RESERVE(reader->memory->heap, reader->layers, index + 1) &&
                                          TRG_RESERVE(reader->memory->heap, reader->cells, index + 1))) {
            reader->layers[reader->map->layer_count++] =
                read_layer(reader, json, group, &reader->cells[index]);
            if (reader->layers[index].kind == THRONG_TILED_GROUP)
                read_layers(reader, json, (int32_t)index, depth + 1);
        }
    }
}

// Last of all, when every limit has been checked.
static void decode_cells(trg_tiled_reader *reader) {
    reader->budget.limit = UINT64_MAX;
    for (uint32_t i = 0; i < reader->map->layer_count && trg_tiled_ok(reader); i++) {
        const throng_tiled_layer *layer = &reader->layers[i];
        if (layer->chunk_count > 0)
            trg_tiled_decode_chunks(reader, reader->cells[i], layer->chunk_count);
        if (!trg_tiled_ok(reader))
            trg_error_prefix(&reader->error, "layer \"%s\"", layer->name);
    }
}

static void read_grid(trg_tiled_reader *reader, const trg_json *json, throng_tiled *map) {
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal", NULL};
    static const char *const orders[] = {"right-down", "left-down", "right-up", "left-up", NULL};
    if (!trg_json_get(json, "orientation"))
        TRG_TILED_MALFORMED(reader, "it has no orientation, so it is not a Tiled map");
    map->grid = (throng_grid)trg_tiled_choice(reader, json, "orientation", orientations);
    const uint32_t order = trg_tiled_choice(reader, json, "renderorder", orders);
    map->right_to_left = order & 1;
    map->bottom_to_top = order & 2;
    map->infinite = trg_tiled_flag(reader, json, "infinite", false);
    map->width = (uint32_t)trg_tiled_whole(reader, json, "width", 0, !map->infinite, TRG_TILED_MAX_CELL);
    map->height = (uint32_t)trg_tiled_whole(reader, json, "height", 0, !map->infinite, TRG_TILED_MAX_CELL);
    map->tile_width = (uint32_t)trg_tiled_whole(reader, json, "tilewidth", 0, 1, TRG_TILED_MAX_TILE_SIDE);
    map->tile_height = (uint32_t)trg_tiled_whole(reader, json, "tileheight", 0, 1, TRG_TILED_MAX_TILE_SIDE);
    map->hex_side = trg_tiled_count(reader, json, "hexsidelength", TRG_TILED_MAX_TILE_SIDE);
    map->stagger_columns =
        trg_tiled_choice(reader, json, "staggeraxis", (const char *const[]){"y", "x", NULL});
    map->stagger_even =
        trg_tiled_choice(reader, json, "staggerindex", (const char *const[]){"odd", "even", NULL});
}

static const void *keep(trg_tiled_reader *reader, const void *items, size_t count, size_t size) {
    void *copy = trg_tiled_allocate(reader, count, size);
    return copy && items ? memcpy(copy, items, count * size) : copy;
}

static void read_map(trg_tiled_reader *reader, trg_tiled_checker checker) {
    throng_tiled *map = reader->map;
    reader->template_indices = json_object();
    const trg_json *json = trg_tiled_open(reader, "map");
    read_grid(reader, json, map);
    map->path = trg_tiled_copy(reader, reader->path);
    map->class_name = trg_tiled_string(reader, json, "class", "");
    map->background = trg_tiled_color(reader, json, "backgroundcolor", (throng_color){0});
    map->parallax_origin[0] = trg_tiled_float(reader, json, "parallaxoriginx", 0);
    map->parallax_origin[1] = trg_tiled_float(reader, json, "parallaxoriginy", 0);
    map->properties = trg_tiled_read_properties(reader, json, (throng_tiled_properties){0});
    trg_tiled_read_tilesets(reader, json);
    read_layers(reader, json, -1, 0);
    json_decref(reader->template_indices);
    map->tilesets = keep(reader, reader->tilesets, map->tileset_count, sizeof *map->tilesets);
    map->layers = keep(reader, reader->layers, map->layer_count, sizeof *map->layers);
    if (checker.check && trg_tiled_ok(reader))
        checker.check(checker.context, map, &reader->error);
    decode_cells(reader);
    trg_blocks_free(&reader->scratch);
    trg_free(reader->memory->heap, reader->cells);
    trg_free(reader->memory->heap, reader->tilesets);
    trg_free(reader->memory->heap, reader->layers);
    trg_free(reader->memory->heap, reader->templates);
    if (trg_tiled_ok(reader))
        trg_tiled_measure_frame(map);
}

const throng_tiled *trg_tiled_read(const throng_files *files, const char *path,
                                   const throng_allocator *allocator, trg_tiled_checker checker,
                                   throng_error *error) {
    trg_heap heap = {.allocator = allocator ? *allocator : (throng_allocator){0}};
    if (!path || !heap.allocator.allocate != !heap.allocator.release) {
        trg_error_set(error, THRONG_ERROR_ARGUMENT,
                      "throng_tiled_read needs a path, and both allocator functions or neither");
        return NULL;
    }
    owned_map *owned = trg_allocate_zeroed(&heap, 1, sizeof *owned);
    trg_plain_locale locale;
    if (!owned || !trg_plain_locale_begin(&locale)) {
        trg_free(&heap, owned);
        trg_error_set(error, THRONG_ERROR_OUT_OF_MEMORY, "%s: no memory to read the map", path);
        return NULL;
    }
    owned->self = owned;
    owned->heap = heap;
    owned->map.files = files ? *files : (throng_files){0};
    owned->memory.heap = &owned->heap;
    trg_tiled_reader reader = {.memory = &owned->memory,
                               .scratch.heap = &owned->heap,
                               .budget = trg_budget_of(files),
                               .map = &owned->map,
                               .path = path};
    read_map(&reader, checker);
    trg_plain_locale_end(&locale);
    if (trg_tiled_ok(&reader))
        return &owned->map;
    throng_tiled_free(&owned->map);
    trg_error_set(error, reader.error.code, "%s: %s", path, reader.error.message);
    return NULL;
}

const throng_tiled *throng_tiled_read_from(const throng_files *files, const char *path,
                                           const throng_allocator *allocator, throng_error *error) {
    return trg_tiled_read(files, path, allocator, (trg_tiled_checker){0}, error);
}

const throng_tiled *throng_tiled_read(const char *path, const throng_allocator *allocator,
                                      throng_error *error) {
    return throng_tiled_read_from(NULL, path, allocator, error);
}

void throng_tiled_free(const throng_tiled *map) {
    if (!map)
        return;
    const owned_map *owned = (const owned_map *)map;
    trg_heap heap = owned->heap;
    trg_blocks memory = {&heap, owned->memory.blocks, owned->memory.count};
    void *self = owned->self;
    trg_blocks_free(&memory);
    trg_free(&heap, self);
}
