// A dense field of trees with masked leaves: its speed, and how far its picture is from full detail.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "failure.h"
#include "field_stage.h"

enum {
    BLOCK = 8 // pixels along a side of the squares that pictures are averaged over
};

static const float SPACING = 0.5F; // in D

// The standard flight, `height` D up.
static throng_look fly_at(const field_layout *field, float aspect, float phase, float height) {
    throng_look look = flight_standard(field, aspect, phase);
    look.target[1] += height * field->unit - look.eye[1];
    look.eye[1] = height * field->unit;
    return look;
}

static throng_look fly_low(const field_layout *field, float aspect, float phase) {
    return fly_at(field, aspect, phase, 0.1F);
}

static throng_look fly_high(const field_layout *field, float aspect, float phase) {
    return fly_at(field, aspect, phase, 5);
}

// Draws the flight's last view on a clear ground, into the stage's pixels.
static throng_result read_on_clear(field_stage *field, const throng_scene_options *options) {
    return field_stage_read(field, options, (throng_color){0}, 1);
}

// The row of the picture that shows the ground `distance` ahead.
static uint32_t ground_row(const throng_look *look, float distance, uint32_t height) {
    const float ahead = hypotf(look->target[0] - look->eye[0], look->target[2] - look->eye[2]);
    const float below = atan2f(look->eye[1], distance) - atan2f(look->eye[1] - look->target[1], ahead);
    const float row = (0.5F + 0.5F * tanf(below) / tanf(look->fov_degrees * 0.00872665F)) * (float)height;
    return (uint32_t)fminf(fmaxf(row, 0), (float)height - 1);
}

// How much of the ground shows through the outer half of the field.
static throng_result note_horizon(field_stage *field) {
    bench_trial *trial = field->stage.trial;
    const uint32_t width = trial->options.width, height = trial->options.height;
    const throng_look look = field->path(&field->layout, bench_aspect(trial), 1);
    const size_t first = (size_t)width * (ground_row(&look, field->layout.half_width, height) + 1);
    const size_t end =
        (size_t)width * TRG_MIN(ground_row(&look, field->layout.half_width / 2, height) + 2, height);
    TRG_TRY(read_on_clear(field, NULL));
    const throng_color *pixels = field->stage.read.pixels;
    double bare = 0;
    for (size_t i = first; i < end; i++)
        bare += 1 - pixels[i].a / 255.0;
    bench_note_limit(trial, "bare_horizon_percent", 100 * bare / (double)TRG_MAX(end - first, 1), 5);
    return THRONG_OK;
}

static throng_result measure_speed(field_stage *field) {
    bench_trial *trial = field->stage.trial;
    frame_times low, high, plain;
    TRG_TRY(field_stage_add_all(field));
    field->path = fly_low;
    TRG_TRY(field_stage_measure(field, NULL, &low));
    TRG_TRY(stage_save(&field->stage, "-low"));
    field->path = fly_high;
    TRG_TRY(field_stage_measure(field, NULL, &high));
    TRG_TRY(field_stage_report(field, &high));
    trial->ms = fmax(low.frame_ms, high.frame_ms);
    bench_note_limit(trial, "low_p99_ms", low.p99_ms, 20);
    bench_note_limit(trial, "high_p99_ms", high.p99_ms, 20);
    TRG_TRY(note_horizon(field));
    bench_note(trial, "low_drawn", (double)low.last.visible);
    bench_note(trial, "low_triangles", (double)low.last.triangles);
    stage_note_passes(trial, "low", &low);
    stage_note_passes(trial, "high", &high);

    trial->baseline = "the high view with no occlusion or impostors";
    TRG_TRY(throng_scene_set_options(field->scene,
                                     &(throng_scene_options){.occlusion_off = true, .impostors_off = true}));
    TRG_TRY(stage_time(&field->stage, field_stage_draw, field, 1, &plain));
    TRG_TRY(stage_time(&field->stage, field_stage_draw, field, 2, &plain));
    trial->baseline_ms = plain.frame_ms;
    return THRONG_OK;
}

