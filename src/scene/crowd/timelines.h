// The times of all models' clips in one buffer, so that one dispatch serves a page of any models.
// crowd_shared.h gives the layout.
#ifndef TRG_SCENE_CROWD_TIMELINES_H
#define TRG_SCENE_CROWD_TIMELINES_H

#include "scene/library.h"

// Makes them anew if a model with a skin was created since the last time.
throng_result trg_timelines_update(trg_library *library);

#endif
