// An instance's joints on the CPU, as the vertex stage has them.
#ifndef TRG_SCENE_CROWD_POSE_H
#define TRG_SCENE_CROWD_POSE_H

#include "scene/crowd/skin.h"
#include "scene/store/store.h"

// Gives the `skin->joint_count` matrices of an instance with that skin, at the scene's time.
void trg_crowd_pose(const throng_scene *scene, trg_place place, const trg_skin *skin, trg_affine *joints);

#endif
