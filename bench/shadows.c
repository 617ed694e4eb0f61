// The forest under the sun's shadows.
#include <throng/shadows.h>

#include "base/error.h"
#include "field_stage.h"

static throng_result measure(field_stage *field) {
    bench_trial *trial = field->stage.trial;
    const throng_shadows shadows = {
        .cascades = 4, .size = trial->options.quick ? 128 : 2048, .distance = 40 * field->layout.unit};
    frame_times shaded, plain;
    field->stage.budget_ms = 1200;
    TRG_TRY(field_stage_add_all(field));
    TRG_TRY(throng_scene_set_shadows(field->scene, &shadows));
    TRG_TRY(field_stage_measure(field, &(throng_scene_options){.shadows = true}, &shaded));
    trial->ms = shaded.frame_ms;
    bench_note(trial, "cpu_ms", shaded.cpu_ms);
    TRG_TRY(field_stage_report(field, &shaded));
    stage_note_passes(trial, "shaded", &shaded);

    TRG_TRY(field_stage_measure(field, NULL, &plain));
    return stage_report_baseline(&field->stage, "shadows off", &plain, "-off");
}

static throng_result run(bench_trial *trial) {
    return field_stage_run_spaced(trial, 1000000, 0.5F, measure);
}

const bench_case SHADOW_CASES[] = {
    {"shadows", "forest", "a frame from the standard view, with four cascades that reach 40 D", run,
     .max_ms = 16, .model = "gltf/masked-trees/scene.gltf"},
    {0},
};
