// Samples each animation into poses, more coarsely if they do not all fit.
#include "assets/gltf/motion/sampler.h"
#include "base/error.h"

// As a share of the model's size. It is checked at a few times only, so it is a little under the promised
// 0.1%.
#define TOLERANCE 0.0009

#define NO_ROOM "the file's clips have more motion than one model holds"

enum {
    ATTEMPTS = 3, // while the clips do not fit, each with a larger tolerance
    COARSENING = 4,
};

static throng_result write_pose(const trg_sampler *state, float *matrices) {
    for (size_t i = 0; i < state->rig->joint_count; i++)
        TRG_TRY(trg_affine64_to_matrix(&state->start[i], matrices + i * 16, state->rig->error));
    return THRONG_OK;
}

// It becomes the start of the next step.
static throng_result add_pose(trg_sampler *state, float time, bool early) {
    const size_t joints = state->rig->joint_count, count = (size_t)state->pose_count + 1;
    state->full |= count > state->most_poses;
    if (state->full)
        return THRONG_OK;
    // Copying the poses is as dear as making them, so their room doubles, and ends at just the limit.
    size_t room = state->most_poses;
    while (room / 2 >= count)
        room /= 2;
    if (!TRG_RESERVE(state->heap, state->times, room) ||
        !TRG_RESERVE(state->heap, state->poses, room * joints * 16))
        return trg_rig_out_of_memory(state->rig);
    trg_sampler_evaluate(state, time, early, state->start);
    state->times[state->pose_count] = time;
    return write_pose(state, state->poses + state->pose_count++ * joints * 16);
}

static throng_result sample_clip(trg_sampler *state, const trg_gltf_animation *animation) {
    TRG_TRY(trg_sampler_choose(state, animation));
    // Only a clip that has proved costly is worth a forecast.
    const int64_t costly_work = state->work_left - TRG_MOST_SAMPLING_WORK / 256;
    const double costly_poses = state->pose_count + trg_sampler_room(state) / 32;
    bool forecast = false;
    TRG_TRY(add_pose(state, 0, false));
    float time = 0;
    for (uint32_t next = 0; next < state->key_count && !state->full;) {
        if (!forecast && (state->work_left < costly_work || state->pose_count > costly_poses)) {
            forecast = true;
            if (trg_clip_seems_hopeless(state, time, animation->seconds))
                state->full = true;
        }
        time = trg_sampler_step(state, time, &next);
        TRG_TRY(add_pose(state, time, true));
        if (time == state->keys[next].time && state->keys[next++].jumps)
            TRG_TRY(add_pose(state, time, false));
    }
    return THRONG_OK;
}

// Refuses the clips that cannot fit at any tolerance.
static void admit_clips(trg_sampler *state, throng_clip *clips) {
    const trg_gltf *gltf = state->rig->gltf;
    trg_clip_needs all = {0};
    for (uint32_t i = 0; i < gltf->animation_count; i++) {
        const trg_clip_needs own = trg_clip_least_needs(state, &gltf->animations[i]);
        clips[i] = (throng_clip){.name = gltf->animations[i].name, .refusal = gltf->animations[i].refusal};
        if (!clips[i].refusal &&
            (all.poses + own.poses > state->most_poses || all.work + own.work > TRG_MOST_SAMPLING_WORK))
            clips[i].refusal = NO_ROOM;
        if (!clips[i].refusal)
            all = (trg_clip_needs){all.poses + own.poses, all.work + own.work};
    }
}

// Leaves `full` set if they do not all fit. The last attempt refuses those clips instead.
static throng_result sample_clips(trg_sampler *state, throng_clip *clips, bool last) {
    const trg_gltf *gltf = state->rig->gltf;
    state->work_left = TRG_MOST_SAMPLING_WORK;
    state->pose_count = 0;
    state->full = false;
    bool forecast = last;
    for (uint32_t i = 0; i < gltf->animation_count && !state->full; i++) {
        if (clips[i].refusal)
            continue;
        // Only clips that have proved costly are worth a forecast.
        if (!forecast && (state->pose_count > state->most_poses / 32 ||
                          state->work_left < TRG_MOST_SAMPLING_WORK / 32 * 31)) {
            forecast = true;
            TRG_TRY(trg_clips_forecast(state, clips, i));
        }
        const uint32_t first = state->pose_count;
        const throng_result result = state->full ? THRONG_OK : sample_clip(state, &gltf->animations[i]);
        if (result != THRONG_OK) {
            trg_error_prefix(state->rig->error, "animations[%u]", i);
            return result;
        }
        if (state->full && last) {
            clips[i].refusal = NO_ROOM;
            state->pose_count = first;
            state->full = false;
        }
        clips[i].pose_count = state->pose_count - first;
    }
    return THRONG_OK;
}

static throng_result fill_skin(trg_sampler *state, trg_blocks *memory, throng_skin *skin) {
    const uint32_t clip_count = state->rig->gltf->animation_count, joint_count = state->rig->joint_count;
    throng_clip *clips = trg_blocks_allocate(memory, clip_count, sizeof *clips);
    float *rest_pose = trg_blocks_allocate(memory, joint_count, 16 * sizeof(float));
    if (!clips || !rest_pose)
        return trg_rig_out_of_memory(state->rig);
    trg_sampler_evaluate(state, 0, false, state->start);
    TRG_TRY(write_pose(state, rest_pose));
    admit_clips(state, clips);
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
    trg_sampler state = {.rig = rig,
                         .heap = memory->heap,
                         .tolerance = TOLERANCE * size,
                         .most_poses = rig->gltf->most_posed_joints / TRG_MAX(rig->joint_count, 1)};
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
