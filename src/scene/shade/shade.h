// Draws what culling left of the scene, with the default look or a model's own shading.
#ifndef TRG_SCENE_SHADE_H
#define TRG_SCENE_SHADE_H

#include "scene/scene.h"
#include "scene/shade/shade_shared.h"

typedef struct trg_lighting {
    trg_view_constants constants; // but for what follows the group
    trg_target_info target;
    float backward[3]; // against the line of sight
    bool mirrored;     // the view
    bool sifts;        // see sift.h
} trg_lighting;

// Whether the shadings of the pages to be drawn suit the scene.
throng_result trg_shade_check(const throng_scene *scene);

// `level_origin` is that of the view that culled.
void trg_lighting_begin(const throng_scene *scene, const trg_view *view, const trg_target_info *target,
                        const float level_origin[3], trg_lighting *lighting);

// Constants 0 for drawing one group of a planned page.
throng_result trg_group_constants(throng_context *context, const trg_lighting *lighting,
                                  const trg_culler *culler, uint32_t group, trg_span *constants);

// Draws every page's materials of one alpha mode, as the pass of that name. Of the blended ones it draws only
// those that are in no batch.
throng_result trg_shade(const throng_scene *scene, const trg_lighting *lighting, throng_alpha_mode mode);

#endif
