// A small target, a sheet of distinct pixels, and a plain reference for what sprites should look like.
#ifndef TEST_SPRITES_BOARD_H
#define TEST_SPRITES_BOARD_H

#include <throng/sprites.h>

#include "support/gpu.h"

enum {
    SHEET_WIDTH = 16,
    SHEET_HEIGHT = 8,
};

typedef struct board {
    throng_context *context;
    throng_target target;
    throng_texture sheet;
    uint32_t width, height;
    throng_color *pixels; // as last read
} board;

// Cleared to opaque black, with nearest filtering.
board board_open(uint32_t width, uint32_t height);
void board_close(board *b);

// Finishes the frame, and clears the target for the next.
void board_read(board *b);

static inline throng_color board_at(const board *b, uint32_t x, uint32_t y) {
    return b->pixels[y * b->width + x];
}

throng_color sheet_pixel(uint32_t x, uint32_t y);

// With every value in play, somewhere within `reach` of the board.
throng_sprite random_sprite(uint64_t *seed, const board *b, float reach);

// All of an array's fields, read in place. `flags` and `layers` are left out.
throng_sprites arrays_of(const throng_sprite *sprites, size_t count);

// Reads the board, and compares it with these sprites of the sheet, blended in order under `camera`.
void board_expect(board *b, const throng_camera_2d *camera, const throng_sprite *sprites, size_t count);

#endif
