// Draws what culling left of the scene, with the default look or a model's own shading.
#ifndef TRG_SCENE_SHADE_H
#define TRG_SCENE_SHADE_H

#include "scene/scene.h"
#include "scene/shade/shade_shared.h"

typedef enum trg_output {
    TRG_OUTPUT_COLOR,
    TRG_OUTPUT_DATA, // colour too, but for a blended material
    TRG_OUTPUT_DEPTH,
} trg_output;

typedef struct trg_lighting {
    trg_view_constants constants; // but for what follows the group
    trg_target_info target;
    bool mirrored;      // the view
    float raster_scale; // see scene/raster/choice.h
    bool raster_waits;  // likewise
    trg_output output;
    bool aside;   // as a trg_cull_view's
    bool numbers; // see trg_scene_draw_numbers
    bool shadowed;
    trg_texture *shadow_map; // an empty one unless `shadowed`
} trg_lighting;

// Whether the shadings of the pages to be drawn suit the scene.
throng_result trg_shade_check(const throng_scene *scene);

// For the current target, without shadows. `level_origin` is that of the view that culled.
throng_result trg_lighting_begin(const throng_scene *scene, const trg_view *view, const float level_origin[3],
                                 trg_lighting *lighting);

// Names the pass, unless the view is aside.
throng_result trg_shade_pass(throng_context *context, const trg_lighting *lighting, const char *name);

// How a page's slots become what a data target receives: see data.glsl.
void trg_name_page(const trg_lighting *lighting, const trg_culler *culler, trg_uvec4 naming);

// Constants 0 for drawing one group of a planned page: their values, and those in the ring.
trg_view_constants trg_group_view(const trg_lighting *lighting, const trg_culler *culler, uint32_t group);
throng_result trg_group_constants(throng_context *context, const trg_lighting *lighting,
                                  const trg_culler *culler, uint32_t group, trg_span *constants);

// Draws every page's materials of one alpha mode, as the pass of that name. Of the blended ones it draws only
// those that are in no batch, unless it draws depth alone.
throng_result trg_shade(const throng_scene *scene, const trg_lighting *lighting, throng_alpha_mode mode);

#endif
