// Draws the instances that culling left at their model's impostor level.
#ifndef TRG_SCENE_SHADE_IMPOSTOR_H
#define TRG_SCENE_SHADE_IMPOSTOR_H

#include "scene/shade/shade.h"

// One draw call for each group that has them, as the pass "impostors".
throng_result trg_shade_impostors(const throng_scene *scene, const trg_lighting *lighting);

#endif
