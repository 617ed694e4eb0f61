// Picks a few poses that stand for all of a skin's.
#ifndef TRG_ASSETS_LEVELS_SPREAD_H
#define TRG_ASSETS_LEVELS_SPREAD_H

#include "assets/levels/surface.h"

// Each is the pose whose shape is least like the home pose and those before it, so that any first few are
// well spread. `count` comes in as the room in `chosen`. Fewer are picked when the rest only repeat a shape,
// however moved or turned. One of them may be NULL, for an absent rest pose.
bool trg_spread_poses(trg_heap *heap, const throng_skin *skin, const trg_surface *surface,
                      const trg_model_box *box, const float **chosen, uint32_t *count);

#endif
