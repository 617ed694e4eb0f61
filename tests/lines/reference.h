// A stroke as a union of convex polygons and discs, sampled many times in each pixel.
#ifndef TEST_LINES_REFERENCE_H
#define TEST_LINES_REFERENCE_H

#include "sheet.h"

// The points are packed pairs of floats, and no two in a row are the same. The width is the style's.
void reference_stroke(const throng_polyline *line, const throng_line_style *style,
                      float coverage[SIDE][SIDE]);

#endif
