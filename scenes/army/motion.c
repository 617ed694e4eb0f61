// The soldier's clips, as angles of his joints over one cycle.
#include <cglm/affine.h>
#include <cglm/mat4.h>
#include <string.h>

#include "random.h"
#include "soldier.h"

static const struct {
    soldier_joint carrier;
    float pivot[3];
} skeleton[SOLDIER_JOINTS] = {
    [JOINT_HIPS] = {JOINT_HIPS, {0, 0.95f, 0}},
    [JOINT_CHEST] = {JOINT_HIPS, {0, 1.05f, 0}},
    [JOINT_HEAD] = {JOINT_CHEST, {0, 1.5f, 0}},
    [JOINT_LEFT_THIGH] = {JOINT_HIPS, {0.1f, 0.9f, 0}},
    [JOINT_LEFT_SHIN] = {JOINT_LEFT_THIGH, {0.1f, 0.5f, 0}},
    [JOINT_RIGHT_THIGH] = {JOINT_HIPS, {-0.1f, 0.9f, 0}},
    [JOINT_RIGHT_SHIN] = {JOINT_RIGHT_THIGH, {-0.1f, 0.5f, 0}},
    [JOINT_SPEAR_ARM] = {JOINT_CHEST, {0.26f, 1.4f, 0}},
    [JOINT_FREE_ARM] = {JOINT_CHEST, {-0.26f, 1.4f, 0}},
    [JOINT_FREE_FOREARM] = {JOINT_FREE_ARM, {-0.29f, 1.13f, 0}},
    [JOINT_FLAG] = {JOINT_SPEAR_ARM, {0.29f, 3, 0.25f}},
    [JOINT_FLAG_TIP] = {JOINT_FLAG, {-0.11f, 3, -0.15f}},
};

// Radians about x, y and z. A hanging limb swings forward with an x below 0.
typedef struct posture {
    float angles[SOLDIER_JOINTS][3];
    float crouch; // metres
} posture;

static posture idle(float turn) {
    return (posture){{[JOINT_CHEST] = {0.02f * sinf(turn)},
                      [JOINT_HEAD] = {0, 0.3f * sinf(turn)},
                      [JOINT_LEFT_THIGH] = {0, 0, 0.06f},
                      [JOINT_RIGHT_THIGH] = {0, 0, -0.06f},
                      [JOINT_FREE_ARM] = {0, 0, -0.08f},
                      [JOINT_FREE_FOREARM] = {-0.2f}}};
}

static posture march(float turn) {
    const float swing = sinf(turn), lift = cosf(turn + 0.4f);
    return (posture){{[JOINT_HIPS] = {0, -0.07f * swing},
                      [JOINT_CHEST] = {0.04f, 0.12f * swing},
                      [JOINT_HEAD] = {-0.04f, -0.05f * swing},
                      [JOINT_LEFT_THIGH] = {-0.4f * swing - 0.3f * fmaxf(lift, 0)},
                      [JOINT_LEFT_SHIN] = {0.05f + fmaxf(lift, 0)},
                      [JOINT_RIGHT_THIGH] = {0.4f * swing - 0.3f * fmaxf(-lift, 0)},
                      [JOINT_RIGHT_SHIN] = {0.05f + fmaxf(-lift, 0)},
                      [JOINT_SPEAR_ARM] = {-0.1f + 0.03f * swing},
                      [JOINT_FREE_ARM] = {-0.55f * swing, 0, -0.1f},
                      [JOINT_FREE_FOREARM] = {-0.55f - 0.35f * swing}},
                     0.055f * swing * swing};
}

static posture posture_at(uint32_t clip, float turn) {
    posture now = clip & SOLDIER_MARCHES ? march(turn) : idle(turn);
    const float beat = clip & SOLDIER_MARCHES ? turn : 3 * turn; // once a second
    now.angles[JOINT_FLAG][1] = 0.2f * sinf(beat);
    now.angles[JOINT_FLAG_TIP][1] = -0.55f * cosf(beat);
    if (clip & SOLDIER_WAVES) {
        glm_vec3_copy((vec3){-0.2f, 0, -2.3f + 0.12f * cosf(2 * beat)}, now.angles[JOINT_FREE_ARM]);
        glm_vec3_copy((vec3){0, 0, -0.55f + 0.45f * sinf(2 * beat)}, now.angles[JOINT_FREE_FOREARM]);
        now.angles[JOINT_HEAD][0] = -0.25f;
    }
    return now;
}

static void write_pose(const posture *now, float pose[SOLDIER_JOINTS][16]) {
    mat4 joints[SOLDIER_JOINTS];
    glm_translate_make(joints[JOINT_HIPS], (vec3){0, -now->crouch, 0});
    for (int i = 0; i < SOLDIER_JOINTS; i++) {
        vec3 pivot;
        memcpy(pivot, skeleton[i].pivot, sizeof pivot);
        glm_mat4_copy(joints[skeleton[i].carrier], joints[i]);
        for (int axis = 0; axis < 3; axis++)
            glm_rotate_at(joints[i], pivot, now->angles[i][axis], (vec3){axis == 0, axis == 1, axis == 2});
    }
    memcpy(pose, joints, sizeof joints);
}

throng_skin soldier_animate(soldier_motion *motion) {
    static const char *const names[SOLDIER_CLIPS] = {"idle", "march", "wave", "march and wave"};
    for (uint32_t clip = 0; clip < SOLDIER_CLIPS; clip++) {
        for (int i = 0; i < SOLDIER_POSES; i++) {
            const float phase = (float)i / (SOLDIER_POSES - 1);
            const posture now = posture_at(clip, 2 * SCENES_PI * phase);
            motion->times[clip][i] = clip & SOLDIER_MARCHES ? phase : 3 * phase;
            write_pose(&now, motion->poses[clip][i]);
        }
        motion->clips[clip] =
            (throng_clip){names[clip], SOLDIER_POSES, motion->times[clip], motion->poses[clip][0][0]};
    }
    return (throng_skin){SOLDIER_JOINTS, .clips = motion->clips, .clip_count = SOLDIER_CLIPS};
}
