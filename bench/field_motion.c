// Fields whose instances move: a few of them, or all.
#include <math.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/error.h"
#include "failure.h"
#include "field_stage.h"
#include "random.h"

enum {
    FEW = 100, // one in this many
    SWARM_STRETCHES = 10,
};

typedef struct motion {
    field_stage *field;
    float (*steps)[2]; // x and z, for each frame
    uint32_t movers,
        first;    // evenly spaced placements from `first` on, so that neither memory nor space is shared
    bool set_all; // whether the scene is given every instance again, or the movers alone
    field_placement *listed; // the movers and their handles, packed, as a simulation hands them over
    throng_instance *listed_handles;
    bool read_back;
    uint32_t frames_read;
    recent_times roam_times, set_times;
} motion;

// A tenth of a cell a frame on average, so that 2,000 frames leave nothing near its first neighbours.
static void choose_steps(motion *moving) {
    const field_layout *layout = &moving->field->layout;
    uint64_t state = 1;
    for (uint32_t i = 0; i < layout->desc.count; i++) {
        const float *turn = moving->field->placements[i].rotation;
        const float speed = layout->pitch * random_between(&state, 0.05F, 0.15F);
        moving->steps[i][0] = speed * 2 * turn[1] * turn[3];
        moving->steps[i][1] = speed * (turn[3] * turn[3] - turn[1] * turn[1]);
    }
}

// Each walks the way it faces, and comes back in at the far edge, which keeps the field evenly filled.
static void roam(motion *moving) {
    const float edge = moving->field->layout.half_width;
    const uint32_t step = moving->movers ? moving->field->layout.desc.count / moving->movers : 0;
    for (uint32_t i = moving->first; i < moving->movers * step; i += step) {
        float *position = moving->field->placements[i].position;
        for (size_t axis = 0; axis < 2; axis++) {
            const float next = position[2 * axis] + moving->steps[i][axis];
            position[2 * axis] = fabsf(next) > edge ? next - copysignf(2 * edge, next) : next;
        }
        if (step > 1) {
            moving->listed[i / step] = moving->field->placements[i];
            moving->listed_handles[i / step] = moving->field->handles[i];
        }
    }
    moving->first = step ? (moving->first + 1) % step : 0;
}

static void count_read(void *user, void *pixels) {
    (void)pixels;
    ((motion *)user)->frames_read++;
}

static throng_result draw_motion(void *user, float phase) {
    motion *moving = user;
    field_stage *field = moving->field;
    const uint32_t count = field->layout.desc.count;
    const double start = trg_now_ms();
    roam(moving);
    const double roamed = trg_now_ms();
    const bool all = moving->set_all || moving->movers == count;
    const throng_instances moved =
        all ? field_instances(field->placements, count) : field_instances(moving->listed, moving->movers);
    TRG_TRY(throng_scene_set_many(field->scene,
                                  (throng_array){all ? field->handles : moving->listed_handles, 0}, &moved));
    recent_add(&moving->set_times, trg_now_ms() - roamed);
    recent_add(&moving->roam_times, roamed - start);
    TRG_TRY(field_stage_draw(field, phase));
    if (!moving->read_back)
        return THRONG_OK;
    throng_read_desc read = field->stage.read;
    read.done = count_read;
    read.user = moving;
    return throng_target_read(field->stage.context, field->stage.target, &read);
}

static throng_result measure_few(motion *moving) {
    field_stage *field = moving->field;
    bench_trial *trial = field->stage.trial;
    frame_times still, few, all;
    TRG_TRY(field_stage_measure(field, NULL, &still));
    moving->movers = field->layout.desc.count / FEW;
    TRG_TRY(stage_measure(&field->stage, draw_motion, moving, &few));
    const double set_ms = recent_median(&moving->set_times, few.frames);
    trial->ms = set_ms + few.cpu_ms;
    TRG_TRY(field_stage_report(field, &few));
    bench_note(trial, "frame_ms", few.frame_ms);
    bench_note(trial, "moved", moving->movers);
    bench_note(trial, "set_ms", set_ms);
    bench_note(trial, "still_uploaded_bytes", still.uploaded_bytes);
    bench_note_limit(trial, "uploaded_bytes_each",
                     (few.uploaded_bytes - still.uploaded_bytes) / moving->movers, 64);

    moving->set_all = true;
    TRG_TRY(stage_measure(&field->stage, draw_motion, moving, &all));
    trial->baseline = "setting every instance again";
    trial->baseline_ms = recent_median(&moving->set_times, all.frames) + all.cpu_ms;
    return THRONG_OK;
}

