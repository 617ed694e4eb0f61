// Where a map's cells lie in the world.
#ifndef TRG_DRAW_TILEMAP_GRID_H
#define TRG_DRAW_TILEMAP_GRID_H

#include <throng/tilemap.h>

typedef struct trg_tile_box {
    double min[2], max[2];
} trg_tile_box;

// Seen on the screen, the cells of every grid stand in rows. Unless it is orthogonal, every other row is
// shifted by half a column.
typedef struct trg_tile_grid {
    uint32_t flags;  // TRG_TILES_*
    double size[2];  // of a cell's box
    double pitch[2]; // of columns and rows
    double foot[2];  // the bottom left corner of the box in column 0 and row 0, before any shift
    // Lattice coordinates count cells, with no shift of rows or columns: to_lattice * world + lattice_origin.
    double to_lattice[4], lattice_origin[2];
} trg_tile_grid;

// `desc` has been checked.
trg_tile_grid trg_tile_grid_of(const throng_tilemap_desc *desc);

void trg_tile_grid_lattice(const trg_tile_grid *grid, const double world[2], double lattice[2]);
void trg_tile_grid_centre(const trg_tile_grid *grid, const int32_t cell[2], double world[2]);

// Points beyond THRONG_TILEMAP_REACH give a cell that is just beyond it.
void trg_tile_grid_cell(const trg_tile_grid *grid, const double world[2], int32_t cell[2]);

// Holds the boxes of all cells from `bounds[0], bounds[1]` to `bounds[2], bounds[3]`.
trg_tile_box trg_tile_grid_box(const trg_tile_grid *grid, const int32_t bounds[4]);

#endif
