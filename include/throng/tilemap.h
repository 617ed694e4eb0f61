// Tile maps: layers of cells, images, placed tiles and light, drawn on the canvas. A frame costs what is on
// screen and what changed, whatever the map's size. The geometry is that of the Tiled editor.
#ifndef THRONG_TILEMAP_H
#define THRONG_TILEMAP_H

#include <throng/canvas.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct throng_tilemap throng_tilemap;

// A cell is a tile's id, or 0 for none, with any of these flags. The diagonal flip comes first and swaps x
// and y. In hexagonal maps that bit turns the tile by 60 degrees instead, and turns, which are clockwise,
// come last.
#define THRONG_TILE_FLIP_X 0x80000000U
#define THRONG_TILE_FLIP_Y 0x40000000U
#define THRONG_TILE_FLIP_DIAGONAL 0x20000000U
#define THRONG_TILE_TURN_60 0x20000000U
#define THRONG_TILE_TURN_120 0x10000000U // ignored unless the map is hexagonal
#define THRONG_TILE_ID_MASK 0x0FFFFFFFU

#define THRONG_TILE_MAX_ID 1048575U
#define THRONG_TILEMAP_REACH 1000000 // cells lie from -REACH to REACH - 1 on each axis

typedef enum throng_grid {
    THRONG_GRID_ORTHOGONAL = 0,
    THRONG_GRID_ISOMETRIC, // x runs down and right, y down and left
    THRONG_GRID_STAGGERED, // diamonds in shifted rows or columns
    THRONG_GRID_HEXAGONAL,
} throng_grid;

typedef struct throng_tilemap_desc {
    throng_grid grid;
    uint32_t width, height;           // in cells; both 0 for an infinite map, which stores only what is set
    uint32_t cell_width, cell_height; // world units, 1 to 16,384; at least 2 when staggered or hexagonal
    // Moves the cells alone. At 0, 0 the box of cell 0, 0 has its top left corner there, before any stagger;
    // an isometric map has that cell's top corner at height * cell_width / 2, 0.
    float origin[2];
    bool stagger_columns; // staggered and hexagonal: columns are shifted down, rather than rows right
    bool stagger_even;    // the even ones are shifted, rather than the odd
    uint32_t hex_side;    // hexagonal: the length of the sides that lie along the staggered axis
    bool right_to_left, bottom_to_top; // orthogonal: the order in which overlapping tiles are drawn
} throng_tilemap_desc;

// NULL on failure. Destroying the context destroys its maps.
throng_tilemap *throng_tilemap_create(throng_context *context, const throng_tilemap_desc *desc);
void throng_tilemap_destroy(throng_tilemap *map); // NULL is allowed

throng_tilemap_desc throng_tilemap_describe(const throng_tilemap *map);

// Tiles

// A tile stands on the bottom left corner of its cell's box, and may be larger than the cell.
typedef struct throng_tile {
    throng_texture texture; // the map keeps it alive, and follows throng_texture_update; none is plain white
    throng_rect source;     // all zeros for the whole texture
    float size[2];          // as drawn, in world units; 0 for the source's size
    float offset[2];        // world units
} throng_tile;

// Defines a tile, with an id from 1 to THRONG_TILE_MAX_ID, or changes it wherever it is used. Changing one
// every frame is cheap. Ids may have gaps; the map takes memory for every id up to the highest.
throng_result throng_tilemap_set_tile(throng_tilemap *map, uint32_t id, const throng_tile *tile);

typedef struct throng_tileset {
    throng_texture texture;
    uint32_t tile_width, tile_height; // pixels; 0 for the cell's size
    uint32_t margin, spacing;         // pixels before the first tile, and between tiles
    uint32_t count;                   // 0 for all that fit
    float size[2], offset[2];         // as in throng_tile
} throng_tileset;

// Defines the tiles of a sheet, row by row, from `first_id` on.
throng_result throng_tilemap_set_tileset(throng_tilemap *map, uint32_t first_id,
                                         const throng_tileset *tileset);

typedef struct throng_tile_frame {
    uint32_t id; // a defined tile, whose own picture is shown at the size and offset of the animated one
    uint32_t milliseconds;
} throng_tile_frame;

// Makes a defined tile loop through `frames`, which are copied. A count of 0 ends that.
throng_result throng_tilemap_animate(throng_tilemap *map, uint32_t id, const throng_tile_frame *frames,
                                     uint32_t count);

// Layers

