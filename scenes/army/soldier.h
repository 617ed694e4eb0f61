// A generated spearman, 1.8 metres tall, who stands on the origin and faces +z.
#ifndef SCENES_ARMY_SOLDIER_H
#define SCENES_ARMY_SOLDIER_H

#include <throng/model.h>

#include "rgb.h"

// Each comes after the one that carries it.
typedef enum soldier_joint {
    JOINT_HIPS,
    JOINT_CHEST,
    JOINT_HEAD,
    JOINT_LEFT_THIGH,
    JOINT_LEFT_SHIN,
    JOINT_RIGHT_THIGH,
    JOINT_RIGHT_SHIN,
    JOINT_SPEAR_ARM,
    JOINT_FREE_ARM,
    JOINT_FREE_FOREARM,
    JOINT_FLAG,
    JOINT_FLAG_TIP,
    SOLDIER_JOINTS
} soldier_joint;

// A clip's number is a sum of these: 0 stands idle.
enum {
    SOLDIER_MARCHES = 1,
    SOLDIER_WAVES = 2,
    SOLDIER_CLIPS = 4,
    SOLDIER_POSES = 25, // in each
};

#define SOLDIER_PACE 1.4f // metres a second, at which the feet do not slide

typedef struct soldier_motion {
    throng_clip clips[SOLDIER_CLIPS];
    float times[SOLDIER_CLIPS][SOLDIER_POSES];
    float poses[SOLDIER_CLIPS][SOLDIER_POSES][SOLDIER_JOINTS][16];
} soldier_motion;

// The skin points into `motion`.
throng_skin soldier_animate(soldier_motion *motion);

// His colours are twice too bright: instances dim them, and so have room to light up. On failure, fills
// `error`.
throng_model soldier_create(throng_context *context, rgb livery, bool with_flag, throng_error *error);

#endif
