// A field of running figures: its speed, and what an instance holds with every feature in use.
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <throng/animation.h>
#include <throng/query.h>
#include <throng/shadows.h>

#include "base/clock.h"
#include "base/error.h"
#include "failure.h"
#include "field_stage.h"
#include "random.h"

#define FIGURE "gltf/mannequiny/mannequiny.glb"

static const float SPACING = 0.75F; // in D
static const double BUDGET_MS = 1200;

// From 3 D above the middle of the near edge, across the field, swaying a little.
static throng_look fly_at_edge(const field_layout *field, float aspect, float phase) {
    throng_look look = field_view(field, aspect, 0.1F * sinf(2 * SCENES_PI * phase));
    const float shift[3] = {0, 3 * field->unit - look.eye[1], field->half_width};
    for (int axis = 0; axis < 3; axis++) {
        look.eye[axis] += shift[axis];
        look.target[axis] += shift[axis];
    }
    return look;
}

// The first clip whose name starts with "run", or else the first; none for a model without clips.
static throng_result find_run(const field_stage *field, uint32_t *run) {
    throng_model_info model;
    TRG_TRY(throng_model_get_info(field->stage.context, field->model, &model));
    *run = model.clip_count ? 0 : THRONG_REST_POSE;
    for (uint32_t i = model.clip_count; i-- > 0;) {
        throng_clip_info clip;
        TRG_TRY(throng_model_get_clip(field->stage.context, field->model, i, &clip));
        if (strncmp(clip.name, "run", 3) == 0)
            *run = i;
    }
    return THRONG_OK;
}

// Sets the copies from `first` on running, each at its own phase.
static throng_result start_running(field_stage *field, uint32_t first, uint32_t count, float blend_seconds) {
    throng_animations running = {count, {.blend_seconds = blend_seconds}};
    TRG_TRY(find_run(field, &running.common.clip));
    if (running.common.clip == THRONG_REST_POSE)
        return THRONG_OK;
    float *phases = malloc(count * sizeof *phases);
    if (!phases)
        return failure_out_of_memory(&field->stage.trial->error);
    uint64_t seed = first + (blend_seconds > 0);
    for (uint32_t i = 0; i < count; i++)
        phases[i] = random_between(&seed, 0, 1);
    running.phases.data = phases;
    const throng_result result =
        throng_scene_play_many(field->scene, (throng_array){field->handles + first}, &running);
    free(phases);
    return result;
}

static throng_result draw_later(void *user, float phase) {
    const field_stage *field = user;
    TRG_TRY(throng_scene_set_time(field->scene, throng_scene_time(field->scene) + 1.0 / 60));
    return field_stage_draw(user, phase);
}

static throng_result measure_standing(field_stage *field) {
    throng_context *context = field->stage.context;
    throng_scene_destroy(field->scene);
    TRG_TRY(throng_model_destroy(context, field->model));
    TRG_TRY(field_stage_load(field, &(throng_load_options){.no_animation = true}));
    TRG_TRY(field_stage_add_all(field));
    frame_times times;
    TRG_TRY(stage_measure(&field->stage, field_stage_draw, field, &times));
    return stage_report_baseline(&field->stage, "the same figures standing still, with no skin", &times,
                                 "-standing");
}

static throng_result measure_speed(field_stage *field) {
    bench_trial *trial = field->stage.trial;
    field->stage.budget_ms = BUDGET_MS;
    field->path = fly_at_edge;
    TRG_TRY(field_stage_add_all(field));
    TRG_TRY(start_running(field, 0, field->layout.desc.count, 0));
    frame_times times;
    TRG_TRY(stage_measure(&field->stage, draw_later, field, &times));
    trial->ms = times.frame_ms;
    bench_note_limit(trial, "cpu_ms", times.cpu_ms, 0.2);
    bench_note(trial, "uploaded_bytes", times.uploaded_bytes);
    TRG_TRY(field_stage_report(field, &times));
    stage_note_passes(trial, "running", &times);
    return measure_standing(field);
}

// Adds copies with ids, in the middle of a blend, queries them and draws them.
static throng_result use_everything(field_stage *field, uint32_t first, uint32_t count, frame_times *times) {
    TRG_TRY(field_stage_add(field, first, count));
    for (uint32_t i = first; i < first + count; i++)
        TRG_TRY(throng_scene_set_id(field->scene, field->handles[i], i + 1));
    TRG_TRY(start_running(field, first, count, 0));
    TRG_TRY(start_running(field, first, count, 60));
    const float *at = field->placements[0].position, unit = field->layout.unit;
    const throng_ray ray = {{at[0], 2 * unit, at[2]}, {0, -1, 0}};
    throng_hit hit;
    TRG_TRY(throng_scene_cast_ray(field->scene, &ray, &hit));
    return stage_time(&field->stage, draw_later, field, 1, times);
}

static throng_result measure_memory(field_stage *field) {
    bench_trial *trial = field->stage.trial;
    const uint32_t added = field->layout.desc.count - 1;
    frame_times times;
    field->path = fly_at_edge;
    field->stage.budget_ms = BUDGET_MS / 4;
    TRG_TRY(throng_scene_set_options(field->scene, &(throng_scene_options){.shadows = true}));
    TRG_TRY(throng_scene_set_shadows(field->scene, &(throng_shadows){.size = trial->options.quick ? 128 : 0,
                                                                     .distance = 40 * field->layout.unit}));
    TRG_TRY(use_everything(field, 0, 1, &times));
    TRG_TRY(stage_measure(&field->stage, draw_later, field, &times));
    const throng_memory before = throng_memory_usage(field->stage.context);
    const double start = trg_now_ms();
    TRG_TRY(use_everything(field, 1, added, &times));
    trial->ms = trg_now_ms() - start;
    TRG_TRY(stage_measure(&field->stage, draw_later, field, &times));
    TRG_TRY(field_memory_report(field, &before, 140));
    TRG_TRY(field_stage_report(field, &times));
    stage_note_passes(trial, "everything", &times);
    return THRONG_OK;
}

static throng_result run_speed(bench_trial *trial) {
    return field_stage_run_spaced(trial, 100000, SPACING, measure_speed);
}

static throng_result run_memory(bench_trial *trial) {
    return field_stage_run_spaced(trial, 1000000, SPACING, measure_memory);
}

const bench_case CROWD_CASES[] = {
    {"crowd", "100k", "a frame of running figures, from 3 D above the field's edge", run_speed, .max_ms = 16,
     .model = FIGURE},
    {"crowd", "memory",
     "adding, playing and querying the figures, and their first frame; the bytes then held", run_memory,
     .model = FIGURE},
    {0},
};
