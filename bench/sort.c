// The GPU sort: alone, and as a scene uses it for blended instances.
#include <stdlib.h>

#include "base/clock.h"
#include "failure.h"
#include "flight.h"
#include "gpu/sort.h"
#include "gpu/upload.h"
#include "random.h"
#include "shape.h"
#include "stage.h"

enum {
    FULL_COUNT = 1000000,
    PLAIN_RUNS = 3,
};

typedef struct pair {
    uint32_t key, value;
} pair;

typedef struct sorting {
    bench_stage stage;
    uint32_t count;
    uint32_t *words; // the keys, and then their values
    pair *expected;

    trg_sorter sorter;
    trg_buffer *unsorted;

    field_layout layout;
    field_placement *placements;
    throng_scene *scene;
} sorting;

static int compare_pairs(const void *left, const void *right) {
    const pair *a = left, *b = right;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : (a->value > b->value) - (a->value < b->value);
}

static void measure_qsort(sorting *run) {
    double ms[PLAIN_RUNS];
    for (int turn = 0; turn < PLAIN_RUNS; turn++) {
        for (uint32_t i = 0; i < run->count; i++)
            run->expected[i] = (pair){run->words[i], i};
        const double start = trg_now_ms();
        qsort(run->expected, run->count, sizeof *run->expected, compare_pairs);
        ms[turn] = trg_now_ms() - start;
    }
    run->stage.trial->baseline = "qsort on one thread";
    run->stage.trial->baseline_ms = bench_median(ms, PLAIN_RUNS);
}

static throng_result sort_again(void *user, float phase) {
    (void)phase;
    const sorting *run = user;
    throng_context *context = run->stage.context;
    const size_t bytes = run->count * sizeof(uint32_t);
    TRG_TRY(trg_record_copy(context, (trg_span){run->sorter.keys, 0, bytes},
                            (trg_span){run->unsorted, 0, bytes}));
    TRG_TRY(trg_record_copy(context, (trg_span){run->sorter.values, 0, bytes},
                            (trg_span){run->unsorted, bytes, bytes}));
    TRG_TRY(trg_record_pass(context, "sort"));
    TRG_TRY(trg_record_sort(context, &run->sorter, run->count));
    return trg_record_pass(context, "rest");
}

static throng_result count_misplaced(sorting *run) {
    throng_context *context = run->stage.context;
    const size_t bytes = run->count * sizeof(uint32_t);
    const throng_buffer copy =
        throng_buffer_create(context, &(throng_buffer_desc){.size = bytes, .readable = true});
    TRG_TRY(throng_last_error(context)->code);
    trg_span to;
    TRG_TRY(trg_buffer_find(context, copy, &to));
    TRG_TRY(trg_record_copy(context, to, (trg_span){run->sorter.values, 0, bytes}));
    TRG_TRY(throng_buffer_read(context, copy, 0, run->words, bytes));
    uint32_t misplaced = 0;
    for (uint32_t i = 0; i < run->count; i++)
        misplaced += run->words[i] != run->expected[i].value;
    bench_note_limit(run->stage.trial, "misplaced", misplaced, 0);
    return THRONG_OK;
}

static throng_result measure_pairs(sorting *run) {
    throng_context *context = run->stage.context;
    uint64_t random = 1;
    for (uint32_t i = 0; i < run->count; i++) {
        run->words[i] = (uint32_t)random_next(&random);
        run->words[run->count + i] = i;
    }
    TRG_TRY(trg_sorter_reserve(context, &run->sorter, THRONG_MEMORY_OTHER, run->count));
    TRG_TRY(trg_buffer_create(context, THRONG_MEMORY_OTHER, TRG_USE_STORAGE, run->count * sizeof(pair),
                              &run->unsorted));
    TRG_TRY(trg_upload(context, trg_buffer_span(run->unsorted), run->words));
    frame_times times;
    TRG_TRY(stage_measure(&run->stage, sort_again, run, &times));
    run->stage.trial->ms = frame_pass_ms(&times, "sort");
    bench_note(run->stage.trial, "pairs", run->count);
    measure_qsort(run);
    return count_misplaced(run);
}

static throng_result draw_scene(void *user, float phase) {
    const sorting *run = user;
    const throng_look look = flight_corner(&run->layout, bench_aspect(run->stage.trial), phase);
    const throng_camera camera = throng_camera_look(&look);
    return throng_scene_draw(run->scene, &camera);
}

static throng_result make_scene(sorting *run) {
    throng_context *context = run->stage.context;
    bench_trial *trial = run->stage.trial;
    throng_material glass = throng_material_default();
    glass.alpha_mode = THRONG_ALPHA_BLEND;
    glass.base_color[3] = 0.5F;
    trial->model = "a generated glass ball of 64 triangles";
    shape ball = shape_bumpy_ball(64);
    const throng_model model = shape_to_model(&ball, context, &glass, &trial->error);
    TRG_TRY(trial->error.code);
    run->scene = throng_scene_create(context, NULL);
    TRG_TRY(throng_last_error(context)->code);
    const field_box box = field_model_box(context, model);
    run->layout = field_plan(&(field_desc){.count = run->count, .boxes = &box, .model_count = 1});
    run->placements = malloc(run->count * sizeof *run->placements);
    if (!run->placements)
        return failure_out_of_memory(&trial->error);
    field_place(&run->layout, 0, run->count, run->placements);
    const throng_instances instances = field_instances(run->placements, run->count);
    return throng_scene_add_many(run->scene, model, &instances, NULL);
}

static throng_result measure_instances(sorting *run) {
    bench_trial *trial = run->stage.trial;
    TRG_TRY(make_scene(run));
    frame_times times;
    TRG_TRY(stage_measure(&run->stage, draw_scene, run, &times));
    trial->ms = frame_pass_ms(&times, "sort");
    bench_note(trial, "instances", run->count);
    bench_note(trial, "frame_ms", times.frame_ms);

    // The bits of positive floats have the floats' order.
    const throng_look look = flight_corner(&run->layout, bench_aspect(trial), 1);
    for (uint32_t i = 0; i < run->count; i++) {
        union {
            float depth;
            uint32_t bits;
        } key = {0};
        for (int k = 0; k < 3; k++)
            key.depth += (run->placements[i].position[k] - look.eye[k]) * (look.target[k] - look.eye[k]);
        run->words[i] = ~key.bits;
    }
    measure_qsort(run);
    return stage_report(&run->stage, &times);
}

static throng_result run_with(bench_trial *trial, throng_result (*measure)(sorting *run)) {
    sorting run = {.count = bench_count(trial, FULL_COUNT)};
    run.words = calloc(run.count, 2 * sizeof *run.words);
    run.expected = malloc(run.count * sizeof(pair));
    throng_result result = stage_open(&run.stage, trial);
    if (result == THRONG_OK) {
        result = run.words && run.expected ? measure(&run) : failure_out_of_memory(&trial->error);
        trg_sorter_release(run.stage.context, &run.sorter);
        trg_buffer_release(run.stage.context, run.unsorted);
    }
    free(run.words);
    free(run.expected);
    free(run.placements);
    return stage_close(&run.stage, result);
}

static throng_result run_pairs(bench_trial *trial) {
    return run_with(trial, measure_pairs);
}

static throng_result run_instances(bench_trial *trial) {
    return run_with(trial, measure_instances);
}

const bench_case SORT_CASES[] = {
    {"sort", "pairs", "the GPU time of sorting 1M random 32-bit keys with values", run_pairs},
    {"sort", "instances", "the GPU time of sorting 1M blended instances, all in view", run_instances,
     .max_ms = 0.5},
    {0},
};
