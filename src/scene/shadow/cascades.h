// Where the cascades lie for one view. Their size follows the projection alone, and they move by whole texels
// of a grid that is fixed in the world, so shadows hold still as the camera turns and moves.
#ifndef TRG_SCENE_SHADOW_CASCADES_H
#define TRG_SCENE_SHADOW_CASCADES_H

#include <throng/shadows.h>

#include "scene/shadow/shadow_shared.h"
#include "view/view.h"

// The error that levels may have in a cascade, in texels for each of `lod_pixels`: the filter hides as much.
#define TRG_SHADOW_ERROR_TEXELS 2.0F

typedef struct trg_cascades {
    uint32_t count, width, height; // the last two of the texture
    // Orthographic, with the camera's origin. The planes hold just what can cast into the camera's view.
    trg_view views[TRG_CASCADES];
    throng_rect viewports[TRG_CASCADES];
    trg_shadow_constants constants; // but for how far levels stray
} trg_cascades;

// `settings` are checked, and have no zeros. Alike arguments give alike bytes.
void trg_cascades_fit(const trg_view *view, const float to_sun[3], const throng_shadows *settings,
                      trg_cascades *cascades);

#endif
