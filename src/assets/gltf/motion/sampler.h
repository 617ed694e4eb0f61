// Steps through an animation. From each pose it goes as far as a linear change of the matrices stays near the
// true motion: over several keys where that is slow, and over a part of one where it is fast.
#ifndef TRG_ASSETS_GLTF_MOTION_SAMPLER_H
#define TRG_ASSETS_GLTF_MOTION_SAMPLER_H

#include "assets/gltf/motion/player.h"

enum {
    TRG_MOST_SAMPLING_WORK = 1 << 26, // in one attempt: channels, links and joints evaluated, and keys sorted
};

typedef struct trg_key {
    float time;
    bool jumps;
} trg_key;

typedef struct trg_sampler {
    const trg_rig *rig;
    trg_heap *heap;
    trg_player player;
    trg_affine64 *start, *end, *exact, *spare; // poses
    double tolerance;
    int64_t work_left;
    uint32_t *listed; // for each accessor, the `listing` that last took its times
    uint32_t listing;
    trg_key *keys; // of the clip in hand: rising, above 0, and up to its end
    uint32_t key_count;
    float *times, *poses; // of all clips
    uint32_t pose_count, most_poses;
    bool full; // of poses or of work
} trg_sampler;

// What a clip takes at least, at any tolerance.
typedef struct trg_clip_needs {
    int64_t poses, work;
} trg_clip_needs;

static inline void trg_sampler_spend(trg_sampler *state, int64_t work) {
    state->work_left -= work;
    state->full |= state->work_left < 0;
}

static inline int64_t trg_sampler_pose_work(const trg_sampler *state) {
    return (int64_t)state->player.channel_count + state->player.link_count + state->rig->joint_count;
}

static inline double trg_sampler_room(const trg_sampler *state) {
    return state->most_poses - state->pose_count;
}

// sampler.c. Choosing an animation lists its keys.
throng_result trg_sampler_choose(trg_sampler *state, const trg_gltf_animation *animation);
void trg_sampler_evaluate(trg_sampler *state, float time, bool early, trg_affine64 *pose);

// The time of the pose after the one at `from`, which is in `start`. `*next` is the first key after `from`,
// and becomes the first at or after the result.
float trg_sampler_step(trg_sampler *state, float from, uint32_t *next);

// forecast.c. The first is arithmetic, and the others sample a small share of the motion.
trg_clip_needs trg_clip_least_needs(trg_sampler *state, const trg_gltf_animation *animation);

// Whether the rest of the chosen clip seems to need a tenth more than there is left, of poses or of work.
bool trg_clip_seems_hopeless(trg_sampler *state, float from, float seconds);

// Sets `full` if the clips from `first` on, without those refused, seem to need a quarter more.
throng_result trg_clips_forecast(trg_sampler *state, const throng_clip *clips, uint32_t first);

#endif
