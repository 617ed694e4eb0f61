// A model's joints and clips, as the scene keeps them.
#ifndef TRG_SCENE_CROWD_SKIN_H
#define TRG_SCENE_CROWD_SKIN_H

#include "scene/model/model.h"
#include "scene/store/store_shared.h"

// What moves one vertex. The heaviest come first, and the weights add up to UINT16_MAX.
typedef struct trg_influence {
    uint16_t joints[4], weights[4];
} trg_influence;

typedef struct trg_skin_clip {
    const char *name;
    const char *refusal;             // NULL when it can be played
    uint32_t first_pose, pose_count; // none when it is refused
    float seconds;
} trg_skin_clip;

struct trg_skin {
    uint32_t joint_count, clip_count;
    uint32_t pose_count; // the rest pose, and then each clip's
    trg_skin_clip *clips;
    char *strings;
    float *times;      // by pose
    trg_affine *poses; // by pose, then by joint
    trg_buffer *gpu_poses;
    trg_buffer *gpu_influences; // one for each of the model's vertices
};

// Both take what is not NULL, and the second a mesh that is otherwise sound.
throng_result trg_skin_check(const throng_skin *skin, throng_error *error);
throng_result trg_skin_check_mesh(const throng_skin *skin, const throng_mesh *mesh, throng_error *error);

// Sets `model->skin` from a checked one, but for its influences. NULL is allowed.
throng_result trg_model_build_skin(throng_context *context, const throng_skin *from, trg_model *model);
void trg_skin_free(throng_context *context, trg_skin *skin); // NULL is allowed

// Of a checked mesh's vertex.
trg_influence trg_influence_of(const throng_mesh *mesh, uint32_t vertex);

// A model's packed vertices, level after level.
typedef struct trg_skinned_vertices {
    const trg_vertex *vertices;
    const trg_influence *influences;
    const uint32_t *level_ends;
} trg_skinned_vertices;

// Sets the model's sphere and boxes around every pose, and the box of its info around the rest pose.
throng_result trg_skin_measure(throng_context *context, const trg_skinned_vertices *packed, trg_model *model);

#endif
