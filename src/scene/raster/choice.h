// What is drawn in compute. Neither culling nor occlusion has a say, so they change no pixel.
#ifndef TRG_SCENE_RASTER_CHOICE_H
#define TRG_SCENE_RASTER_CHOICE_H

#include "scene/shade/shade.h"

// For `lighting->raster_scale`: the pixels that a world unit takes, at distance 1 for perspective; or 0 when
// this picture is left to the rasteriser.
float trg_raster_scale(const throng_scene *scene, const trg_view *view, const trg_lighting *lighting);

// How many of a part's ranges, from its first on, are left to the rasteriser.
uint32_t trg_raster_split(const throng_scene *scene, const trg_lighting *lighting, const trg_culler *culler,
                          uint32_t group, const trg_part *part);

// Whether the group has impostors, and compute draws them.
bool trg_raster_takes_cards(const throng_scene *scene, const trg_lighting *lighting, const trg_culler *culler,
                            uint32_t group);

// Whether compute may wait for occlusion's late pass, and so run once: what it could hide of the rest is not
// worth a second run.
bool trg_raster_can_wait(const throng_scene *scene, const trg_lighting *lighting);

// Leaves compute's levels out of a planned early pass.
void trg_raster_postpone(const throng_scene *scene, const trg_lighting *lighting, trg_culler *culler);

#endif
