#include "stage.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <throng/assets.h>

#include "base/clock.h"
#include "base/error.h"
#include "failure.h"

const throng_color STAGE_SKY = {150, 185, 225, 255};
static const double BUDGET_MS = 4000;

throng_result stage_open(bench_stage *stage, bench_trial *trial) {
    const bench_options *options = &trial->options;
    *stage = (bench_stage){.trial = trial,
                           .budget_ms = BUDGET_MS,
                           .context = throng_context_create(&options->context, &trial->error)};
    if (!stage->context)
        return trial->error.code;
    snprintf(trial->device, sizeof trial->device, "%s", throng_context_device(stage->context).name);
    stage->target = throng_target_create(
        stage->context, &(throng_target_desc){.width = options->width, .height = options->height});
    if (!stage->target.id)
        return throng_last_error(stage->context)->code;
    stage->read.size = (size_t)options->width * options->height * 4;
    stage->read.pixels = malloc(stage->read.size);
    if (!stage->read.pixels)
        return failure_out_of_memory(&trial->error);
    return throng_target_use(stage->context, stage->target, NULL);
}

throng_result stage_close(bench_stage *stage, throng_result result) {
    if (result != THRONG_OK && stage->trial->error.code == THRONG_OK)
        failure_of_context(stage->context, &stage->trial->error);
    throng_context_destroy(stage->context);
    free(stage->read.pixels);
    return result;
}

// The statistics of the timed frames. Where two frames finish between looks, only the later one is seen.
typedef struct frame_log {
    uint64_t newest;
    uint32_t count;
    throng_stats frames[STAGE_MAX_FRAMES];
} frame_log;

static void log_newest(frame_log *log, const throng_context *context) {
    const throng_stats stats = throng_frame_stats(context);
    if (stats.frame > log->newest && log->count < STAGE_MAX_FRAMES)
        log->frames[log->count++] = stats;
    log->newest = stats.frame;
}

static double find_pass(const throng_pass_time *passes, uint32_t count, const char *name, double absent) {
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(passes[i].name, name) == 0)
            return passes[i].gpu_ms;
    return absent;
}

double frame_pass_ms(const frame_times *times, const char *name) {
    return find_pass(times->passes, times->pass_count, name, NAN);
}

static void summarise(const frame_log *log, frame_times *times) {
    double cpu[STAGE_MAX_FRAMES], gpu[STAGE_MAX_FRAMES], uploaded[STAGE_MAX_FRAMES];
    for (uint32_t i = 0; i < log->count; i++) {
        cpu[i] = log->frames[i].cpu_ms;
        gpu[i] = log->frames[i].gpu_ms;
        uploaded[i] = (double)log->frames[i].uploaded_bytes;
    }
    times->cpu_ms = bench_median(cpu, log->count);
    times->gpu_ms = bench_median(gpu, log->count);
    times->uploaded_bytes = bench_median(uploaded, log->count);
    times->last = log->frames[log->count - 1];
    times->pass_count = times->last.pass_count;
    for (uint32_t pass = 0; pass < times->pass_count; pass++) {
        const char *name = times->last.passes[pass].name;
        for (uint32_t i = 0; i < log->count; i++)
            gpu[i] = find_pass(log->frames[i].passes, log->frames[i].pass_count, name, 0);
        times->passes[pass] = (throng_pass_time){name, bench_median(gpu, log->count)};
    }
}

throng_result stage_time(bench_stage *stage, stage_draw draw, void *user, uint32_t frames,
                         frame_times *times) {
    throng_context *context = stage->context;
    TRG_TRY(throng_finish(context));
    frame_log log = {.newest = throng_frame_stats(context).frame};
    const double start = trg_now_ms();
    double intervals[STAGE_MAX_FRAMES], ended = start;
    for (uint32_t frame = 1; frame <= frames; frame++) {
        TRG_TRY(throng_clear(context, STAGE_SKY));
        TRG_TRY(draw(user, (float)frame / (float)frames));
        TRG_TRY(throng_frame_end(context));
        intervals[frame - 1] = trg_now_ms() - ended;
        ended += intervals[frame - 1];
        log_newest(&log, context);
        bench_progress(stage->trial, frame, frames);
    }
    TRG_TRY(throng_finish(context));
    *times = (frame_times){.frames = frames, .frame_ms = (trg_now_ms() - start) / frames};
    bench_median(intervals, frames); // which sorts them
    times->p99_ms = intervals[(frames * 99 + 99) / 100 - 1];
    log_newest(&log, context);
    summarise(&log, times);
    return THRONG_OK;
}

