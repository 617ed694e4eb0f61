// How time and memory grow with the standard field.
#include "base/clock.h"
#include "base/error.h"
#include "field_stage.h"

enum {
    MOST_IN_CALL = 10000000,
    QUICK_COUNT = 1000,
};

// Adds all copies but the first. Working out where they stand is left out of the time.
static throng_result add_rest(field_stage *field, double *ms) {
    const uint32_t count = field->layout.desc.count;
    *ms = 0;
    for (uint32_t first = 1; first < count; first += MOST_IN_CALL) {
        const uint32_t some = TRG_MIN(count - first, MOST_IN_CALL);
        field_place(&field->layout, first, some, field->placements);
        const throng_instances instances = field_instances(field->placements, some);
        const double start = trg_now_ms();
        TRG_TRY(throng_scene_add_many(field->scene, field->model, &instances, field->handles));
        *ms += trg_now_ms() - start;
    }
    return THRONG_OK;
}

static throng_result measure_growth(field_stage *field) {
    bench_stage *stage = &field->stage;
    bench_trial *trial = stage->trial;
    frame_times first, times;
    TRG_TRY(field_stage_add(field, 0, 1));
    TRG_TRY(stage_time(stage, field_stage_draw, field, 1, &first));
    double add_ms;
    TRG_TRY(add_rest(field, &add_ms));
    TRG_TRY(stage_time(stage, field_stage_draw, field, 1, &first));
    trial->ms = add_ms + first.frame_ms;
    stage->budget_ms = 2000;
    TRG_TRY(field_stage_measure(field, NULL, &times));
    bench_note(trial, "instances", (double)times.last.instances);
    bench_note(trial, "add_ms", add_ms);
    bench_note(trial, "first_frame_ms", first.frame_ms);
    bench_note(trial, "cpu_ms", times.cpu_ms);
    stage_note_passes(trial, "steady", &times);
    field_memory_note_totals(field);
    TRG_TRY(field_memory_time_copy(field));
    return stage_report(stage, &times);
}

static throng_result run_growth(bench_trial *trial, uint32_t count) {
    return field_stage_run_in_parts(trial, trial->options.quick ? QUICK_COUNT : count, MOST_IN_CALL,
                                    measure_growth);
}

static throng_result run_10k(bench_trial *trial) {
    return run_growth(trial, 10000);
}

static throng_result run_100k(bench_trial *trial) {
    return run_growth(trial, 100000);
}

static throng_result run_1m(bench_trial *trial) {
    return run_growth(trial, 1000000);
}

static throng_result run_10m(bench_trial *trial) {
    return run_growth(trial, 10000000);
}

static throng_result run_100m(bench_trial *trial) {
    return run_growth(trial, 100000000);
}

static const char SUMMARY[] = "adding the field and finishing its first frame, which sorts and uploads it";

const bench_case GROWTH_CASES[] = {
    {"growth", "10k", SUMMARY, run_10k},
    {"growth", "100k", SUMMARY, run_100k},
    {"growth", "1m", SUMMARY, run_1m},
    {"growth", "10m", SUMMARY, run_10m, .max_ms = 2000},
    {"growth", "100m", SUMMARY, run_100m, .named_only = true},
    {0},
};
