// A context, a small target and a map, for the tile tests.
#ifndef TEST_TILEMAP_BOARD_H
#define TEST_TILEMAP_BOARD_H

#include <throng/tilemap.h>

#include "support/gpu.h"

enum {
    SIDE = 64
};

static const throng_color RED = {255, 0, 0, 255}, GREEN = {0, 255, 0, 255}, BLUE = {0, 0, 255, 255},
                          WHITE = {255, 255, 255, 255}, BLACK = {0, 0, 0, 255};

typedef struct board {
    throng_context *context;
    throng_target target;
    throng_tilemap *map;
    throng_tilemap_draw_options options;
    throng_color pixels[SIDE][SIDE];
} board;

// cmocka's setup and teardown; the state is a board with no map.
int board_open(void **state);
int board_close(void **state);
#define board_test(test) cmocka_unit_test_setup_teardown(test, board_open, board_close)

// Replaces the map with one that has an empty layer of cells.
void board_start(board *b, throng_tilemap_desc desc);

throng_texture board_texture(board *b, uint32_t width, uint32_t height, const throng_color *pixels);

// Defines a tile of one colour, as large as a cell.
void board_plain_tile(board *b, uint32_t id, throng_color color);

// Layer 0 gets `even` where x + y is even, and `odd` elsewhere.
void board_fill(board *b, throng_cell_rect rect, uint32_t even, uint32_t odd);

// Draws the map on black, finishes the frame and fills `pixels`.
void board_draw(board *b, throng_camera_2d camera, throng_filter filter);
void board_read(board *b);

#define assert_pixel(b, x, y, color) test_color((b)->pixels[y][x], color, 1, __FILE__, __LINE__)

#endif
