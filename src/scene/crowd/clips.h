#ifndef TRG_SCENE_CROWD_CLIPS_H
#define TRG_SCENE_CROWD_CLIPS_H

#include "scene/model/model.h"

// Whether the model can play this clip. Any model can show THRONG_REST_POSE.
throng_result trg_clip_check(const trg_model *model, uint32_t clip, throng_error *error);

#endif
