// Pictures of maps, by Throng and by Tiled.
#ifndef TEST_TILED_PICTURES_H
#define TEST_TILED_PICTURES_H

#include "maps.h"
#include "support/gpu.h"

// The whole map at 1:1. Release the pixels with free.
throng_image draw_map(throng_context *context, const char *path, double seconds);

// The share of pixels within 3/255 of tmxrasterizer's, without the shapes and text that it draws for editing.
// Skips the test, and says so, when Tiled is not installed. With THRONG_TEST_PICTURES set to a folder, two
// pictures that differ are saved there.
double agreement_with_tiled(throng_context *context, const char *path);

#endif
