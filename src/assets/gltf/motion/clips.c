// Samples each animation into poses. From each pose it goes as far as a linear change of the matrices stays
// near the true motion: over several keys where that is slow, and over a part of one where it is fast.
#include <stdlib.h>
#include <string.h>

#include "assets/gltf/motion/channel.h"
#include "assets/gltf/motion/player.h"
#include "base/error.h"

// As a share of the model's size. It is checked at a few times only, so it is a little under the promised
// 0.1%.
#define TOLERANCE 0.0009
#define SHORTEST_SECONDS 1e-4F

enum {
    ATTEMPTS = 3, // while the clips do not fit, each with a larger tolerance
    COARSENING = 4,
    MOST_WORK = 1 << 26, // in one attempt: channels, links and joints evaluated, and keys sorted
    REFINEMENTS = 2,
    LEAST_EVALUATIONS_FOR_A_KEY = 3,
    // A forecast samples short spans, each of which may take this much if the clip is to fit.
    POSES_IN_A_SPAN = 8,
    EVALUATIONS_IN_A_SPAN = 160,
    FEWEST_SPANS = 6,
    MOST_SPANS = 256,
};

typedef struct key {
    float time;
    bool jumps;
} key;

typedef struct sampler {
    const trg_rig *rig;
    trg_heap *heap;
    trg_player player;
    trg_affine *start, *end, *exact, *spare; // poses
    double tolerance;
    int64_t work_left;
    uint32_t *listed; // for each accessor, the `listing` that last took its times
    uint32_t listing;
    key *keys; // of the clip in hand: rising, above 0, and up to its end
    uint32_t key_count;
    float *times, *poses; // of all clips
    uint32_t pose_count;
    bool full; // of poses or of work
} sampler;

static int compare_keys(const void *a, const void *b) {
    const float x = ((const key *)a)->time, y = ((const key *)b)->time;
    return (x > y) - (x < y);
}

static void spend(sampler *state, int64_t work) {
    state->work_left -= work;
    state->full |= state->work_left < 0;
}

