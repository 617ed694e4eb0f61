// Occlusion among impostors of a few pixels. A far forest has dozens behind each pixel, none of them hidden
// by enough to show in the depth pyramid, and compute tests a pixel far sooner than a rasteriser sets up a
// quad.
#ifndef TRG_SCENE_SHADE_SIFT_H
#define TRG_SCENE_SHADE_SIFT_H

#include "scene/shade/shade.h"

enum {
    TRG_SIFT_SUBPIXEL_BITS = 8 // a coarser rasteriser moves vertices by more than the DOUBT of sift.comp
};

// Whether the group's impostors can be sifted: a shading could move them, or cut them out.
static inline bool trg_sifts(const trg_lighting *lighting, const trg_model *model) {
    return lighting->sifts && !model->shading;
}

// Leaves, in each culler's `sifted` and `sifted_records`, what `visible` and `records` have for impostors,
// but for those that show in no pixel.
throng_result trg_sift_impostors(throng_scene *scene, const trg_lighting *lighting);

#endif
