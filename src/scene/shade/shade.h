// The default look: draws what culling left of a page.
#ifndef TRG_SCENE_SHADE_H
#define TRG_SCENE_SHADE_H

#include "scene/scene.h"

typedef struct trg_shading {
    trg_span constants[2]; // for plain and for mirrored instances
    bool mirrored;         // the view
} trg_shading;

throng_result trg_shading_begin(const throng_scene *scene, const trg_view *view, trg_shading *shading);

// Draws every page's materials of one alpha mode, as the pass of that name.
throng_result trg_shade(const throng_scene *scene, const trg_shading *shading, throng_alpha_mode mode);

#endif
