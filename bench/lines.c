// Short thin lines, all sent again in each frame, against bare quads that are already on the GPU.
#include <math.h>
#include <stdlib.h>
#include <throng/batch.h>
#include <throng/lines.h>

#include "base/error.h"
#include "failure.h"
#include "random.h"
#include "stage.h"

enum {
    LENGTH = 4, // pixels
    WALK_POINTS = 1000,
};

typedef struct segment {
    float from[2], to[2];
    throng_color color;
} segment;

typedef struct corner {
    float position[2];
    throng_color color;
} corner;

typedef struct drawing {
    bench_stage stage;
    uint32_t count;
    segment *segments; // each starts where the one before ended, but for the first of a walk
    throng_batch batch;
    throng_draw quads;
} drawing;

static void lay_walks(const drawing *run, const float size[2]) {
    uint64_t seed = 1;
    float at[2] = {0}, angle = 0;
    for (uint32_t i = 0; i < run->count; i++) {
        segment *one = &run->segments[i];
        angle += random_between(&seed, -1, 1);
        const float step[2] = {LENGTH * cosf(angle), LENGTH * sinf(angle)};
        for (int axis = 0; axis < 2; axis++) {
            one->from[axis] = i % WALK_POINTS ? at[axis] : random_between(&seed, 0, size[axis]);
            const float ahead = one->from[axis] + step[axis];
            one->to[axis] = at[axis] = ahead >= 0 && ahead <= size[axis] ? ahead : ahead - 2 * step[axis];
        }
        one->color =
            (throng_color){(uint8_t)(i / WALK_POINTS * 37), (uint8_t)(i / WALK_POINTS * 11), 60, 255};
    }
}

// The rectangle that holds the centre of each pixel that the segment touches.
static void lay_quad(const segment *one, const float size[2], corner corners[4]) {
    const float x = (one->to[0] - one->from[0]) / LENGTH, y = (one->to[1] - one->from[1]) / LENGTH;
    const float fringe = (fabsf(x) + fabsf(y)) / 2;
    for (int i = 0; i < 4; i++) {
        const float along = i & 1 ? LENGTH + fringe : -fringe,
                    aside = (i & 2 ? 1.0F : -1.0F) * (0.5F + fringe);
        corners[i] = (corner){{2 * (one->from[0] + x * along - y * aside) / size[0] - 1,
                               1 - 2 * (one->from[1] + y * along + x * aside) / size[1]},
                              one->color};
    }
}

static throng_result prepare_quads(drawing *run, const float size[2], corner *corners, uint32_t *indices) {
    static const throng_batch_attribute attributes[] = {
        {"position", THRONG_VALUE_FLOAT, 2},
        {"vertex_color", THRONG_VALUE_UNORM8, 4, offsetof(corner, color)},
    };
    static const uint32_t order[] = {0, 1, 2, 2, 1, 3};
    throng_context *context = run->stage.context;
    const size_t count = run->count;
    for (size_t i = 0; i < count; i++) {
        lay_quad(&run->segments[i], size, &corners[4 * i]);
        for (size_t k = 0; k < 6; k++)
            indices[6 * i + k] = 4 * (uint32_t)i + order[k];
    }
    run->batch = throng_batch_create(context, &(throng_batch_desc){.streams = {{sizeof(corner)}},
                                                                   .attributes = attributes,
                                                                   .attribute_count = TRG_COUNT(attributes),
                                                                   .blend = true,
                                                                   .no_depth_test = true});
    run->quads = (throng_draw){
        .vertex_count = 4 * run->count,
        .instance_count = 1,
        .streams[0].buffer =
            throng_buffer_create(context, &(throng_buffer_desc){4 * count * sizeof *corners, corners}),
        .indices.buffer =
            throng_buffer_create(context, &(throng_buffer_desc){6 * count * sizeof *indices, indices}),
        .index_count = 6 * run->count,
    };
    return throng_last_error(context)->code;
}

static throng_result prepare(drawing *run) {
    bench_trial *trial = run->stage.trial;
    const float size[2] = {(float)trial->options.width, (float)trial->options.height};
    run->segments = calloc(run->count, sizeof *run->segments);
    corner *corners = calloc(run->count, 4 * sizeof *corners);
    uint32_t *indices = calloc(run->count, 6 * sizeof *indices);
    const bool allocated = run->segments && corners && indices;
    if (allocated)
        lay_walks(run, size);
    const throng_result result =
        allocated ? prepare_quads(run, size, corners, indices) : failure_out_of_memory(&trial->error);
    free(corners);
    free(indices);
    return result;
}

static throng_result draw_bulk(void *user, float phase) {
    (void)phase;
    const drawing *run = user;
    const segment *first = run->segments;
    const throng_segments all = {run->count,
                                 {first->from, sizeof *first},
                                 {first->to, sizeof *first},
                                 .colors = {&first->color, sizeof *first}};
    return throng_line_segments(run->stage.context, &all, NULL);
}

static throng_result draw_singly(void *user, float phase) {
    (void)phase;
    const drawing *run = user;
    throng_line_style style = {0};
    for (const segment *one = run->segments; one < run->segments + run->count; one++) {
        style.color = one->color;
        TRG_TRY(throng_line(run->stage.context, one->from, one->to, &style));
    }
    return THRONG_OK;
}

static throng_result draw_joined(void *user, float phase) {
    (void)phase;
    const drawing *run = user;
    for (const segment *first = run->segments; first < run->segments + run->count; first += WALK_POINTS)
        TRG_TRY(throng_line_polyline(run->stage.context,
                                     &(throng_polyline){WALK_POINTS, {first->from, sizeof *first}},
                                     &(throng_line_style){first->color}));
    return THRONG_OK;
}

static throng_result draw_quads(void *user, float phase) {
    (void)phase;
    const drawing *run = user;
    return throng_batch_draw(run->stage.context, run->batch, &run->quads);
}

static throng_result measure(drawing *run) {
    bench_trial *trial = run->stage.trial;
    TRG_TRY(prepare(run));
    frame_times bulk, singly, joined, quads;
    TRG_TRY(stage_measure(&run->stage, draw_bulk, run, &bulk));
    TRG_TRY(stage_report(&run->stage, &bulk));
    TRG_TRY(stage_measure(&run->stage, draw_singly, run, &singly));
    TRG_TRY(stage_measure(&run->stage, draw_joined, run, &joined));
    TRG_TRY(stage_measure(&run->stage, draw_quads, run, &quads));
    trial->ms = bulk.frame_ms;
    trial->baseline = "the same quads, flat and already on the GPU";
    trial->baseline_ms = quads.frame_ms;
    bench_note(trial, "one_call_each_ms", singly.frame_ms);
    bench_note(trial, "one_call_each_gpu_ms", singly.gpu_ms);
    bench_note(trial, "polylines_ms", joined.frame_ms);
    bench_note(trial, "polylines_gpu_ms", joined.gpu_ms);
    return THRONG_OK;
}

static throng_result run_segments(bench_trial *trial) {
    drawing run = {.count = bench_count(trial, 1000000)};
    throng_result result = stage_open(&run.stage, trial);
    if (result == THRONG_OK)
        result = measure(&run);
    free(run.segments);
    return stage_close(&run.stage, result);
}

const bench_case LINES_CASES[] = {
    {"lines", "1m", "a frame of segments 4 pixels long and 1 wide", run_segments, .max_ms = 8},
    {0},
};
