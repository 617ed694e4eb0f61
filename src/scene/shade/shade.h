// Draws what culling left of the scene, with the default look or a model's own shading.
#ifndef TRG_SCENE_SHADE_H
#define TRG_SCENE_SHADE_H

#include "scene/scene.h"

typedef struct trg_lighting {
    trg_span constants[2]; // for plain instances, and for mirrored ones
    bool mirrored;         // the view
} trg_lighting;

// Whether the shadings of the pages to be drawn suit the scene.
throng_result trg_shade_check(const throng_scene *scene);

throng_result trg_lighting_begin(const throng_scene *scene, const trg_view *view,
                                 const trg_target_info *target, trg_lighting *lighting);

// Draws every page's materials of one alpha mode, as the pass of that name.
throng_result trg_shade(const throng_scene *scene, const trg_lighting *lighting, throng_alpha_mode mode);

#endif