static throng_result list_keys(sampler *state, float seconds) {
    size_t count = 0;
    state->listing++;
    state->key_count = 0;
    if (!TRG_RESERVE(state->heap, state->keys, 1))
        return trg_rig_out_of_memory(state->rig);
    if (seconds > 0)
        state->keys[count++] = (key){seconds, false};
    for (uint32_t i = 0; i < state->player.channel_count; i++) {
        const trg_gltf_channel *channel = &state->player.channels[i];
        uint32_t *listed = &state->listed[channel->times - state->rig->gltf->accessors];
        if (!TRG_RESERVE(state->heap, state->keys, count + channel->times->count))
            return trg_rig_out_of_memory(state->rig);
        for (uint32_t k = 0; k < channel->times->count; k++) {
            const key next = {channel->times->values[k], k > 0 && trg_channel_jumps(channel, k)};
            if (next.time > 0 && (next.jumps || *listed != state->listing))
                state->keys[count++] = next;
        }
        *listed = state->listing;
    }
    spend(state, (int64_t)count * 4);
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

static int64_t work_of_a_pose(const sampler *state) {
    return (int64_t)state->player.channel_count + state->player.link_count + state->rig->joint_count;
}

static void evaluate(sampler *state, float time, bool early, trg_affine *pose) {
    spend(state, work_of_a_pose(state));
    trg_player_pose(&state->player, time, early, pose);
}

// Whether the change from `start` to `end`, which are the poses at `from` and `to`, is near enough at `time`.
static bool near_at(sampler *state, float from, float to, float time, double tolerance) {
    if (state->full)
        return false;
    evaluate(state, time, time == to, state->exact);
    const double share = ((double)time - from) / ((double)to - from);
    for (uint32_t i = 0; i < state->rig->joint_count; i++) {
        trg_affine linear;
        for (int column = 0; column < 4; column++)
            for (int row = 0; row < 3; row++)
                linear.columns[column][row] = (1 - share) * state->start[i].columns[column][row] +
                                              share * state->end[i].columns[column][row];
        const trg_rig_joint *joint = &state->rig->joints[i];
        if (trg_affine_gap_squared(&linear, &state->exact[i], joint->min, joint->max) > tolerance * tolerance)
            return false;
    }
    return true;
}

// Whether one step from `from` to `to` will do. It passes `count` keys.
static bool reaches(sampler *state, float from, float to, const key *passed, uint32_t count) {
    // Uneven, so that whole turns cannot fall between them.
    static const float probes[] = {0.5F, 0.22F, 0.79F};
    evaluate(state, to, true, state->end);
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
static float step_within_key(sampler *state, float from, float beyond) {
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
static uint32_t step_over_keys(sampler *state, float from, uint32_t next) {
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

static throng_result write_pose(const sampler *state, float *matrices) {
    for (size_t i = 0; i < state->rig->joint_count; i++)
        TRG_TRY(trg_affine_to_matrix(&state->start[i], matrices + i * 16, state->rig->error));
    return THRONG_OK;
}

// It becomes the start of the next step.
static throng_result add_pose(sampler *state, float time, bool early) {
    const size_t joints = state->rig->joint_count, count = (size_t)state->pose_count + 1;
    state->full |= count * joints > state->rig->gltf->most_posed_joints;
    if (state->full)
        return THRONG_OK;
    if (!TRG_RESERVE(state->heap, state->times, count) ||
        !TRG_RESERVE(state->heap, state->poses, count * joints * 16))
        return trg_rig_out_of_memory(state->rig);
    evaluate(state, time, early, state->start);
    state->times[state->pose_count] = time;
    return write_pose(state, state->poses + state->pose_count++ * joints * 16);
}

// The time of the pose after the one at `from`. `*next` is the first key after `from`, and becomes the first
// at or after the result.
static float step(sampler *state, float from, uint32_t *next) {
    if (!reaches(state, from, state->keys[*next].time, NULL, 0))
        return step_within_key(state, from, state->keys[*next].time);
    *next = step_over_keys(state, from, *next);
    return state->keys[*next].time;
}

static uint32_t key_after(const sampler *state, float time) {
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

// Counts the poses between two times, until the trial's work runs out.
static uint32_t count_poses(sampler *trial, float from, float to, double most) {
    uint32_t count = 0;
    trial->key_count = TRG_MIN(trial->key_count, key_after(trial, to) + 1);
    for (uint32_t next = key_after(trial, from); next < trial->key_count && count < most; count++) {
        evaluate(trial, from, false, trial->start);
        from = step(trial, from, &next);
        if (from > to || trial->full)
            break;
        next += from == trial->keys[next].time;
    }
    return count;
}

static double room_for_poses(const sampler *state) {
    const uint32_t most = state->rig->gltf->most_posed_joints / TRG_MAX(state->rig->joint_count, 1);
    return most - state->pose_count;
}

// Whether the rest of the clip seems to need a tenth more than there is left, of poses or of work.
static bool seems_hopeless(sampler *state, float from, float seconds) {
    const double share =
        TRG_MAX(POSES_IN_A_SPAN / (room_for_poses(state) + 1),
                EVALUATIONS_IN_A_SPAN * (double)work_of_a_pose(state) / (double)(state->work_left + 1));
    if (share * FEWEST_SPANS > 0.5 || state->full)
        return false;
    const uint32_t spans = (uint32_t)TRG_MAX(TRG_MIN(1 / (48 * share), MOST_SPANS), FEWEST_SPANS);
    const double poses_allowed = share * room_for_poses(state),
                 work_allowed = share * (double)state->work_left;
    const double too_much = 1.1 * spans;
    const double most_in_one = TRG_MAX(4, too_much / 16); // so that a few busy spans decide nothing
    const double length = share * (seconds - from);
    double poses = 0, work = 0;
    for (uint32_t i = 0; i < spans && TRG_MAX(poses, work) < too_much; i++) {
        // Golden ratios keep to no rhythm that the motion may have.
        const double start = from + (seconds - from - length) * (i * 0x9E3779B9U) * 0x1p-32;
        const int64_t granted = (int64_t)(most_in_one * work_allowed);
        sampler trial = *state;
        trial.start = state->spare;
        trial.work_left = granted;
        poses += count_poses(&trial, (float)start, (float)(start + length), most_in_one * poses_allowed) /
                 poses_allowed;
        work += (double)(granted - trial.work_left) / work_allowed;
        spend(state, granted - trial.work_left);
    }
    return TRG_MAX(poses, work) >= too_much;
}

static throng_result sample_clip(sampler *state, const trg_gltf_animation *animation) {
    trg_player_choose(&state->player, animation);
    TRG_TRY(list_keys(state, animation->seconds));
    state->full |= state->key_count * work_of_a_pose(state) * LEAST_EVALUATIONS_FOR_A_KEY > state->work_left;
    // Only a clip that has proved costly is worth a forecast.
    const int64_t costly_work = state->work_left - MOST_WORK / 256;
    const double costly_poses = state->pose_count + room_for_poses(state) / 32;
    bool forecast = false;
    TRG_TRY(add_pose(state, 0, false));
    float time = 0;
    for (uint32_t next = 0; next < state->key_count && !state->full;) {
        if (!forecast && (state->work_left < costly_work || state->pose_count > costly_poses)) {
            forecast = true;
            if (seems_hopeless(state, time, animation->seconds))
                state->full = true;
        }
        time = step(state, time, &next);
        TRG_TRY(add_pose(state, time, true));
        if (time == state->keys[next].time && state->keys[next++].jumps)
            TRG_TRY(add_pose(state, time, false));
    }
    return THRONG_OK;
}

// Leaves `full` set if they do not all fit. The last attempt refuses those clips instead.
static throng_result sample_clips(sampler *state, throng_clip *clips, bool last) {
    const trg_gltf *gltf = state->rig->gltf;
    state->work_left = MOST_WORK;
    state->pose_count = 0;
    state->full = false;
    for (uint32_t i = 0; i < gltf->animation_count && !state->full; i++) {
        const trg_gltf_animation *animation = &gltf->animations[i];
        const uint32_t first = state->pose_count;
        clips[i] = (throng_clip){.name = animation->name, .refusal = animation->refusal};
        const throng_result result = animation->refusal ? THRONG_OK : sample_clip(state, animation);
        if (result != THRONG_OK) {
            trg_error_prefix(state->rig->error, "animations[%u]", i);
            return result;
        }
        if (state->full && last) {
            clips[i].refusal = "the file's clips have more motion than one model holds";
            state->pose_count = first;
            state->full = false;
        }
        clips[i].pose_count = state->pose_count - first;
    }
    return THRONG_OK;
}

static throng_result fill_skin(sampler *state, trg_blocks *memory, throng_skin *skin) {
    const uint32_t clip_count = state->rig->gltf->animation_count, joint_count = state->rig->joint_count;
    throng_clip *clips = trg_blocks_allocate(memory, clip_count, sizeof *clips);
    float *rest_pose = trg_blocks_allocate(memory, joint_count, 16 * sizeof(float));
    if (!clips || !rest_pose)
        return trg_rig_out_of_memory(state->rig);
    evaluate(state, 0, false, state->start);
    TRG_TRY(write_pose(state, rest_pose));
    for (int attempt = 1; attempt == 1 || state->full; attempt++) {
        TRG_TRY(sample_clips(state, clips, attempt == ATTEMPTS));
        state->tolerance *= COARSENING;
    }
    for (size_t i = 0, first = 0; i < clip_count; first += clips[i++].pose_count) {
        if (clips[i].refusal)
            continue;
        clips[i].times = state->times + first;
        clips[i].poses = state->poses + first * joint_count * 16;
    }
    *skin = (throng_skin){joint_count, rest_pose, clips, clip_count};
    return THRONG_OK;
}

throng_result trg_rig_sample(const trg_rig *rig, float size, trg_blocks *memory, const throng_skin **skin) {
    trg_blocks scratch = {.heap = memory->heap};
    sampler state = {.rig = rig, .heap = memory->heap, .tolerance = TOLERANCE * size};
    throng_skin *made = trg_blocks_allocate(memory, 1, sizeof *made);
    state.listed = trg_blocks_allocate(&scratch, rig->gltf->accessor_count, sizeof *state.listed);
    state.start = trg_blocks_allocate(&scratch, rig->joint_count, sizeof *state.start);
    state.end = trg_blocks_allocate(&scratch, rig->joint_count, sizeof *state.end);
    state.exact = trg_blocks_allocate(&scratch, rig->joint_count, sizeof *state.exact);
    state.spare = trg_blocks_allocate(&scratch, rig->joint_count, sizeof *state.spare);
    const bool ready = made && state.listed && state.start && state.end && state.exact && state.spare &&
                       trg_player_begin(&state.player, rig, &scratch);
    const throng_result result = ready ? fill_skin(&state, memory, made) : trg_rig_out_of_memory(rig);
    const bool kept_times = trg_blocks_adopt(memory, state.times),
               kept_poses = trg_blocks_adopt(memory, state.poses);
    trg_free(state.heap, state.keys);
    trg_blocks_free(&scratch);
    *skin = made;
    return kept_times && kept_poses ? result : trg_rig_out_of_memory(rig);
}
