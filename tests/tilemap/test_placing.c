// Where tiles land, against a plain painter that follows the rules of Tiled's file format.
#include "board.h"

enum {
    CELLS = 5,
    MAX_TILE = 20,
    INSET = 12 // of the world's origin on the target
};

typedef struct picture {
    int width, height, offset[2];
    throng_color pixels[MAX_TILE * MAX_TILE];
} picture;

typedef struct placed {
    int x, bottom;
    uint32_t cell;
    int order;
} placed;

static placed place(const throng_tilemap_desc *desc, int x, int y) {
    const int width = (int)desc->cell_width, height = (int)desc->cell_height, side = (int)desc->hex_side;
    placed at = {x * width, y * height};
    if (desc->grid == THRONG_GRID_ISOMETRIC)
        at = (placed){(x - y - 1 + (int)desc->height) * width / 2, (x + y) * height / 2};
    else if (desc->grid != THRONG_GRID_ORTHOGONAL && desc->stagger_columns)
        at = (placed){x * (width + side) / 2, y * height + ((x % 2 != 0) != desc->stagger_even) * height / 2};
    else if (desc->grid != THRONG_GRID_ORTHOGONAL)
        at = (placed){x * width + ((y % 2 != 0) != desc->stagger_even) * width / 2, y * (height + side) / 2};
    at.order = (desc->bottom_to_top ? -1000 : 1000) * at.bottom + (desc->right_to_left ? -at.x : at.x);
    at.bottom += height;
    return at;
}

static int by_order(const void *a, const void *b) {
    return ((const placed *)a)->order - ((const placed *)b)->order;
}

static void paint(throng_color expected[SIDE][SIDE], const picture *tile, placed at) {
    const bool diagonal = at.cell & THRONG_TILE_FLIP_DIAGONAL;
    const int width = diagonal ? tile->height : tile->width, height = diagonal ? tile->width : tile->height;
    for (int i = 0; i < tile->width * tile->height; i++) {
        int x = diagonal ? i / tile->width : i % tile->width,
            y = diagonal ? i % tile->width : i / tile->width;
        x = (at.cell & THRONG_TILE_FLIP_X ? width - 1 - x : x) + at.x + tile->offset[0] + INSET;
        y = (at.cell & THRONG_TILE_FLIP_Y ? height - 1 - y : y) + at.bottom - height + tile->offset[1] +
            INSET;
        if (tile->pixels[i].a && x >= 0 && y >= 0 && x < SIDE && y < SIDE)
            expected[y][x] = tile->pixels[i];
    }
}

// Noise has no symmetry, so any wrong flip shows. Tile 1 is as large as a cell.
static void define_noise(board *b, picture *tile, uint32_t id, uint64_t *random) {
    const throng_tilemap_desc desc = throng_tilemap_describe(b->map);
    *tile = (picture){(int)desc.cell_width, (int)desc.cell_height};
    if (id > 1)
        *tile = (picture){3 + (int)(test_random(random) % 17),
                          3 + (int)(test_random(random) % 17),
                          {(int)(test_random(random) % 13) - 6, (int)(test_random(random) % 13) - 6}};
    for (int i = 0; i < tile->width * tile->height; i++) {
        const uint32_t bits = test_random(random);
        tile->pixels[i] =
            (throng_color){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), bits >> 30 ? 255 : 0};
    }
    const throng_tile made = {board_texture(b, (uint32_t)tile->width, (uint32_t)tile->height, tile->pixels),
                              .offset = {(float)tile->offset[0], (float)tile->offset[1]}};
    assert_ok(throng_tilemap_set_tile(b->map, id, &made));
}

