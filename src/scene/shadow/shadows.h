// A scene's shadow maps.
#ifndef TRG_SCENE_SHADOW_SHADOWS_H
#define TRG_SCENE_SHADOW_SHADOWS_H

#include "gpu/gpu.h"
#include "scene/shadow/cascades.h"

typedef struct trg_shadows {
    throng_shadows settings; // zeros are still to be replaced
    trg_texture *map;
    trg_cascades drawn; // what the map holds
    uint64_t frame;     // one more than that in which it was drawn; 0 while it is not whole
    bool asked;         // by throng_scene_draw_shadows
} trg_shadows;

struct trg_lighting;

// Brings the map up to date for drawing `parts` of a committed scene, and has `lighting` read it.
throng_result trg_shadows_prepare(throng_scene *scene, const trg_view *view, uint32_t parts,
                                  struct trg_lighting *lighting);

#endif
