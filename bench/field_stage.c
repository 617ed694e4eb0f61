#include "field_stage.h"

#include <stdlib.h>
#include <throng/assets.h>

#include "base/error.h"
#include "failure.h"
#include "plain_cull.h"
#include "shape.h"

static throng_model make_model(bench_trial *trial, throng_context *context,
                               const throng_load_options *options) {
    trial->model = trial->options.model_path;
    if (trial->model)
        return throng_model_load(context, trial->model, options);
    trial->model = "a generated ball of 4,096 triangles";
    shape ball = shape_bumpy_ball(4096);
    return shape_to_model(&ball, context, NULL, &trial->error);
}

throng_result field_stage_load(field_stage *field, const throng_load_options *options) {
    bench_trial *trial = field->stage.trial;
    throng_context *context = field->stage.context;
    field->model = make_model(trial, context, options);
    field->scene = field->model.id ? throng_scene_create(context, NULL) : NULL;
    if (!field->scene)
        return trial->error.code ? trial->error.code : throng_last_error(context)->code;
    return THRONG_OK;
}

static throng_result open_field(field_stage *field, bench_trial *trial, uint32_t count, float spacing) {
    TRG_TRY(stage_open(&field->stage, trial));
    TRG_TRY(field_stage_load(field, NULL));
    field->box = field_model_box(field->stage.context, field->model);
    field->layout =
        field_plan(&(field_desc){.count = count, .boxes = &field->box, .model_count = 1, .spacing = spacing});
    field->placements = malloc(field->held * sizeof *field->placements);
    field->handles = malloc(field->held * sizeof *field->handles);
    if (!field->placements || !field->handles)
        return failure_out_of_memory(&trial->error);
    field_place(&field->layout, 0, field->held, field->placements);
    return THRONG_OK;
}

static throng_result run_field(bench_trial *trial, uint32_t count, uint32_t most_held, float spacing,
                               throng_result (*measure)(field_stage *field)) {
    field_stage field = {.held = TRG_MIN(count, most_held), .path = flight_standard};
    throng_result result = open_field(&field, trial, count, spacing);
    if (result == THRONG_OK)
        result = measure(&field);
    free(field.placements);
    free(field.handles);
    return stage_close(&field.stage, result);
}

throng_result field_stage_run(bench_trial *trial, uint32_t count,
                              throng_result (*measure)(field_stage *field)) {
    return field_stage_run_spaced(trial, count, 0, measure);
}

throng_result field_stage_run_spaced(bench_trial *trial, uint32_t count, float spacing,
                                     throng_result (*measure)(field_stage *field)) {
    return run_field(trial, bench_count(trial, count), UINT32_MAX, spacing, measure);
}

throng_result field_stage_run_in_parts(bench_trial *trial, uint32_t count, uint32_t most_held,
                                       throng_result (*measure)(field_stage *field)) {
    return run_field(trial, count, most_held, 0, measure);
}

throng_result field_stage_add(field_stage *field, uint32_t first, uint32_t count) {
    const throng_instances instances =
        field_instances(field->placements + first, TRG_MIN(count, field->layout.desc.count - first));
    return throng_scene_add_many(field->scene, field->model, &instances, field->handles + first);
}

static throng_camera camera_at(const field_stage *field, float phase) {
    const throng_look look = field->path(&field->layout, bench_aspect(field->stage.trial), phase);
    return throng_camera_look(&look);
}

throng_result field_stage_draw(void *user, float phase) {
    const field_stage *field = user;
    const throng_camera camera = camera_at(field, phase);
    return throng_scene_draw(field->scene, &camera);
}

throng_result field_stage_measure(field_stage *field, const throng_scene_options *options,
                                  frame_times *times) {
    TRG_TRY(throng_scene_set_options(field->scene, options));
    return stage_measure(&field->stage, field_stage_draw, field, times);
}

throng_result field_stage_read(field_stage *field, const throng_scene_options *options, throng_color ground,
                               float phase) {
    bench_stage *stage = &field->stage;
    TRG_TRY(throng_scene_set_options(field->scene, options));
    TRG_TRY(throng_clear(stage->context, ground));
    TRG_TRY(field_stage_draw(field, phase));
    TRG_TRY(throng_target_read(stage->context, stage->target, &stage->read));
    return throng_finish(stage->context);
}

throng_result field_stage_report(field_stage *field, const frame_times *times) {
    bench_trial *trial = field->stage.trial;
    const throng_camera camera = camera_at(field, 1);
    throng_frustum frustum;
    TRG_TRY(throng_frustum_from_camera(&camera, &frustum, &trial->error));
    uint32_t in_frustum = 0;
    for (uint32_t i = 0; i < field->layout.desc.count; i++) {
        const field_box box = field_placed_box(&field->layout, &field->placements[i]);
        in_frustum += plain_box_visible(&frustum, &box);
    }
    bench_note(trial, "instances", (double)times->last.instances);
    bench_note(trial, "in_frustum", in_frustum);
    return stage_report(&field->stage, times);
}
