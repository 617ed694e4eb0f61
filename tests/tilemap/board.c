#include "board.h"

int board_open(void **state) {
    board *b = *state = calloc(1, sizeof *b);
    require(b);
    b->context = test_context();
    b->target = test_target(b->context, SIDE, SIDE);
    return 0;
}

int board_close(void **state) {
    board *b = *state;
    test_context_destroy(b->context);
    free(b);
    return 0;
}

void board_start(board *b, throng_tilemap_desc desc) {
    throng_tilemap *made = throng_tilemap_create(b->context, &desc);
    throng_tilemap_destroy(b->map);
    b->map = made;
    assert_ok(throng_tilemap_add_layer(b->map, NULL, NULL));
}

throng_texture board_texture(board *b, uint32_t width, uint32_t height, const throng_color *pixels) {
    const throng_texture texture =
        throng_texture_create(b->context, &(throng_texture_desc){width, height, pixels, .no_mipmaps = true});
    require(texture.id);
    return texture;
}

void board_plain_tile(board *b, uint32_t id, throng_color color) {
    const throng_tilemap_desc desc = throng_tilemap_describe(b->map);
    const throng_tile tile = {board_texture(b, 1, 1, &color),
                              .size = {(float)desc.cell_width, (float)desc.cell_height}};
    assert_ok(throng_tilemap_set_tile(b->map, id, &tile));
    assert_ok(throng_texture_destroy(b->context, tile.texture));
}

void board_fill(board *b, throng_cell_rect rect, uint32_t even, uint32_t odd) {
    uint32_t *cells = malloc(sizeof *cells * rect.width * rect.height);
    require(cells);
    for (uint32_t i = 0; i < rect.width * rect.height; i++)
        cells[i] = (i % rect.width + i / rect.width + (uint32_t)(rect.x + rect.y)) % 2 ? odd : even;
    assert_ok(throng_tilemap_set_cells(b->map, 0, rect, cells));
    free(cells);
}

void board_read(board *b) {
    throng_color *pixels = test_read(b->context, b->target);
    memcpy(b->pixels, pixels, sizeof b->pixels);
    free(pixels);
}

void board_draw(board *b, throng_camera_2d camera, throng_filter filter) {
    assert_ok(throng_target_use(b->context, b->target, NULL));
    assert_ok(throng_clear(b->context, BLACK));
    throng_canvas canvas = throng_canvas_get(b->context);
    canvas.camera = camera;
    canvas.filter = filter;
    assert_ok(throng_canvas_set(b->context, &canvas));
    assert_ok(throng_tilemap_draw(b->map, &b->options));
    board_read(b);
}
