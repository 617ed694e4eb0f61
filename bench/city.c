// Occlusion culling beside none: among buildings, where it saves nearly all, and from above, where it cannot.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <throng/assets.h>

#include "base/error.h"
#include "failure.h"
#include "field_stage.h"
#include "system.h"

enum {
    COPIES = 1000000,
    COMPARED_VIEWS = 6,
};

static const char *const BUILDINGS[] = {"garage", "small-a", "small-b", "small-c", "small-d"};
static const throng_scene_options NO_OCCLUSION = {.occlusion_off = true};

// A quick run takes a thousandth, which has to be enough for occlusion to run.
static uint32_t copies(const bench_trial *trial) {
    return trial->options.quick ? 10 * COPIES : COPIES;
}

static throng_look fly_level(const field_layout *field, float aspect, float phase) {
    throng_look look = flight_standard(field, aspect, phase);
    look.eye[1] = look.target[1] = 0.2F * field->unit;
    return look;
}

// Straight down, from where the view holds a quarter of the field.
static throng_look fly_above(const field_layout *field, float aspect, float phase) {
    throng_look look = flight_standard(field, aspect, phase);
    for (int axis = 0; axis < 3; axis += 2) {
        look.up[axis] = look.target[axis] - look.eye[axis];
        look.target[axis] = look.eye[axis];
    }
    look.target[1] = 0;
    look.eye[1] = field->half_width * sqrtf(0.75F / aspect);
    return look;
}

// Each view is a cut from the one before.
static throng_result compare_pictures(field_stage *field, uint32_t *kept) {
    const throng_read_desc *read = &field->stage.read;
    const uint32_t *pixels = read->pixels;
    uint32_t differing = 0;
    for (int view = 1; view <= COMPARED_VIEWS; view++) {
        const float phase = (float)view / COMPARED_VIEWS;
        TRG_TRY(field_stage_read(field, NULL, STAGE_SKY, phase));
        memcpy(kept, pixels, read->size);
        TRG_TRY(field_stage_read(field, &NO_OCCLUSION, STAGE_SKY, phase));
        for (size_t i = 0; i < read->size / sizeof *kept; i++)
            differing += kept[i] != pixels[i];
    }
    bench_note_limit(field->stage.trial, "differing_pixels", differing, 0);
    return THRONG_OK;
}

static throng_result measure(field_stage *field, flight path) {
    bench_trial *trial = field->stage.trial;
    frame_times on, off;
    field->path = path;
    TRG_TRY(field_stage_measure(field, NULL, &on));
    TRG_TRY(field_stage_report(field, &on));
    for (uint32_t i = 0; i < on.pass_count; i++)
        bench_note_part(trial, "pass", on.passes[i].name, "gpu_ms", on.passes[i].gpu_ms);
    TRG_TRY(field_stage_measure(field, &NO_OCCLUSION, &off));
    trial->ms = on.frame_ms;
    trial->baseline = "the same with occlusion off";
    trial->baseline_ms = off.frame_ms;
    bench_note(trial, "baseline_drawn", (double)off.last.visible);
    uint32_t *kept = malloc(field->stage.read.size);
    const throng_result result = kept ? compare_pictures(field, kept) : failure_out_of_memory(&trial->error);
    free(kept);
    return result;
}

static throng_result measure_buildings(field_stage *field, bench_trial *trial) {
    TRG_TRY(stage_open(&field->stage, trial));
    throng_context *context = field->stage.context;
    throng_model models[TRG_COUNT(BUILDINGS)];
    field_box boxes[TRG_COUNT(BUILDINGS)];
    trial->model = trial->options.model_path;
    for (size_t i = 0; i < TRG_COUNT(BUILDINGS); i++) {
        char path[4096 + BENCH_MAX_NAME];
        snprintf(path, sizeof path, "%s/building-%s.glb", trial->model, BUILDINGS[i]);
        models[i] = throng_model_load(context, path, NULL);
        if (!models[i].id)
            return throng_last_error(context)->code;
        boxes[i] = field_model_box(context, models[i]);
    }
    const uint32_t count = bench_count(trial, copies(trial));
    field->layout = field_plan(&(field_desc){count, boxes, .model_count = TRG_COUNT(BUILDINGS)});
    field->scene = throng_scene_create(context, NULL);
    if (!field->scene)
        return throng_last_error(context)->code;
    field->placements = malloc(count * sizeof *field->placements);
    if (!field->placements)
        return failure_out_of_memory(&trial->error);
    field_place(&field->layout, 0, count, field->placements);
    TRG_TRY(field_add(&field->layout, field->scene, models, NULL, &trial->error));
    return measure(field, fly_level);
}

static throng_result measure_one_model(field_stage *field) {
    TRG_TRY(field_stage_add_all(field));
    return measure(field, fly_level);
}

static throng_result run_street(bench_trial *trial) {
    const char *path = trial->options.model_path;
    if (!path || !system_has_folder(path))
        return field_stage_run(trial, copies(trial), measure_one_model);
    field_stage field = {0};
    const throng_result result = measure_buildings(&field, trial);
    free(field.placements);
    return stage_close(&field.stage, result);
}

static throng_result measure_above(field_stage *field) {
    bench_trial *trial = field->stage.trial;
    TRG_TRY(field_stage_add_all(field));
    TRG_TRY(measure(field, fly_above));
    bench_note_limit(trial, "overhead_percent", 100 * (trial->ms / trial->baseline_ms - 1), 10);
    return THRONG_OK;
}

static throng_result run_above(bench_trial *trial) {
    return field_stage_run(trial, copies(trial), measure_above);
}

const bench_case CITY_CASES[] = {
    {"city", "1m", "a frame among buildings, level from 0.2 D up", run_street, .max_ms = 1.5,
     .min_speedup = 3, .model = "gltf/kenney-city"},
    {"city", "above", "a frame straight down, where nothing is hidden", .run = run_above},
    {0},
};
