// Tells early that clips will not fit, so that they are not sampled in vain.
#include "assets/gltf/motion/channel.h"
#include "assets/gltf/motion/sampler.h"
#include "base/error.h"

enum {
    LEAST_EVALUATIONS_FOR_A_KEY = 3,
    // A clip's forecast samples short spans, each of which may take this much if the clip is to fit.
    POSES_IN_A_SPAN = 8,
    EVALUATIONS_IN_A_SPAN = 160,
    FEWEST_SPANS = 6,
    MOST_SPANS = 256,
    // That of many clips samples one part in this many of each, in at least so many spans in all.
    PARTS = 32,
    SPANS_OF_ALL = 64,
};

trg_clip_needs trg_clip_least_needs(trg_sampler *state, const trg_gltf_animation *animation) {
    trg_player_choose(&state->player, animation);
    int64_t most_keys = 0, most_jumps = 0;
    for (uint32_t i = 0; i < state->player.channel_count; i++) {
        const trg_gltf_channel *channel = &state->player.channels[i];
        int64_t keys = 0, jumps = 0;
        float last_key = 0, last_jump = 0;
        for (uint32_t k = 0; k < channel->times->count; k++) {
            const float time = channel->times->values[k];
            keys += time > last_key;
            last_key = TRG_MAX(last_key, time);
            if (k > 0 && time > last_jump && trg_channel_jumps(channel, k)) {
                jumps++;
                last_jump = time;
            }
        }
        most_keys = TRG_MAX(most_keys, keys);
        most_jumps = TRG_MAX(most_jumps, jumps);
    }
    const int64_t poses = 1 + TRG_MAX(2 * most_jumps, animation->seconds > 0);
    return (trg_clip_needs){poses, TRG_MAX(most_keys * LEAST_EVALUATIONS_FOR_A_KEY, poses) *
                                       trg_sampler_pose_work(state)};
}

static uint32_t key_after(const trg_sampler *state, float time) {
    uint32_t low = 0;
    for (uint32_t high = state->key_count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (state->keys[middle].time <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// Samples the span that is the `index`th to be tried of the chosen clip, with no more than `*work`, which
// becomes the work that it took.
// Returns how many poses it holds, up to `most`.
static uint32_t try_span(trg_sampler *state, float from, float seconds, double share, uint32_t index,
                         double most, int64_t *work) {
    // Golden ratios keep to no rhythm that the motion may have.
    const double length = share * (seconds - from),
                 start = from + (seconds - from - length) * (index * 0x9E3779B9U) * 0x1p-32;
    const float to = (float)(start + length);
    trg_sampler trial = *state;
    trial.start = state->spare;
    trial.work_left = *work;
    trial.key_count = TRG_MIN(trial.key_count, key_after(&trial, to) + 1);
    uint32_t count = 0;
    from = (float)start;
    for (uint32_t next = key_after(&trial, from); next < trial.key_count && count < most; count++) {
        trg_sampler_evaluate(&trial, from, false, trial.start);
        from = trg_sampler_step(&trial, from, &next);
        if (from > to || trial.full)
            break;
        next += from == trial.keys[next].time;
    }
    *work -= trial.work_left;
    return count;
}

bool trg_clip_seems_hopeless(trg_sampler *state, float from, float seconds) {
    const double share = TRG_MAX(POSES_IN_A_SPAN / (trg_sampler_room(state) + 1),
                                 EVALUATIONS_IN_A_SPAN * (double)trg_sampler_pose_work(state) /
                                     (double)(state->work_left + 1));
    if (share * FEWEST_SPANS > 0.5 || state->full)
        return false;
    const uint32_t spans = (uint32_t)TRG_MAX(TRG_MIN(1 / (48 * share), MOST_SPANS), FEWEST_SPANS);
    const double poses_allowed = share * trg_sampler_room(state),
                 work_allowed = share * (double)state->work_left;
    const double too_much = 1.1 * spans;
    const double most_in_one = TRG_MAX(4, too_much / 16); // so that a few busy spans decide nothing
    double poses = 0, work = 0;
    for (uint32_t i = 0; i < spans && TRG_MAX(poses, work) < too_much; i++) {
        int64_t taken = (int64_t)(most_in_one * work_allowed);
        poses +=
            try_span(state, from, seconds, share, i, most_in_one * poses_allowed, &taken) / poses_allowed;
        work += (double)taken / work_allowed;
        trg_sampler_spend(state, taken);
    }
    return TRG_MAX(poses, work) >= too_much;
}

throng_result trg_clips_forecast(trg_sampler *state, const throng_clip *clips, uint32_t first) {
    const trg_gltf *gltf = state->rig->gltf;
    const uint32_t spans = 1 + SPANS_OF_ALL / (gltf->animation_count - first);
    const int64_t work_left = state->work_left;
    const double most_poses = 1.25 * trg_sampler_room(state) / PARTS,
                 most_work = 1.25 * (double)work_left / PARTS;
    double poses = 0, work = 0;
    for (uint32_t i = first; i < gltf->animation_count && !state->full; i++) {
        if (clips[i].refusal)
            continue;
        TRG_TRY(trg_sampler_choose(state, &gltf->animations[i]));
        for (uint32_t k = 0; k < spans && !state->full; k++) {
            // So that a few busy spans decide nothing.
            int64_t taken = (int64_t)(most_work / 8);
            const uint32_t count = try_span(state, 0, gltf->animations[i].seconds, 1.0 / PARTS / spans,
                                            i * spans + k, most_poses / 8, &taken);
            poses += count;
            work += (double)taken * count / (count + 1); // the last step leaves the span
            trg_sampler_spend(state, taken);
            state->full |= poses > most_poses + SPANS_OF_ALL || work > most_work;
        }
    }
    state->work_left = work_left;
    return THRONG_OK;
}
