// A context and a target of a case's own, and the timing of frames on them.
#ifndef BENCH_STAGE_H
#define BENCH_STAGE_H

#include <throng/target.h>

#include "case.h"

extern const throng_color STAGE_SKY; // what frames are cleared to

typedef struct bench_stage {
    bench_trial *trial;
    throng_context *context;
    throng_target target;
    throng_read_desc read; // into the stage's own pixels
    double budget_ms;      // for the frames that stage_measure times; 4 seconds at first
} bench_stage;

// Records one frame's edits and draws on a cleared target. Over a run of frames, `phase` rises evenly to 1.
typedef throng_result (*stage_draw)(void *user, float phase);

typedef struct frame_times {
    uint32_t frames;
    double frame_ms; // the mean time between finished frames, with frames in flight
    double p99_ms;   // the 99th percentile of the times between the ends of frames
    // Medians of the frames' own throng_stats.
    double cpu_ms, gpu_ms, uploaded_bytes;
    uint32_t pass_count;
    throng_pass_time passes[THRONG_MAX_PASSES];
    throng_stats last;
} frame_times;

enum {
    STAGE_MAX_FRAMES = 200
};

// What a case timed in each of the latest frames. It starts as zeros.
typedef struct recent_times {
    uint32_t count; // ever added
    double ms[STAGE_MAX_FRAMES];
} recent_times;

void recent_add(recent_times *recent, double ms);

// Of the last `frames`, or of all that it holds if those are fewer.
double recent_median(const recent_times *recent, uint32_t frames);

// Close it even after a failure.
throng_result stage_open(bench_stage *stage, bench_trial *trial);

// Returns `result`. If that is a failure that the trial has no message for, it gets the context's.
throng_result stage_close(bench_stage *stage, throng_result result);

// Times exactly `frames` frames, at most STAGE_MAX_FRAMES, from an idle GPU to an idle GPU.
throng_result stage_time(bench_stage *stage, stage_draw draw, void *user, uint32_t frames,
                         frame_times *times);

// Warms up, then times STAGE_MAX_FRAMES frames, or as many as fit in `budget_ms`.
throng_result stage_measure(bench_stage *stage, stage_draw draw, void *user, frame_times *times);

// The median GPU time of a pass; NaN when no frame had it.
double frame_pass_ms(const frame_times *times, const char *name);

// Notes the mean frame and the GPU time of each pass, under names that start with `view`.
void stage_note_passes(bench_trial *trial, const char *view, const frame_times *times);

// Reports `times` as the baseline, with its triangles and passes, and saves its picture under `suffix`.
throng_result stage_report_baseline(bench_stage *stage, const char *description, const frame_times *times,
                                    const char *suffix);

// If pictures were asked for, saves the target's under the case's name and `suffix`.
throng_result stage_save(bench_stage *stage, const char *suffix);

// Notes what the last frame drew, and saves its picture if pictures were asked for.
throng_result stage_report(bench_stage *stage, const frame_times *times);

#endif