static uint32_t frames_in_budget(const bench_stage *stage, const frame_times *last) {
    return (uint32_t)fmin(STAGE_MAX_FRAMES, ceil(stage->budget_ms / last->frame_ms));
}

throng_result stage_measure(bench_stage *stage, stage_draw draw, void *user, frame_times *times) {
    // The first frame uploads and builds pipelines, so the second says how long a frame takes.
    TRG_TRY(stage_time(stage, draw, user, 1, times));
    if (stage->trial->options.quick)
        return stage_time(stage, draw, user, 3, times);
    TRG_TRY(stage_time(stage, draw, user, 1, times));
    // Drivers are still settling then, so the warm-up gives a better estimate.
    if (frames_in_budget(stage, times) >= 4)
        TRG_TRY(stage_time(stage, draw, user, frames_in_budget(stage, times) / 4 + 2, times));
    return stage_time(stage, draw, user, frames_in_budget(stage, times), times);
}

void stage_note_passes(bench_trial *trial, const char *view, const frame_times *times) {
    bench_note_part(trial, view, "frame", "ms", times->frame_ms);
    for (uint32_t i = 0; i < times->pass_count; i++)
        bench_note_part(trial, view, times->passes[i].name, "gpu_ms", times->passes[i].gpu_ms);
}

throng_result stage_report(bench_stage *stage, const frame_times *times) {
    bench_trial *trial = stage->trial;
    bench_note(trial, "drawn", (double)times->last.visible);
    bench_note(trial, "triangles", (double)times->last.triangles);
    bench_note(trial, "draw_calls", (double)times->last.draw_calls);
    bench_note(trial, "frames", times->frames);
    bench_note(trial, "gpu_ms", times->gpu_ms);
    return stage_save(stage, "");
}

throng_result stage_save(bench_stage *stage, const char *suffix) {
    bench_trial *trial = stage->trial;
    const bench_options *options = &trial->options;
    if (!options->picture_folder)
        return THRONG_OK;
    TRG_TRY(throng_target_read(stage->context, stage->target, &stage->read));
    TRG_TRY(throng_finish(stage->context));
    char path[4096 + BENCH_MAX_NAME];
    snprintf(path, sizeof path, "%s/%s-%s%s.png", options->picture_folder, trial->what->bench,
             trial->what->name, suffix);
    return throng_image_save(path, &(throng_image){options->width, options->height, stage->read.pixels},
                             &trial->error);
}

throng_result stage_report_baseline(bench_stage *stage, const char *description, const frame_times *times,
                                    const char *suffix) {
    bench_trial *trial = stage->trial;
    trial->baseline = description;
    trial->baseline_ms = times->frame_ms;
    bench_note(trial, "baseline_triangles", (double)times->last.triangles);
    stage_note_passes(trial, "baseline", times);
    return stage_save(stage, suffix);
}

void recent_add(recent_times *recent, double ms) {
    recent->ms[recent->count++ % STAGE_MAX_FRAMES] = ms;
}

double recent_median(const recent_times *recent, uint32_t frames) {
    double last[STAGE_MAX_FRAMES];
    frames = TRG_MIN(frames, TRG_MIN(recent->count, STAGE_MAX_FRAMES));
    for (uint32_t i = 0; i < frames; i++)
        last[i] = recent->ms[(recent->count - 1 - i) % STAGE_MAX_FRAMES];
    return bench_median(last, frames);
}