static void compare(board *b, throng_tilemap_desc desc, uint32_t tile_count, uint64_t random) {
    board_start(b, desc);
    picture tiles[3];
    for (uint32_t i = 0; i < tile_count; i++)
        define_noise(b, &tiles[i], i + 1, &random);
    placed cells[CELLS * CELLS];
    const int first = desc.width ? 0 : -2;
    for (int i = 0; i < CELLS * CELLS; i++) {
        const int x = first + i % CELLS, y = first + i / CELLS;
        const uint32_t flips =
            (uint32_t)i << 29 & (desc.grid == THRONG_GRID_HEXAGONAL ? ~THRONG_TILE_TURN_60 : ~0U);
        cells[i] = place(&desc, x, y);
        cells[i].cell = (1 + test_random(&random) % tile_count) | flips;
        assert_ok(throng_tilemap_set(b->map, 0, x, y, cells[i].cell));
    }
    qsort(cells, sizeof cells / sizeof *cells, sizeof *cells, by_order);
    throng_color expected[SIDE][SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        expected[i / SIDE][i % SIDE] = BLACK;
    for (int i = 0; i < CELLS * CELLS; i++)
        paint(expected, &tiles[(cells[i].cell & THRONG_TILE_ID_MASK) - 1], cells[i]);
    for (throng_filter filter = THRONG_FILTER_LINEAR; filter <= THRONG_FILTER_NEAREST; filter++) {
        board_draw(b, (throng_camera_2d){.anchor = {INSET, INSET}}, filter);
        for (int i = 0; i < SIDE * SIDE; i++)
            test_color(b->pixels[i / SIDE][i % SIDE], expected[i / SIDE][i % SIDE], filter ? 0 : 2, __FILE__,
                       __LINE__);
    }
}

static const throng_tilemap_desc GRIDS[] = {
    {THRONG_GRID_ORTHOGONAL, CELLS, CELLS, 12, 12},
    {THRONG_GRID_ORTHOGONAL, 0, 0, 12, 12, .right_to_left = true},
    {THRONG_GRID_ORTHOGONAL, CELLS, CELLS, 13, 7, .bottom_to_top = true},
    {THRONG_GRID_ORTHOGONAL, 0, 0, 7, 13, .right_to_left = true, .bottom_to_top = true},
    {THRONG_GRID_ISOMETRIC, CELLS, CELLS, 16, 8},
    {THRONG_GRID_ISOMETRIC, 0, 0, 16, 12},
    {THRONG_GRID_STAGGERED, CELLS, CELLS, 16, 8},
    {THRONG_GRID_STAGGERED, 0, 0, 16, 8, .stagger_columns = true, .stagger_even = true},
    {THRONG_GRID_HEXAGONAL, 0, 0, 14, 16, .stagger_even = true, .hex_side = 8},
    {THRONG_GRID_HEXAGONAL, CELLS, CELLS, 16, 14, .stagger_columns = true, .hex_side = 6},
};

static void flipped_and_oversize_tiles_land_in_order(void **state) {
    for (size_t i = 0; i < sizeof GRIDS / sizeof *GRIDS; i++) {
        compare(*state, GRIDS[i], 1, i);
        compare(*state, GRIDS[i], 3, i);
    }
}

static void hexagons_turn_clockwise(void **state) {
    board *b = *state;
    board_start(b, (throng_tilemap_desc){THRONG_GRID_HEXAGONAL, 1, 1, 64, 64, .hex_side = 32});
    throng_color pixels[25] = {[2] = RED}; // a mark 25.6 above the centre
    assert_ok(
        throng_tilemap_set_tile(b->map, 1, &(throng_tile){board_texture(b, 5, 5, pixels), .size = {64, 64}}));
    const uint32_t turns[] = {0, THRONG_TILE_TURN_60, THRONG_TILE_TURN_120,
                              THRONG_TILE_TURN_60 | THRONG_TILE_TURN_120,
                              THRONG_TILE_TURN_60 | THRONG_TILE_FLIP_Y};
    for (int i = 0; i < 5; i++) {
        assert_ok(throng_tilemap_set(b->map, 0, 0, 0, 1 | turns[i]));
        board_draw(b, (throng_camera_2d){0}, THRONG_FILTER_NEAREST);
        for (int k = 0; k < 6; k++)
            assert_pixel(b, (int)(32 + 25.6 * sin(k * 1.0472)), (int)(32 - 25.6 * cos(k * 1.0472)),
                         k == i ? RED : BLACK);
    }
}

// Whether a point lies in the rectangle, diamond or hexagon around 0, 0.
static bool in_shape(const throng_tilemap_desc *desc, double x, double y) {
    const double half[2] = {desc->cell_width / 2.0, desc->cell_height / 2.0}, at[2] = {fabs(x), fabs(y)};
    const int along = !desc->stagger_columns;
    const double flat = desc->grid == THRONG_GRID_ORTHOGONAL ? half[along] : desc->hex_side / 2.0;
    return at[!along] <= half[!along] + 1e-3 &&
           at[along] <= flat + (half[along] - flat) * (1 - at[!along] / half[!along]) + 1e-3;
}

static void points_lie_in_the_cell_they_convert_to(void **state) {
    board *b = *state;
    uint64_t random = 1;
    for (size_t i = 0; i < sizeof GRIDS / sizeof *GRIDS; i++) {
        throng_tilemap_desc desc = GRIDS[i];
        desc.origin[0] = 7;
        desc.origin[1] = -3;
        board_start(b, desc);
        for (int k = 0; k < 500; k++) {
            const float world[2] = {test_uniform(&random, -90, 90), test_uniform(&random, -90, 90)};
            int32_t cell[2];
            const bool inside = throng_tilemap_world_to_cell(b->map, world, cell);
            assert_int_equal(
                inside, !desc.width || (cell[0] >= 0 && cell[1] >= 0 && cell[0] < CELLS && cell[1] < CELLS));
            float centre[2];
            throng_tilemap_cell_to_world(b->map, cell, centre);
            const placed at = place(&desc, cell[0], cell[1]);
            assert_near(centre[0], 7 + at.x + desc.cell_width / 2.0, 1e-4);
            assert_near(centre[1], -3 + at.bottom - desc.cell_height / 2.0, 1e-4);
            assert_true(in_shape(&desc, world[0] - centre[0], world[1] - centre[1]));
        }
        assert_false(throng_tilemap_world_to_cell(b->map, (float[]){NAN, 1e30F}, (int32_t[2]){0}));
    }
}

static void an_infinite_map_stores_only_what_is_set(void **state) {
    board *b = *state;
    board_start(b, (throng_tilemap_desc){.cell_width = 4, .cell_height = 4});
    board_plain_tile(b, 1, RED);
    int32_t cells[300][2] = {{-THRONG_TILEMAP_REACH, THRONG_TILEMAP_REACH - 1}};
    uint64_t random = 5;
    for (int i = 0; i < 300; i++) {
        for (int axis = 0; i > 0 && axis < 2; axis++)
            cells[i][axis] = (int32_t)(test_random(&random) % 2000000) - THRONG_TILEMAP_REACH;
        assert_ok(throng_tilemap_set(b->map, 0, cells[i][0], cells[i][1], 1));
        if (i % 37 != 0)
            continue;
        for (int k = 0; k <= i; k += i + !i) {
            board_draw(b, (throng_camera_2d){{4 * (float)cells[k][0], 4 * (float)cells[k][1]}, {8, 8}},
                       THRONG_FILTER_NEAREST);
            assert_pixel(b, 8, 8, RED);
            assert_pixel(b, 11, 11, RED);
            assert_pixel(b, 7, 8, BLACK);
            assert_pixel(b, 11, 12, BLACK);
        }
    }
    for (int i = 0; i < 300; i++) {
        assert_int_equal(throng_tilemap_get(b->map, 0, cells[i][0], cells[i][1]), 1);
        assert_int_equal(throng_tilemap_get(b->map, 0, cells[i][0] + 1, cells[i][1]), 0);
    }
    assert_in_range(throng_memory_usage(b->context).bytes[THRONG_PLACE_CPU][THRONG_MEMORY_INSTANCES], 1,
                    2000000);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        board_test(flipped_and_oversize_tiles_land_in_order),
        board_test(hexagons_turn_clockwise),
        board_test(points_lie_in_the_cell_they_convert_to),
        board_test(an_infinite_map_stores_only_what_is_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
