#include "scene/crowd/pose.h"

#include <string.h>

#include "scene/crowd/playing.h"
#include "scene/scene.h"

static void add_pose(const trg_skin *skin, size_t pose, float share, trg_affine *joints) {
    for (size_t joint = 0; share > 0 && joint < skin->joint_count; joint++)
        for (int row = 0; row < 3; row++)
            for (int column = 0; column < 4; column++)
                joints[joint].rows[row][column] +=
                    share * skin->poses[pose * skin->joint_count + joint].rows[row][column];
}

static void add_clip(const trg_skin *skin, const trg_skin_clip *clip, float phase, float share,
                     trg_affine *joints) {
    const float *times = skin->times, time = phase * clip->seconds;
    const uint32_t last = clip->first_pose + clip->pose_count - 1;
    uint32_t pose = clip->first_pose;
    for (uint32_t high = last; pose < high;) {
        const uint32_t middle = (pose + high + 1) / 2;
        if (times[middle] <= time + TRG_POSE_LEAD)
            pose = middle;
        else
            high = middle - 1;
    }
    const float onward =
        pose < last && time > times[pose] ? (time - times[pose]) / (times[pose + 1] - times[pose]) : 0;
    add_pose(skin, pose, share * (1 - onward), joints);
    add_pose(skin, pose + 1, share * onward, joints);
}

void trg_crowd_pose(const throng_scene *scene, trg_place place, const trg_skin *skin, trg_affine *joints) {
    const trg_playing playing = place.page->playing ? place.page->playing[place.slot] : (trg_playing){0};
    const int64_t now = trg_scene_ticks(scene);
    const float former = (float)trg_playing_former_share(&playing, now), shares[] = {1 - former, former};
    memset(joints, 0, skin->joint_count * sizeof *joints);
    for (trg_track track = TRG_PRESENT; track <= TRG_FORMER; track++) {
        const uint32_t clip = trg_track_clip(&playing, track);
        if (clip == THRONG_REST_POSE)
            add_pose(skin, 0, shares[track], joints);
        else
            add_clip(skin, &skin->clips[clip], (float)trg_playing_phase(&playing, track, skin, now),
                     shares[track], joints);
    }
}
