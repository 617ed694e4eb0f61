// Maps made with the Tiled editor. In the throng-assets library.
#ifndef THRONG_TILED_H
#define THRONG_TILED_H

#include <throng/files.h>
#include <throng/tilemap.h>

#ifdef __cplusplus
extern "C" {
#endif

// Everything below belongs to its throng_tiled. Strings are UTF-8 and never NULL: one that the file leaves
// out is empty. Paths are joined to the folder of the file that names them. Lengths are pixels.

// A gid is a tileset's first_gid plus a tile's id, with the flags of a tile map's cell. 0 is no tile.

typedef enum throng_tiled_type {
    THRONG_TILED_STRING,
    THRONG_TILED_INT,
    THRONG_TILED_FLOAT,
    THRONG_TILED_BOOL,
    THRONG_TILED_COLOR,
    THRONG_TILED_FILE,
    THRONG_TILED_OBJECT,
    THRONG_TILED_CLASS,
    THRONG_TILED_LIST,
} throng_tiled_type;

typedef struct throng_tiled_properties {
    const struct throng_tiled_property *items;
    uint32_t count;
} throng_tiled_properties;

typedef struct throng_tiled_property {
    const char *name;
    throng_tiled_type type;
    const char *custom_type;         // the name of its class or enum
    const char *text;                // a string, or a file's path
    double number;                   // an int, a float, a bool as 0 or 1, or an object's id
    throng_color color;              // all zeros when unset
    throng_tiled_properties members; // of a class or a list
} throng_tiled_property;

typedef enum throng_tiled_shape {
    THRONG_TILED_RECTANGLE,
    THRONG_TILED_ELLIPSE,
    THRONG_TILED_CAPSULE,
    THRONG_TILED_POINT,
    THRONG_TILED_POLYGON,
    THRONG_TILED_POLYLINE,
    THRONG_TILED_TEXT,
    THRONG_TILED_TILE,
} throng_tiled_shape;

typedef struct throng_tiled_text {
    const char *text, *font;
    const char *align_x, *align_y; // Tiled's words, such as "left" and "top"
    float size;
    throng_color color;
    bool wrap, bold, italic, underline, strikeout, kerning;
} throng_tiled_text;

// With its template applied.
typedef struct throng_tiled_object {
    uint32_t id;
    const char *name, *class_name;
    throng_tiled_shape shape;
    float position[2]; // as in the file; see throng_tiled_to_world
    float size[2];
    float rotation; // degrees clockwise about the position
    float opacity;
    bool visible;
    uint32_t gid;
    const float *points; // x and y of each, from the position
    uint32_t point_count;
    const throng_tiled_text *text; // NULL for other shapes
    throng_tiled_properties properties;
} throng_tiled_object;

typedef struct throng_tiled_image {
    const char *path;
    uint32_t width, height;   // as the map gives them, or 0
    throng_color transparent; // this colour is left out, if its alpha is not 0
} throng_tiled_image;

typedef struct throng_tiled_frame {
    uint32_t tile, milliseconds; // a tile's id in the same tileset
} throng_tiled_frame;

typedef struct throng_tiled_tile {
    uint32_t id;
    const char *class_name;
    throng_tiled_image image; // in a collection of images
    throng_rect source;       // the part of that image; a size of 0 is the whole
    const throng_tiled_frame *frames;
    uint32_t frame_count;
    const throng_tiled_object *objects; // collision shapes
    uint32_t object_count;
    throng_tiled_properties properties;
} throng_tiled_tile;

typedef struct throng_tiled_tileset {
    const char *name, *class_name;
    const char *path; // empty when it is part of the map's file
    uint32_t first_gid;
    uint32_t tile_width, tile_height, margin, spacing;
    float offset[2];
    bool fit_grid, keep_aspect; // tiles are scaled to the map's cells; scaling keeps their proportions
    float object_pivot[2]; // where a tile object's position lies in it: 0, 0 is top left, 1, 1 bottom right
    throng_tiled_image image;       // its path is empty for a collection of images
    const throng_tiled_tile *tiles; // those that the file describes, by rising id
    uint32_t tile_count;
    throng_tiled_properties properties;
} throng_tiled_tileset;

// A rectangle of cells. A finite map's layer has one.
typedef struct throng_tiled_chunk {
    int32_t x, y;
    uint32_t width, height;
    const uint32_t *gids; // row by row
} throng_tiled_chunk;

typedef enum throng_tiled_layer_kind {
    THRONG_TILED_TILE_LAYER,
    THRONG_TILED_OBJECT_LAYER,
    THRONG_TILED_IMAGE_LAYER,
    THRONG_TILED_GROUP,
} throng_tiled_layer_kind;

typedef struct throng_tiled_layer {
    throng_tiled_layer_kind kind;
    uint32_t id;
    const char *name, *class_name;
    int32_t group; // the index of the layer that holds it, or -1

    // These five include the effect of the groups around it.
    bool visible;
    float opacity;
    throng_color tint;
    float offset[2], parallax[2];

    const throng_tiled_chunk *chunks;
    uint32_t chunk_count;
    const throng_tiled_object *objects; // in the file's order
    uint32_t object_count;
    bool top_down; // objects are drawn by rising y
    throng_tiled_image image;
    bool repeat[2];
    throng_tiled_properties properties;
} throng_tiled_layer;

typedef struct throng_tiled {
    const char *path, *class_name;
    throng_grid grid;
    bool right_to_left, bottom_to_top; // the render order
    bool infinite;
    uint32_t width, height; // cells
    uint32_t tile_width, tile_height, hex_side;
    bool stagger_columns, stagger_even;
    float parallax_origin[2];
    throng_color background; // all zeros when unset
    // The picture that Tiled makes of the map: its top left corner in the world, and its size.
    double frame_origin[2], frame_size[2];
    const throng_tiled_tileset *tilesets; // by rising first_gid
    uint32_t tileset_count;
    const throng_tiled_layer *layers; // from the bottom up, each group before its members
    uint32_t layer_count;
    throng_tiled_properties properties;
    throng_files files; // that it was read through
} throng_tiled;

// Reads a map in XML or JSON, with its tilesets and templates. It needs no GPU and opens no image.
// `allocator` may be NULL. Returns NULL on failure.
const throng_tiled *throng_tiled_read(const char *path, const throng_allocator *allocator,
                                      throng_error *error);

// The same through `files`, which may be NULL. The map keeps a copy, through which throng_tiled_build reads
// the images, so its `user` must last until then.
const throng_tiled *throng_tiled_read_from(const throng_files *files, const char *path,
                                           const throng_allocator *allocator, throng_error *error);

// NULL is allowed.
void throng_tiled_free(const throng_tiled *map);

// Each returns NULL when there is none. Flips in a gid are ignored.
const throng_tiled_property *throng_tiled_find_property(throng_tiled_properties properties, const char *name);
const throng_tiled_layer *throng_tiled_find_layer(const throng_tiled *map, const char *name);
const throng_tiled_tileset *throng_tiled_find_tileset(const throng_tiled *map, uint32_t gid);
const throng_tiled_tile *throng_tiled_find_tile(const throng_tiled *map, uint32_t gid);

// An object's position in the world, before its layer's offset. They differ on isometric maps. `in` and `out`
// may be the same.
void throng_tiled_to_world(const throng_tiled *map, const float in[2], float out[2]);

// Loads the images, and builds a tile map whose tile ids are the gids and whose layers have the same indices;
// a group becomes an empty layer. It keeps nothing of `map`. Returns NULL on failure.
throng_tilemap *throng_tiled_build(throng_context *context, const throng_tiled *map);

// Reads and builds, for a program that needs none of the data.
throng_tilemap *throng_tilemap_load(throng_context *context, const char *path);

#ifdef __cplusplus
}
#endif
#endif