static double over_sky(uint8_t value, uint8_t alpha, uint8_t sky) {
    return sky + (value - sky) * (alpha / 255.0);
}

// Of the three channels' means over one square, against the sky.
static double block_difference(const throng_color *a, const throng_color *b, size_t width) {
    double red = 0, green = 0, blue = 0;
    for (size_t i = 0; i < (size_t)BLOCK * BLOCK; i++) {
        const throng_color p = a[i / BLOCK * width + i % BLOCK], q = b[i / BLOCK * width + i % BLOCK];
        red += over_sky(p.r, p.a, STAGE_SKY.r) - over_sky(q.r, q.a, STAGE_SKY.r);
        green += over_sky(p.g, p.a, STAGE_SKY.g) - over_sky(q.g, q.a, STAGE_SKY.g);
        blue += over_sky(p.b, p.a, STAGE_SKY.b) - over_sky(q.b, q.a, STAGE_SKY.b);
    }
    return (fabs(red) + fabs(green) + fabs(blue)) / (3 * BLOCK * BLOCK);
}

static void note_likeness(bench_trial *trial, const throng_color *found, const throng_color *full) {
    const size_t width = trial->options.width, height = trial->options.height;
    double difference = 0, blocks = 0, found_area = 0, full_area = 0;
    for (size_t y = 0; y + BLOCK <= height; y += BLOCK)
        for (size_t x = 0; x + BLOCK <= width; x += BLOCK) {
            difference += block_difference(found + y * width + x, full + y * width + x, width);
            blocks++;
        }
    for (size_t i = 0; i < width * height; i++) {
        found_area += found[i].a;
        full_area += full[i].a;
    }
    bench_note_limit(trial, "mean_difference_255ths", difference / fmax(blocks, 1), 3);
    bench_note_limit(trial, "area_error_percent", 100 * fabs(found_area - full_area) / fmax(full_area, 1), 3);
    bench_note(trial, "area_percent", 100 * found_area / fmax(full_area, 1));
}

static throng_result compare_with_full_detail(field_stage *field, throng_color *kept) {
    bench_stage *stage = &field->stage;
    TRG_TRY(read_on_clear(field, NULL));
    memcpy(kept, stage->read.pixels, stage->read.size);
    TRG_TRY(read_on_clear(field, &(throng_scene_options){.cull = THRONG_CULL_OFF, .lod_off = true}));
    const throng_stats full = throng_frame_stats(stage->context);
    stage->trial->baseline = "one frame at full detail with no culling, on the GPU's clock";
    stage->trial->baseline_ms = full.gpu_ms;
    bench_note(stage->trial, "baseline_triangles", (double)full.triangles);
    note_likeness(stage->trial, kept, stage->read.pixels);
    return stage_save(stage, "-full");
}

static throng_result measure_quality(field_stage *field) {
    bench_trial *trial = field->stage.trial;
    frame_times times;
    TRG_TRY(field_stage_add_all(field));
    TRG_TRY(stage_time(&field->stage, field_stage_draw, field, 1, &times));
    TRG_TRY(stage_time(&field->stage, field_stage_draw, field, 8, &times));
    TRG_TRY(field_stage_report(field, &times));
    trial->ms = times.frame_ms;
    throng_color *kept = malloc(field->stage.read.size);
    const throng_result result =
        kept ? compare_with_full_detail(field, kept) : failure_out_of_memory(&trial->error);
    free(kept);
    return result;
}

static throng_result run_speed(bench_trial *trial) {
    return field_stage_run_spaced(trial, 10000000, SPACING, measure_speed);
}

static throng_result run_quality(bench_trial *trial) {
    // A quick run takes a thousandth, and 20 trees would all be below the view.
    return field_stage_run_spaced(trial, trial->options.quick ? 1000000 : 20000, SPACING, measure_quality);
}

#define TREES "gltf/masked-trees/scene.gltf"

const bench_case FOREST_CASES[] = {
    {"forest", "10m", "a frame from 0.1 D or from 5 D up, whichever is slower", run_speed, .max_ms = 16,
     .model = TREES},
    {"forest", "quality", "a frame from the standard view", run_quality, .model = TREES},
    {0},
};
