// Whole frames of a field in which only the camera moves.
#include "base/error.h"
#include "field_stage.h"

static throng_result measure_beside(field_stage *field, const throng_scene_options *baseline,
                                    frame_times *times) {
    bench_trial *trial = field->stage.trial;
    TRG_TRY(field_stage_add_all(field));
    TRG_TRY(field_stage_measure(field, NULL, times));
    TRG_TRY(field_stage_report(field, times));
    stage_note_passes(trial, "pass", times);
    trial->ms = times->frame_ms;
    frame_times plain;
    TRG_TRY(field_stage_measure(field, baseline, &plain));
    trial->baseline_ms = plain.frame_ms;
    bench_note(trial, "baseline_triangles", (double)plain.last.triangles);
    return THRONG_OK;
}

static throng_result measure_beside_no_culling(field_stage *field) {
    frame_times times;
    field->stage.trial->baseline = "the same levels with no culling";
    TRG_TRY(measure_beside(field, &(throng_scene_options){.cull = THRONG_CULL_OFF}, &times));
    if (field->path == flight_standard)
        bench_note_limit(field->stage.trial, "cpu_ms", times.cpu_ms, 0.2);
    else
        bench_note(field->stage.trial, "cpu_ms", times.cpu_ms);
    TRG_TRY(field_stage_measure(field, &(throng_scene_options){.compute_raster_off = true}, &times));
    bench_note(field->stage.trial, "compute_raster_off_ms", times.frame_ms);
    return THRONG_OK;
}

static throng_result measure_from_corner(field_stage *field) {
    field->path = flight_corner;
    return measure_beside_no_culling(field);
}

static throng_result measure_beside_plain_instancing(field_stage *field) {
    frame_times times;
    field->stage.trial->baseline = "plain instancing with no culling or levels";
    TRG_TRY(measure_beside(field, &(throng_scene_options){.cull = THRONG_CULL_OFF, .lod_off = true}, &times));
    bench_note(field->stage.trial, "cpu_ms", times.cpu_ms);
    return THRONG_OK;
}

static throng_result run_million(bench_trial *trial) {
    return field_stage_run(trial, 1000000, measure_beside_no_culling);
}

static throng_result run_corner(bench_trial *trial) {
    return field_stage_run(trial, 1000000, measure_from_corner);
}

static throng_result run_hundred_thousand(bench_trial *trial) {
    return field_stage_run(trial, 100000, measure_beside_plain_instancing);
}

const bench_case FIELD_STILL_CASES[] = {
    {"field", "1m", "a frame from the standard view", run_million, .max_ms = 5},
    {"field", "1m-corner", "a frame from a corner, with all in view", run_corner, .max_ms = 12},
    {"field", "100k", "a frame from the standard view", run_hundred_thousand, .min_speedup = 500},
    {0},
};
