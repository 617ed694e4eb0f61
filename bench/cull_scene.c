// The culling of a scene, on the CPU and on the GPU.
#include "base/clock.h"
#include "base/error.h"
#include "field_stage.h"
#include "plain_cull.h"

static throng_result add_beside_plain_loop(field_stage *field) {
    bench_trial *trial = field->stage.trial;
    plain_cull plain;
    throng_result result = plain_cull_open(&plain, &field->layout, &trial->error);
    if (result == THRONG_OK)
        result = plain_cull_time(&plain, trial);
    plain_cull_close(&plain);
    TRG_TRY(result);
    return field_stage_add_all(field);
}

typedef struct timed_draws {
    field_stage *field;
    recent_times times;
} timed_draws;

static throng_result draw_timed(void *user, float phase) {
    timed_draws *draws = user;
    const double start = trg_now_ms();
    TRG_TRY(field_stage_draw(draws->field, phase));
    recent_add(&draws->times, trg_now_ms() - start);
    return THRONG_OK;
}

static throng_result measure_static(field_stage *field) {
    TRG_TRY(add_beside_plain_loop(field));
    TRG_TRY(throng_scene_set_options(field->scene, &(throng_scene_options){.cull = THRONG_CULL_CPU}));
    frame_times times;
    timed_draws draws = {field};
    TRG_TRY(stage_measure(&field->stage, draw_timed, &draws, &times));
    field->stage.trial->ms = recent_median(&draws.times, STAGE_MAX_FRAMES);
    bench_note(field->stage.trial, "cpu_ms", times.cpu_ms);
    return field_stage_report(field, &times);
}

static throng_result run_static(bench_trial *trial) {
    trial->options.context.threads = 1;
    return field_stage_run(trial, 1000000, measure_static);
}

static throng_result measure_gpu(field_stage *field) {
    frame_times times;
    TRG_TRY(add_beside_plain_loop(field));
    TRG_TRY(field_stage_measure(field, &(throng_scene_options){.occlusion_off = true}, &times));
    TRG_TRY(field_stage_report(field, &times));
    field->stage.trial->ms = frame_pass_ms(&times, "cull");
    bench_note(field->stage.trial, "cpu_ms", times.cpu_ms);
    return THRONG_OK;
}

static throng_result run_gpu(bench_trial *trial) {
    return field_stage_run(trial, 10000000, measure_gpu);
}

const bench_case CULL_SCENE_CASES[] = {
    {"cull", "static", "the CPU time of a draw that culls and picks levels on one thread", run_static,
     .min_speedup = 60},
    {"cull", "gpu", "the GPU time of culling, level choice and bucketing", run_gpu, .max_ms = 0.25},
    {0},
};