typedef enum throng_layer_kind {
    THRONG_LAYER_CELLS = 0,
    THRONG_LAYER_IMAGE,
    THRONG_LAYER_OBJECTS, // tiles placed freely
    THRONG_LAYER_LIGHT,   // a colour for each cell, blended smoothly, that multiplies all drawn before it
} throng_layer_kind;

// Zeroed, a layer is drawn as it is.
typedef struct throng_layer_look {
    bool hidden;
    float transparency; // 0 to 1: 1 minus the opacity
    throng_color tint;  // multiplies; all zeros for none
    float offset[2];    // world units
    // 1 minus the parallax factor: 0 moves with the world and 1 with the camera. The layer is shifted by this
    // times the way from `parallax_origin` to the point of the world at the viewport's centre.
    float parallax_lag[2];
    float parallax_origin[2];
} throng_layer_look;

typedef struct throng_layer_desc {
    throng_layer_kind kind;
    throng_layer_look look;
    throng_texture image;    // an image layer's, with its top left corner at the layer's offset; kept alive
    bool repeat_x, repeat_y; // an image layer's
    throng_color ambient;    // a light layer's colour wherever none was set; alpha is ignored
} throng_layer_desc;

// Adds a layer above the others. They are numbered from 0; `index` is optional. NULL adds empty cells.
throng_result throng_tilemap_add_layer(throng_tilemap *map, const throng_layer_desc *desc, uint32_t *index);
uint32_t throng_tilemap_layer_count(const throng_tilemap *map);

throng_result throng_tilemap_set_look(throng_tilemap *map, uint32_t layer, const throng_layer_look *look);
throng_layer_look throng_tilemap_get_look(const throng_tilemap *map,
                                          uint32_t layer); // zeros for no such layer

typedef struct throng_cell_rect {
    int32_t x, y;
    uint32_t width, height;
} throng_cell_rect;

// Edits are gathered, and uploaded when the layer is next drawn. A cell outside the map, or a tile that is
// not defined, is an error. Arrays hold width * height elements, row by row.
throng_result throng_tilemap_set(throng_tilemap *map, uint32_t layer, int32_t x, int32_t y, uint32_t cell);
throng_result throng_tilemap_set_cells(throng_tilemap *map, uint32_t layer, throng_cell_rect rect,
                                       const uint32_t *cells);
throng_result throng_tilemap_set_light(throng_tilemap *map, uint32_t layer, throng_cell_rect rect,
                                       const throng_color *colors); // alpha is ignored

// 0 outside the map, and in a layer that has no tiles in cells.
uint32_t throng_tilemap_get(const throng_tilemap *map, uint32_t layer, int32_t x, int32_t y);

typedef struct throng_tile_object {
    uint32_t cell;     // a tile's id and flags
    float position[2]; // in the world, of the pivot
    float size[2];     // world units; 0 for the tile's. The tile's offset is scaled with it.
    float pivot[2];    // 0, 0 is the top left corner and 1, 1 the bottom right
    float rotation;    // radians, clockwise about the pivot
    throng_color tint; // multiplies; all zeros for none
} throng_tile_object;

// Replaces the objects of a layer. They are copied, and drawn in this order.
throng_result throng_tilemap_set_objects(throng_tilemap *map, uint32_t layer,
                                         const throng_tile_object *objects, uint32_t count);

// Drawing

typedef struct throng_tilemap_draw_options {
    double time;          // seconds, for animated tiles
    uint32_t first_layer; // with `layer_count`, lets sprites go between layers or under the light
    uint32_t layer_count; // 0 for all the rest
    bool no_parallax;
} throng_tilemap_draw_options;

// Draws the layers in order, one draw call each, with the canvas's 2D camera, filter, clip, blend and
// shading. `options` may be NULL.
throng_result throng_tilemap_draw(throng_tilemap *map, const throng_tilemap_draw_options *options);

// Places. These leave out a layer's offset and parallax.

// The centre of a cell.
void throng_tilemap_cell_to_world(const throng_tilemap *map, const int32_t cell[2], float world[2]);

// The cell whose rectangle, diamond or hexagon holds a point. Returns whether that is inside the map.
bool throng_tilemap_world_to_cell(const throng_tilemap *map, const float world[2], int32_t cell[2]);

// The cell of `layer` that is drawn at a pixel of the current viewport, by the canvas's camera, with the
// layer's offset and parallax. Returns whether that is inside the map; false too when no target is in use.
bool throng_tilemap_screen_to_cell(const throng_tilemap *map, uint32_t layer, const float screen[2],
                                   int32_t cell[2]);

#ifdef __cplusplus
}
#endif
#endif
