// Objects and their templates.
#include <math.h>
#include <stdlib.h>

#include "assets/tiled/reader.h"

enum {
    POINT_COST = 48 // beyond its bytes
};

static const throng_tiled_object plain_object = {.name = "", .class_name = "", .opacity = 1, .visible = true};

// XML has "x,y x,y ...".
static void parse_points(trg_tiled_reader *reader, const char *text, float *points, size_t count) {
    for (size_t i = 0; i < 2 * count; i++) {
        char *end = NULL;
        const double value = strtod(text, &end);
        if (end == text || !(fabs(value) <= 1e9) || (*end == ',') != (i % 2 == 0)) {
            TRG_TILED_MALFORMED(reader, "point %zu is not x,y", i / 2);
            return;
        }
        points[i] = (float)value;
        text = end + (*end == ',');
    }
    if (text[strspn(text, " ")])
        TRG_TILED_MALFORMED(reader, "point %zu is not x,y", count);
}

static void read_points(trg_tiled_reader *reader, const trg_json *json, const char *key,
                        throng_tiled_object *object) {
    const char *text = trg_tiled_peek(reader, trg_json_get(json, key), "points", NULL);
    const trg_json *list = text ? NULL : trg_tiled_list(reader, json, key);
    size_t count = trg_json_length(list);
    for (const char *at = text; at && *at; at++)
        count += *at == ',';
    trg_tiled_spend(reader, (uint64_t)count * POINT_COST);
    float *points = trg_tiled_allocate(reader, count, 2 * sizeof *points);
    if (!points)
        return;
    if (text)
        parse_points(reader, text, points, count);
    for (size_t i = 0; list && i < count; i++) {
        points[2 * i] = trg_tiled_float(reader, trg_json_at(list, i), "x", 0);
        points[2 * i + 1] = trg_tiled_float(reader, trg_json_at(list, i), "y", 0);
    }
    object->points = points;
    object->point_count = (uint32_t)count;
}

static const throng_tiled_text *read_text(trg_tiled_reader *reader, const trg_json *json) {
    throng_tiled_text *text = trg_tiled_allocate(reader, 1, sizeof *text);
    if (text)
        *text = (throng_tiled_text){
            .text = trg_tiled_string(reader, json, "text", ""),
            .font = trg_tiled_string(reader, json, "fontfamily", "sans-serif"),
            .align_x = trg_tiled_string(reader, json, "halign", "left"),
            .align_y = trg_tiled_string(reader, json, "valign", "top"),
            .size = trg_tiled_float(reader, json, "pixelsize", 16),
            .color = trg_tiled_color(reader, json, "color", (throng_color){0, 0, 0, 255}),
            .wrap = trg_tiled_flag(reader, json, "wrap", false),
            .bold = trg_tiled_flag(reader, json, "bold", false),
            .italic = trg_tiled_flag(reader, json, "italic", false),
            .underline = trg_tiled_flag(reader, json, "underline", false),
            .strikeout = trg_tiled_flag(reader, json, "strikeout", false),
            .kerning = trg_tiled_flag(reader, json, "kerning", true),
        };
    return text;
}

static void read_shape(trg_tiled_reader *reader, const trg_json *json, throng_tiled_object *object) {
    static const char *const keys[] = {
        [THRONG_TILED_ELLIPSE] = "ellipse",   [THRONG_TILED_CAPSULE] = "capsule",
        [THRONG_TILED_POINT] = "point",       [THRONG_TILED_POLYGON] = "polygon",
        [THRONG_TILED_POLYLINE] = "polyline", [THRONG_TILED_TEXT] = "text"};
    for (throng_tiled_shape shape = THRONG_TILED_ELLIPSE; shape <= THRONG_TILED_TEXT; shape++) {
        const trg_json *value = trg_json_get(json, keys[shape]);
        if (!value || (value->type == TRG_JSON_BOOLEAN && !trg_json_is_true(value)))
            continue;
        object->shape = shape;
        object->text = shape == THRONG_TILED_TEXT ? read_text(reader, value) : NULL;
        if (shape == THRONG_TILED_POLYGON || shape == THRONG_TILED_POLYLINE)
            read_points(reader, json, keys[shape], object);
    }
    object->gid = (uint32_t)trg_tiled_whole(reader, json, "gid", object->gid, 0, UINT32_MAX);
    if (object->gid & THRONG_TILE_ID_MASK)
        object->shape = THRONG_TILED_TILE;
}

