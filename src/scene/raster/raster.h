// Draws small triangles in compute. A rasteriser pays for every vertex, and lights four pixels for each that
// a triangle touches; here a triangle costs its position alone, and each pixel is lit once.
#ifndef TRG_SCENE_RASTER_H
#define TRG_SCENE_RASTER_H

#include "scene/shade/shade.h"

// For `lighting->raster_scale`: the pixels that a world unit takes, at distance 1 for perspective; or 0 when
// this picture is left to the rasteriser. Neither culling nor occlusion has a say, so they change no pixel.
float trg_raster_scale(const throng_scene *scene, const trg_view *view, const trg_lighting *lighting);

// How many of a part's ranges, from its first on, are left to the rasteriser.
uint32_t trg_raster_split(const throng_scene *scene, const trg_lighting *lighting, const trg_culler *culler,
                          uint32_t group, const trg_part *part);

// Draws the other ranges of what culling left, as the pass "small".
throng_result trg_raster_draw(throng_scene *scene, const trg_lighting *lighting);

#endif