static throng_result measure_swarm(motion *moving) {
    field_stage *field = moving->field;
    bench_trial *trial = field->stage.trial;
    frame_times times;
    moving->read_back = true;
    TRG_TRY(stage_measure(&field->stage, draw_motion, moving, &times));
    trial->baseline = "the floor: the same frames with nothing moving";
    trial->baseline_ms = times.frame_ms;

    // Each stretch flies the same path, so that the first and the last can be compared.
    const uint32_t stretch = trial->options.quick ? 2 : STAGE_MAX_FRAMES;
    double stretch_ms[SWARM_STRETCHES], roam_ms[SWARM_STRETCHES];
    moving->movers = field->layout.desc.count;
    TRG_TRY(stage_time(&field->stage, draw_motion, moving, 4, &times));
    moving->frames_read = 0;
    for (uint32_t i = 0; i < SWARM_STRETCHES; i++) {
        TRG_TRY(stage_time(&field->stage, draw_motion, moving, stretch, &times));
        stretch_ms[i] = times.frame_ms;
        roam_ms[i] = recent_median(&moving->roam_times, stretch);
        trial->ms += times.frame_ms / SWARM_STRETCHES;
    }
    times.frames = stretch * SWARM_STRETCHES;
    TRG_TRY(field_stage_report(field, &times));
    bench_note(trial, "frames_read", moving->frames_read);
    bench_note(trial, "simulation_ms", roam_ms[SWARM_STRETCHES - 1]);
    bench_note(trial, "first_simulation_ms", roam_ms[0]);
    bench_note(trial, "set_ms", recent_median(&moving->set_times, stretch));
    bench_note(trial, "cpu_ms", times.cpu_ms);
    bench_note(trial, "uploaded_bytes_each", times.uploaded_bytes / moving->movers);
    bench_note(trial, "first_stretch_ms", stretch_ms[0]);
    bench_note(trial, "last_stretch_ms", stretch_ms[SWARM_STRETCHES - 1]);
    // "No slower", with a twentieth allowed for the noise between two stretches.
    bench_note_limit(trial, "last_over_first", stretch_ms[SWARM_STRETCHES - 1] / stretch_ms[0], 1.05);
    return THRONG_OK;
}

static throng_result with_motion(field_stage *field, throng_result (*measure)(motion *moving)) {
    TRG_TRY(field_stage_add_all(field));
    const size_t count = field->layout.desc.count;
    motion moving = {.field = field,
                     .steps = malloc(count * sizeof *moving.steps),
                     .listed = malloc(count / FEW * sizeof *moving.listed),
                     .listed_handles = malloc(count / FEW * sizeof *moving.listed_handles)};
    throng_result result;
    if (moving.steps && moving.listed && moving.listed_handles) {
        choose_steps(&moving);
        result = measure(&moving);
    } else {
        result = failure_out_of_memory(&field->stage.trial->error);
    }
    free(moving.steps);
    free(moving.listed);
    free(moving.listed_handles);
    return result;
}

static throng_result few_on(field_stage *field) {
    return with_motion(field, measure_few);
}

static throng_result swarm_on(field_stage *field) {
    return with_motion(field, measure_swarm);
}

static throng_result run_moving(bench_trial *trial) {
    return field_stage_run(trial, 1000000, few_on);
}

static throng_result run_swarm(bench_trial *trial) {
    return field_stage_run(trial, 500000, swarm_on);
}

const bench_case FIELD_MOTION_CASES[] = {
    {"field", "moving", "the CPU time of a frame in which one in a hundred is moved", run_moving,
     .max_ms = 1.5},
    {"field", "swarm", "a frame in which all roam, are set from strided arrays and are read back", run_swarm,
     .max_ms = 16},
    {0},
};