// `object` holds the values that the file may leave out.
static throng_tiled_object read_object(trg_tiled_reader *reader, const trg_json *json,
                                       throng_tiled_object object) {
    object.id = trg_tiled_count(reader, json, "id", UINT32_MAX);
    object.name = trg_tiled_string(reader, json, "name", object.name);
    object.class_name = trg_tiled_class(reader, json, object.class_name);
    object.position[0] = trg_tiled_float(reader, json, "x", 0);
    object.position[1] = trg_tiled_float(reader, json, "y", 0);
    object.size[0] = trg_tiled_float(reader, json, "width", object.size[0]);
    object.size[1] = trg_tiled_float(reader, json, "height", object.size[1]);
    object.rotation = trg_tiled_float(reader, json, "rotation", object.rotation);
    object.opacity = fminf(fmaxf(trg_tiled_float(reader, json, "opacity", object.opacity), 0), 1);
    object.visible = trg_tiled_flag(reader, json, "visible", object.visible);
    read_shape(reader, json, &object);
    object.properties = trg_tiled_read_properties(reader, json, object.properties);
    return object;
}

// A template numbers its tiles by itself.
static uint32_t to_map_gid(trg_tiled_reader *reader, const trg_json *tileset, uint32_t gid) {
    const char *path = trg_tiled_path(reader, tileset, "source");
    const uint32_t id =
        (gid & THRONG_TILE_ID_MASK) - trg_tiled_count(reader, tileset, "firstgid", UINT32_MAX);
    if (!*path || id >= TRG_TILED_MAX_TILES)
        TRG_TILED_MALFORMED(reader, "gid %u is in no tileset", gid & THRONG_TILE_ID_MASK);
    return (gid & ~THRONG_TILE_ID_MASK) | (trg_tiled_require_tileset(reader, path) + id);
}

static throng_tiled_object read_template(trg_tiled_reader *reader, const char *path) {
    const char *outer = reader->path;
    reader->path = path;
    const trg_json *root = trg_tiled_open(reader, "template");
    const trg_json *json = trg_json_get(root, "object");
    if (!trg_json_is(json, TRG_JSON_OBJECT))
        TRG_TILED_MALFORMED(reader, "the template has no object");
    else if (trg_json_get(json, "template"))
        TRG_TILED_MALFORMED(reader, "a template cannot itself use a template");
    throng_tiled_object object = read_object(reader, json, plain_object);
    if (object.shape == THRONG_TILED_TILE && reader->in_tileset)
        TRG_TILED_MALFORMED(reader, "a collision shape cannot be a tile");
    else if (object.shape == THRONG_TILED_TILE)
        object.gid = to_map_gid(reader, trg_json_get(root, "tileset"), object.gid);
    reader->path = outer;
    if (!trg_tiled_ok(reader))
        trg_error_prefix(&reader->error, "%s", path);
    return object;
}

static throng_tiled_object find_template(trg_tiled_reader *reader, const trg_json *json) {
    const char *path = trg_tiled_path(reader, json, "template");
    if (!*path)
        return plain_object;
    const json_t *known = json_object_get(reader->template_indices, path);
    if (known)
        return reader->templates[json_integer_value(known)];
    const throng_tiled_object object = read_template(reader, path);
    const size_t index = json_object_size(reader->template_indices);
    if (trg_tiled_got_memory(reader, TRG_RESERVE(reader->memory->heap, reader->templates, index + 1) &&
                                         json_object_set_new_nocheck(reader->template_indices, path,
                                                                     json_integer((json_int_t)index)) == 0))
        reader->templates[index] = object;
    return object;
}

const throng_tiled_object *trg_tiled_read_objects(trg_tiled_reader *reader, const trg_json *owner,
                                                  uint32_t *count) {
    const trg_json *list = trg_tiled_list(reader, owner, "objects");
    *count = (uint32_t)trg_json_length(list);
    throng_tiled_object *objects = trg_tiled_allocate(reader, *count, sizeof *objects);
    for (uint32_t i = 0; objects && i < *count && trg_tiled_ok(reader); i++) {
        const trg_json *json = trg_json_at(list, i);
        const uint32_t id = trg_tiled_count(reader, json, "id", UINT32_MAX);
        objects[i] = read_object(reader, json, find_template(reader, json));
        if (!trg_tiled_ok(reader))
            trg_error_prefix(&reader->error, "object %u", id);
    }
    return objects;
}
