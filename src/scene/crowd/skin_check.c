#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "scene/crowd/skin.h"
#include "scene/model_check.h"

static throng_result check_pose(const float *pose, uint32_t joint_count, throng_error *error) {
    for (uint32_t joint = 0; joint < joint_count; joint++) {
        const float *m = pose + 16 * (size_t)joint;
        for (int i = 0; i < 16; i++)
            if (!(fabsf(m[i]) <= TRG_MAX_MAGNITUDE))
                return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                                "joint %u's matrix holds %g; it must be finite and at most 1e15 in size",
                                joint, m[i]);
        if (fabsf(m[3]) + fabsf(m[7]) + fabsf(m[11]) + fabsf(m[15] - 1) > 1e-3F)
            return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                            "joint %u's matrix is not affine: entries 3, 7, 11 and 15 are %g, %g, %g and %g",
                            joint, m[3], m[7], m[11], m[15]);
    }
    return THRONG_OK;
}

static throng_result check_clip(const throng_clip *clip, uint32_t joint_count, throng_error *error) {
    if (clip->pose_count == 0 || !clip->times || !clip->poses)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "it needs at least one pose, with its time");
    for (uint32_t i = 0; i < clip->pose_count; i++) {
        const float least = i ? clip->times[i - 1] : 0;
        if (!(clip->times[i] >= least && clip->times[i] <= TRG_MAX_MAGNITUDE))
            return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "time %u is %g, which is not from %g to 1e15", i,
                            clip->times[i], least);
        if (check_pose(clip->poses + 16 * (size_t)i * joint_count, joint_count, error) != THRONG_OK) {
            trg_error_prefix(error, "pose %u", i);
            return THRONG_ERROR_ARGUMENT;
        }
    }
    return THRONG_OK;
}

static throng_result check_counts(const throng_skin *skin, throng_error *error) {
    if (skin->joint_count == 0)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the skin has no joints");
    if (skin->joint_count > THRONG_MAX_JOINTS)
        return TRG_FAIL(error, THRONG_ERROR_LIMIT, "the skin has %u joints; the limit is %d",
                        skin->joint_count, THRONG_MAX_JOINTS);
    if (skin->clip_count > THRONG_MAX_CLIPS)
        return TRG_FAIL(error, THRONG_ERROR_LIMIT, "the skin has %u clips; the limit is %d", skin->clip_count,
                        THRONG_MAX_CLIPS);
    if (skin->clip_count && !skin->clips)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the skin counts %u clips but has none",
                        skin->clip_count);
    uint64_t poses = 0;
    for (uint32_t i = 0; i < skin->clip_count; i++)
        poses += skin->clips[i].refusal ? 0 : skin->clips[i].pose_count;
    if (poses * skin->joint_count > THRONG_MAX_POSED_JOINTS)
        return TRG_FAIL(error, THRONG_ERROR_LIMIT,
                        "the skin's %u joints in %" PRIu64 " poses are past the limit of %d matrices",
                        skin->joint_count, poses, THRONG_MAX_POSED_JOINTS);
    return THRONG_OK;
}

throng_result trg_skin_check(const throng_skin *skin, throng_error *error) {
    TRG_TRY(check_counts(skin, error));
    if (skin->rest_pose && check_pose(skin->rest_pose, skin->joint_count, error) != THRONG_OK) {
        trg_error_prefix(error, "the rest pose");
        return THRONG_ERROR_ARGUMENT;
    }
    for (uint32_t i = 0; i < skin->clip_count; i++) {
        if (!skin->clips[i].refusal && check_clip(&skin->clips[i], skin->joint_count, error) != THRONG_OK) {
            trg_error_prefix(error, "clip %u", i);
            return THRONG_ERROR_ARGUMENT;
        }
    }
    return THRONG_OK;
}

throng_result trg_skin_check_mesh(const throng_skin *skin, const throng_mesh *mesh, throng_error *error) {
    if (!mesh->joints.data != !mesh->weights.data)
        return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "it needs both joints and weights, or neither");
    for (uint32_t vertex = 0; mesh->joints.data && vertex < mesh->vertex_count; vertex++) {
        uint16_t joints[4];
        float weights[4], sum = 0;
        memcpy(joints, trg_element(mesh->joints, vertex, sizeof joints), sizeof joints);
        memcpy(weights, trg_element(mesh->weights, vertex, sizeof weights), sizeof weights);
        for (int i = 0; i < 4; i++) {
            if (!(weights[i] >= 0 && weights[i] <= TRG_MAX_MAGNITUDE))
                return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                                "vertex %u has a weight of %g, which is not from 0 to 1e15", vertex,
                                weights[i]);
            if (weights[i] > 0 && joints[i] >= skin->joint_count)
                return TRG_FAIL(error, THRONG_ERROR_ARGUMENT,
                                "vertex %u follows joint %u, but there are only %u", vertex, joints[i],
                                skin->joint_count);
            sum += weights[i];
        }
        if (sum == 0)
            return TRG_FAIL(error, THRONG_ERROR_ARGUMENT, "the weights of vertex %u are all zeros", vertex);
    }
    return THRONG_OK;
}
