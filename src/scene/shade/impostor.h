// Draws the instances that culling left at their model's impostor level.
#ifndef TRG_SCENE_SHADE_IMPOSTOR_H
#define TRG_SCENE_SHADE_IMPOSTOR_H

#include "scene/shade/shade.h"

// Constants 0 and 1, the images and the corners, for a group that has an impostor level.
throng_result trg_impostor_bind(throng_context *context, const trg_lighting *lighting,
                                const trg_culler *culler, uint32_t group, const trg_model *model,
                                trg_bindings *bindings);

// One draw call for each group that has them and leaves them to the rasteriser, as the pass "impostors".
throng_result trg_shade_impostors(const throng_scene *scene, const trg_lighting *lighting);

#endif
