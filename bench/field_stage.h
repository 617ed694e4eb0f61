// A stage that holds the standard field.
#ifndef BENCH_FIELD_STAGE_H
#define BENCH_FIELD_STAGE_H

#include <throng/assets.h>

#include "flight.h"
#include "stage.h"

typedef struct field_stage {
    bench_stage stage;
    throng_model model;
    field_box box;
    field_layout layout;
    uint32_t held; // in each of the two arrays
    field_placement *placements;
    throng_instance *handles;
    throng_scene *scene;
    flight path; // flight_standard at first
} field_stage;

// Runs `measure` on a field of `count` copies (fewer in a quick run), none of which is in the scene yet.
throng_result field_stage_run(bench_trial *trial, uint32_t count,
                              throng_result (*measure)(field_stage *field));

// The same with the copies `spacing` D apart; 0 for the standard.
throng_result field_stage_run_spaced(bench_trial *trial, uint32_t count, float spacing,
                                     throng_result (*measure)(field_stage *field));

// The same with exactly `count` copies, of which the arrays hold only the first `most_held`.
throng_result field_stage_run_in_parts(bench_trial *trial, uint32_t count, uint32_t most_held,
                                       throng_result (*measure)(field_stage *field));

// Gives the field a new model and an empty scene, with the same layout. `options` may be NULL.
throng_result field_stage_load(field_stage *field, const throng_load_options *options);

// Adds the copies from `first` on, up to `count` of them.
throng_result field_stage_add(field_stage *field, uint32_t first, uint32_t count);

static inline throng_result field_stage_add_all(field_stage *field) {
    return field_stage_add(field, 0, field->layout.desc.count);
}

// A stage_draw, whose `user` is the field_stage.
throng_result field_stage_draw(void *user, float phase);

// Measures the field as it stands, drawn with `options`, which may be NULL.
throng_result field_stage_measure(field_stage *field, const throng_scene_options *options,
                                  frame_times *times);

// Draws one view with `options` over `ground`, and waits until the stage's pixels hold it.
throng_result field_stage_read(field_stage *field, const throng_scene_options *options, throng_color ground,
                               float phase);

// As stage_report, after noting how many of `placements` have their box in the last frame's frustum.
throng_result field_stage_report(field_stage *field, const frame_times *times);

// Notes what each instance has added to the memory held with one, and times copying them as the baseline.
throng_result field_memory_report(const field_stage *field, const throng_memory *before, double most_bytes);

// Notes all the memory that the context holds.
void field_memory_note_totals(const field_stage *field);

// Times the baseline of adding the field.
throng_result field_memory_time_copy(const field_stage *field);

#endif
