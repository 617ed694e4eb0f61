// The culling of a scene, on the CPU and on the GPU.
#include "base/error.h"
#include "field_stage.h"
#include "plain_cull.h"

static throng_result measure_beside_plain_loop(field_stage *field, throng_cull_mode mode,
                                               frame_times *times) {
    bench_trial *trial = field->stage.trial;
    plain_cull plain;
    throng_result result = plain_cull_open(&plain, &field->layout, &trial->error);
    if (result == THRONG_OK)
        result = plain_cull_time(&plain, trial);
    plain_cull_close(&plain);
    TRG_TRY(result);
    TRG_TRY(field_stage_add_all(field));
    TRG_TRY(field_stage_measure(field, &(throng_scene_options){.cull = mode}, times));
    return field_stage_report(field, times);
}

static throng_result measure_static(field_stage *field) {
    frame_times times;
    TRG_TRY(measure_beside_plain_loop(field, THRONG_CULL_CPU, &times));
    field->stage.trial->ms = times.cpu_ms;
    return THRONG_OK;
}

static throng_result run_static(bench_trial *trial) {
    trial->options.context.threads = 1;
    return field_stage_run(trial, 1000000, measure_static);
}

static throng_result measure_gpu(field_stage *field) {
    frame_times times;
    TRG_TRY(measure_beside_plain_loop(field, THRONG_CULL_GPU, &times));
    field->stage.trial->ms = frame_pass_ms(&times, "cull");
    bench_note(field->stage.trial, "cpu_ms", times.cpu_ms);
    return THRONG_OK;
}

static throng_result run_gpu(bench_trial *trial) {
    return field_stage_run(trial, 10000000, measure_gpu);
}

const bench_case CULL_SCENE_CASES[] = {
    {"cull", "static", "all the CPU time of a frame that is culled on one thread", run_static,
     .min_speedup = 60},
    {"cull", "gpu", "the GPU time of culling, level choice and bucketing", run_gpu, .max_ms = 0.25},
    {0},
};
