// How points follow joints. Poses are as in throng_clip.
#ifndef TRG_ASSETS_LEVELS_SKIN_H
#define TRG_ASSETS_LEVELS_SKIN_H

#include <throng/model.h>

#include "assets/levels/arena.h"
#include "assets/levels/vector.h"

// The weights fall, and add up to 1. Unused joints and weights are 0.
typedef struct trg_binding {
    uint16_t joints[4];
    float weights[4];
} trg_binding;

// Keeps the `count` strongest joints.
trg_binding trg_binding_trim(trg_binding binding, int count);

// An affine map: where it takes the three axes and the origin.
typedef struct trg_warp {
    trg_v3 axes[3], origin;
} trg_warp;

// A NULL pose holds identities.
trg_warp trg_joint_map(const float *pose, uint32_t joint);
trg_warp trg_binding_map(const float *pose, const trg_binding *binding);

static inline trg_v3 trg_warp_vector(const trg_warp *map, trg_v3 vector) {
    return v3_mix(map->axes[0], map->axes[1], map->axes[2], (const float[3]){vector.x, vector.y, vector.z});
}

static inline trg_v3 trg_warp_point(const trg_warp *map, trg_v3 point) {
    return v3_add(trg_warp_vector(map, point), map->origin);
}

// The transpose, which takes a normal or a gradient back to where the map starts.
static inline trg_v3 trg_warp_pull_back(const trg_warp *map, trg_v3 vector) {
    return (trg_v3){v3_dot(map->axes[0], vector), v3_dot(map->axes[1], vector), v3_dot(map->axes[2], vector)};
}

// Takes a vector back as the inverse would, if the map only turns and scales evenly.
static inline trg_v3 trg_warp_turn_back(const trg_warp *map, trg_v3 vector) {
    const trg_v3 *axes = map->axes;
    const float squares = v3_dot(axes[0], axes[0]) + v3_dot(axes[1], axes[1]) + v3_dot(axes[2], axes[2]);
    return v3_scale(trg_warp_pull_back(map, vector), 3 / (squares + 1e-6F));
}

// All zeros for a map that flattens space.
trg_warp trg_warp_inverse(const trg_warp *map);

// A copy of `level` in model units, without joints, which shares its other arrays. `bindings` is optional,
// and gets one for each vertex of each mesh.
bool trg_level_pose(trg_arena *arena, const throng_level *level, const float *pose, throng_level *posed,
                    trg_binding **bindings);

// The pose in which levels are made: the rest pose, except that a joint which is shrunk away there stands as
// it does where it is largest. Each of its matrices has an inverse.
bool trg_skin_home_pose(trg_arena *arena, const throng_skin *skin, const float **home);

// At least the farthest that a vertex of `level` gets from its place at rest, in any clip that can be played.
bool trg_skin_travel(trg_heap *heap, const throng_skin *skin, const throng_level *level, float *travel);

static inline uint32_t trg_playable_poses(const throng_clip *clip) {
    return clip->refusal ? 0 : clip->pose_count;
}

static inline const float *trg_clip_pose(const throng_skin *skin, const throng_clip *clip, uint32_t index) {
    return clip->poses + (size_t)index * skin->joint_count * 16;
}

#endif
