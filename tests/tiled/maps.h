// Small maps in the scratch folder.
#ifndef TEST_TILED_MAPS_H
#define TEST_TILED_MAPS_H

#include <throng/assets.h>
#include <throng/tiled.h>

#include "assets/scratch.h"
#include "base/compiler.h"

#define MAP_2X2 "<map orientation='orthogonal' width='2' height='2' tilewidth='8' tileheight='8'>"

// Returns the file's path. Single quotes become double ones.
const char *write_text(const char *name, const char *format, ...) TRG_PRINTF(2, 3);

// An image whose pixel x, y is 5 x, 5 y, 200, 255.
void write_gradient(const char *name, uint32_t width, uint32_t height);

const throng_tiled *read_map(const char *path);
void assert_refused(const char *path, throng_result code, const char *words);

// Writes a map in XML and the same in JSON, each with a tileset and a template in the other form.
void write_twins(void);

#endif
