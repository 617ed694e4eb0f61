#include "draw/tilemap/grid.h"

#include <math.h>

#include "draw/tilemap/tilemap_shared.h"

// Sizes are rounded down as Tiled rounds them, so that every cell starts at a whole unit.
static trg_tile_grid staggered(const throng_tilemap_desc *desc) {
    const int along = desc->stagger_columns ? 0 : 1;
    const bool hexagonal = desc->grid == THRONG_GRID_HEXAGONAL;
    trg_tile_grid grid = {
        .flags = (desc->stagger_columns ? TRG_TILES_SHIFTED_COLUMNS : TRG_TILES_SHIFTED_ROWS) |
                 (desc->stagger_even ? TRG_TILES_SHIFTED_EVEN : 0) | (hexagonal ? TRG_TILES_HEXAGONAL : 0),
        .size = {desc->cell_width, desc->cell_height}};
    for (size_t axis = 0; axis < 2; axis++) {
        const double side = hexagonal && (int)axis == along ? desc->hex_side : 0;
        const double slope = trunc((grid.size[axis] - side) / 2), step = slope + side;
        const double cell_pitch = (int)axis == along ? step : 2 * step;
        grid.size[axis] = step + slope;
        grid.pitch[axis] = axis == 0 ? 2 * step : step;
        grid.to_lattice[3 * axis] = 1 / cell_pitch;
        grid.lattice_origin[axis] = 0.5 - grid.size[axis] / 2 / cell_pitch;
    }
    return grid;
}

trg_tile_grid trg_tile_grid_of(const throng_tilemap_desc *desc) {
    const double width = desc->cell_width, height = desc->cell_height;
    double origin[2] = {desc->origin[0], desc->origin[1]};
    trg_tile_grid grid;
    if (desc->grid == THRONG_GRID_ORTHOGONAL) {
        grid = (trg_tile_grid){.flags = (desc->right_to_left ? TRG_TILES_LEFTWARD : 0) |
                                        (desc->bottom_to_top ? TRG_TILES_UPWARD : 0),
                               .size = {width, height},
                               .pitch = {width, height},
                               .to_lattice = {1 / width, 0, 0, 1 / height}};
    } else if (desc->grid == THRONG_GRID_ISOMETRIC) {
        grid = (trg_tile_grid){.flags = TRG_TILES_ISOMETRIC,
                               .size = {width, height},
                               .pitch = {width, height / 2},
                               .foot = {-width / 2},
                               .to_lattice = {1 / width, -1 / width, 1 / height, 1 / height}};
        origin[0] += floor(desc->height * width / 2);
    } else {
        grid = staggered(desc);
    }
    grid.foot[0] += origin[0];
    grid.foot[1] += origin[1] + grid.size[1];
    trg_tile_grid_lattice(&grid, (double[]){-origin[0], -origin[1]}, grid.lattice_origin);
    return grid;
}

void trg_tile_grid_lattice(const trg_tile_grid *grid, const double world[2], double lattice[2]) {
    for (int axis = 0; axis < 2; axis++)
        lattice[axis] = grid->to_lattice[axis] * world[0] + grid->to_lattice[2 + axis] * world[1] +
                        grid->lattice_origin[axis];
}

static double shift_of(const trg_tile_grid *grid, int32_t line) {
    return (line % 2 != 0) != ((grid->flags & TRG_TILES_SHIFTED_EVEN) != 0);
}

void trg_tile_grid_centre(const trg_tile_grid *grid, const int32_t cell[2], double world[2]) {
    const double x = cell[0], y = cell[1];
    double column = x, row = y;
    if (grid->flags & TRG_TILES_ISOMETRIC) {
        column = (x - y) / 2;
        row = x + y;
    } else if (grid->flags & TRG_TILES_SHIFTED_ROWS) {
        column += shift_of(grid, cell[1]) / 2;
    } else if (grid->flags & TRG_TILES_SHIFTED_COLUMNS) {
        column = x / 2;
        row = 2 * y + shift_of(grid, cell[0]);
    }
    world[0] = grid->foot[0] + column * grid->pitch[0] + grid->size[0] / 2;
    world[1] = grid->foot[1] + row * grid->pitch[1] - grid->size[1] / 2;
}

static int32_t whole(double lattice) {
    return (int32_t)floor(fmin(fmax(lattice, -THRONG_TILEMAP_REACH - 2), THRONG_TILEMAP_REACH + 2));
}

// Above 0 when a point lies outside the cell's hexagon, of which a diamond is the case with no straight
// sides.
static double outside(const trg_tile_grid *grid, const int32_t cell[2], const double world[2], int along) {
    double centre[2];
    trg_tile_grid_centre(grid, cell, centre);
    const double half = grid->size[along] / 2, step = along ? grid->pitch[1] : grid->pitch[0] / 2;
    const double across = fabs(world[!along] - centre[!along]) / (grid->size[!along] / 2);
    return fabs(world[along] - centre[along]) - (half - (2 * half - step) * across);
}

void trg_tile_grid_cell(const trg_tile_grid *grid, const double world[2], int32_t cell[2]) {
    double lattice[2];
    trg_tile_grid_lattice(grid, world, lattice);
    cell[0] = whole(lattice[0]);
    cell[1] = whole(lattice[1]);
    if (!(grid->flags & (TRG_TILES_SHIFTED_ROWS | TRG_TILES_SHIFTED_COLUMNS)))
        return;
    // The point lies between the middles of two lines, in the nearest cell of one of them.
    const int along = grid->flags & TRG_TILES_SHIFTED_ROWS ? 1 : 0;
    cell[along] = whole(lattice[along] - 0.5);
    cell[!along] = whole(lattice[!along] - shift_of(grid, cell[along]) / 2);
    if (outside(grid, cell, world, along) >= 0) {
        cell[along]++;
        cell[!along] = whole(lattice[!along] - shift_of(grid, cell[along]) / 2);
    }
}

trg_tile_box trg_tile_grid_box(const trg_tile_grid *grid, const int32_t bounds[4]) {
    trg_tile_box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int corner = 0; corner < 4; corner++) {
        double centre[2];
        trg_tile_grid_centre(grid, (int32_t[]){bounds[corner & 2], bounds[corner & 1 ? 3 : 1]}, centre);
        // A whole cell each way leaves room for any shift.
        for (int axis = 0; axis < 2; axis++) {
            box.min[axis] = fmin(box.min[axis], centre[axis] - grid->size[axis]);
            box.max[axis] = fmax(box.max[axis], centre[axis] + grid->size[axis]);
        }
    }
    return box;
}
