#include "assets/gltf/motion/sampler.h"

#include <stdlib.h>

#include "assets/gltf/motion/channel.h"

#define SHORTEST_SECONDS 1e-4F

enum {
    REFINEMENTS = 2
};

static int compare_keys(const void *a, const void *b) {
    const float x = ((const trg_key *)a)->time, y = ((const trg_key *)b)->time;
    return (x > y) - (x < y);
}

throng_result trg_sampler_choose(trg_sampler *state, const trg_gltf_animation *animation) {
    const float seconds = animation->seconds;
    trg_player_choose(&state->player, animation);
    size_t count = 0;
    state->listing++;
    state->key_count = 0;
    if (!TRG_RESERVE(state->heap, state->keys, 1))
        return trg_rig_out_of_memory(state->rig);
    if (seconds > 0)
        state->keys[count++] = (trg_key){seconds, false};
    for (uint32_t i = 0; i < state->player.channel_count; i++) {
        const trg_gltf_channel *channel = &state->player.channels[i];
        uint32_t *listed = &state->listed[channel->times - state->rig->gltf->accessors];
        if (!TRG_RESERVE(state->heap, state->keys, count + channel->times->count))
            return trg_rig_out_of_memory(state->rig);
        for (uint32_t k = 0; k < channel->times->count; k++) {
            const trg_key next = {channel->times->values[k], k > 0 && trg_channel_jumps(channel, k)};
            if (next.time > 0 && (next.jumps || *listed != state->listing))
                state->keys[count++] = next;
        }
        *listed = state->listing;
    }
    trg_sampler_spend(state, (int64_t)count * 4);
    if (state->full)
        return THRONG_OK;
    qsort(state->keys, count, sizeof *state->keys, compare_keys);
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && state->keys[i].time == state->keys[state->key_count - 1].time)
            state->keys[state->key_count - 1].jumps |= state->keys[i].jumps;
        else
            state->keys[state->key_count++] = state->keys[i];
    }
    return THRONG_OK;
}

void trg_sampler_evaluate(trg_sampler *state, float time, bool early, trg_affine64 *pose) {
    trg_sampler_spend(state, trg_sampler_pose_work(state));
    trg_player_pose(&state->player, time, early, pose);
}

// Whether the change from `start` to `end`, which are the poses at `from` and `to`, is near enough at `time`.
static bool near_at(trg_sampler *state, float from, float to, float time, double tolerance) {
    if (state->full)
        return false;
    trg_sampler_evaluate(state, time, time == to, state->exact);
    const double share = ((double)time - from) / ((double)to - from);
    for (uint32_t i = 0; i < state->rig->joint_count; i++) {
        trg_affine64 linear;
        for (int column = 0; column < 4; column++)
            for (int row = 0; row < 3; row++)
                linear.columns[column][row] = (1 - share) * state->start[i].columns[column][row] +
                                              share * state->end[i].columns[column][row];
        const trg_rig_joint *joint = &state->rig->joints[i];
        if (trg_affine64_gap_squared(&linear, &state->exact[i], joint->min, joint->max) >
            tolerance * tolerance)
            return false;
    }
    return true;
}

// Whether one step from `from` to `to` will do. It passes `count` keys.
static bool reaches(trg_sampler *state, float from, float to, const trg_key *passed, uint32_t count) {
    // Uneven, so that whole turns cannot fall between them.
    static const float probes[] = {0.5F, 0.22F, 0.79F};
    trg_sampler_evaluate(state, to, true, state->end);
    for (uint32_t i = 0; i < count; i++)
        if (!near_at(state, from, to, passed[i].time, state->tolerance))
            return false;
    for (uint32_t i = 0; i <= count; i++) {
        const float low = i == 0 ? from : passed[i - 1].time, high = i == count ? to : passed[i].time;
        for (size_t k = 0; k < TRG_COUNT(probes); k++)
            if (!near_at(state, from, to, low + (high - low) * probes[k], state->tolerance))
                return false;
    }
    return true;
}

// The furthest time found before `beyond`, which is out of reach.
static float step_within_key(trg_sampler *state, float from, float beyond) {
    float reached = from;
    for (int refined = 0; refined < REFINEMENTS && !state->full; refined += reached > from) {
        const float middle = reached + (beyond - reached) / 2;
        if (beyond - from < SHORTEST_SECONDS || middle <= reached || middle >= beyond)
            break;
        if (reaches(state, from, middle, NULL, 0))
            reached = middle;
        else
            beyond = middle;
    }
    return reached > from ? reached : beyond;
}

// The furthest key found, from `next` on, which is in reach. No jump is passed.
static uint32_t step_over_keys(trg_sampler *state, float from, uint32_t next) {
    uint32_t reached = next;
    int failures = 0;
    for (uint32_t stride = 1; stride > 0 && failures < REFINEMENTS;
         stride = failures ? stride / 2 : stride * 2) {
        uint32_t tried = reached;
        while (tried - reached < stride && tried + 1 < state->key_count && !state->keys[tried].jumps)
            tried++;
        if (tried == reached)
            break;
        if (reaches(state, from, state->keys[tried].time, &state->keys[next], tried - next))
            reached = tried;
        else
            failures++;
    }
    return reached;
}

float trg_sampler_step(trg_sampler *state, float from, uint32_t *next) {
    if (!reaches(state, from, state->keys[*next].time, NULL, 0))
        return step_within_key(state, from, state->keys[*next].time);
    *next = step_over_keys(state, from, *next);
    return state->keys[*next].time;
}
