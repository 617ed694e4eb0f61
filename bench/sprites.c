// A million blended sprites of 4 pixels: in bulk, one call each, and retained.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <throng/sprites.h>

#include "base/clock.h"
#include "draw/canvas.h"
#include "failure.h"
#include "random.h"
#include "sdl/sprites.h"
#include "stage.h"

extern const throng_shader_stage bare_sprite_vert, bare_sprite_frag;

enum {
    SIDE = 4
};

typedef struct crowd {
    bench_stage stage;
    uint32_t count;
    float (*centres)[2];
    throng_color *tints, pixels[SIDE * SIDE];
    throng_texture texture;
    throng_buffer bare[2]; // centres and tints

    throng_sprite_set *set;
    throng_sprite_id *ids, *chosen;
    uint64_t seed;
    recent_times edits;
} crowd;

static throng_result prepare(crowd *run, bench_trial *trial) {
    TRG_TRY(stage_open(&run->stage, trial));
    run->count = bench_count(trial, 1000000);
    run->centres = malloc(run->count * sizeof *run->centres);
    run->tints = malloc(run->count * sizeof *run->tints);
    if (!run->centres || !run->tints)
        return failure_out_of_memory(&trial->error);
    // A quick run leaves some of the picture clear.
    const float top = trial->options.quick ? (float)trial->options.height / 2 : 0;
    for (uint32_t i = 0; i < run->count; i++) {
        run->centres[i][0] = random_between(&run->seed, 0, (float)trial->options.width);
        run->centres[i][1] = random_between(&run->seed, top, (float)trial->options.height);
        const uint64_t bits = random_next(&run->seed);
        run->tints[i] = (throng_color){(uint8_t)bits, (uint8_t)(bits >> 8), (uint8_t)(bits >> 16), 255};
    }
    for (int i = 0; i < SIDE * SIDE; i++)
        run->pixels[i] = (throng_color){255, 255, 255, (uint8_t)(100 + 8 * i)};
    run->texture = throng_texture_create(run->stage.context, &(throng_texture_desc){SIDE, SIDE, run->pixels});
    return throng_last_error(run->stage.context)->code;
}

static throng_sprites arrays_of(const crowd *run) {
    return (throng_sprites){run->count, .positions = {run->centres}, .tints = {run->tints}};
}

static throng_result draw_in_bulk(void *user, float phase) {
    (void)phase;
    const crowd *run = user;
    const throng_sprites sprites = arrays_of(run);
    return throng_sprites_draw(run->stage.context, run->texture, &sprites);
}

static throng_result draw_each(void *user, float phase) {
    (void)phase;
    const crowd *run = user;
    for (uint32_t i = 0; i < run->count; i++)
        TRG_TRY(throng_sprite_draw(
            run->stage.context, run->texture,
            &(throng_sprite){{run->centres[i][0], run->centres[i][1]}, .tint = run->tints[i]}));
    return THRONG_OK;
}

// One draw from device memory, with nothing uploaded and the shortest shaders that give the picture.
static throng_result draw_bare(void *user, float phase) {
    (void)phase;
    static const trg_program program = {"bare sprites",      &bare_sprite_vert,  &bare_sprite_frag,
                                        .constant_count = 2, .storage_count = 2, .texture_count = 1};
    const crowd *run = user;
    throng_context *context = run->stage.context;
    trg_canvas_view view;
    trg_draw draw = {.program = &program};
    TRG_TRY(trg_canvas_view_now(context, &view));
    TRG_TRY(trg_canvas_quads(context, run->count, &draw));
    const uint32_t last[4] = {run->count - 1};
    TRG_TRY(trg_ring_push(context, TRG_USE_CONSTANT, last, sizeof last, &draw.bindings.constants[1]));
    for (int i = 0; i < 2; i++)
        TRG_TRY(trg_buffer_find(context, run->bare[i], &draw.bindings.storage[i]));
    trg_texture *texture;
    TRG_TRY(trg_texture_acquire(context, run->texture, &texture));
    trg_canvas_texture(trg_canvas_of(context), texture, 0, &draw.bindings);
    const throng_result result = trg_canvas_draw(context, &view, TRG_FAMILY_SPRITES, &draw, NULL);
    trg_texture_release(context, texture);
    return result;
}

static throng_result measure_immediate(crowd *run, bool in_bulk) {
    bench_trial *trial = run->stage.trial;
    throng_context *context = run->stage.context;
    run->bare[0] =
        throng_buffer_create(context, &(throng_buffer_desc){run->count * sizeof *run->centres, run->centres});
    run->bare[1] =
        throng_buffer_create(context, &(throng_buffer_desc){run->count * sizeof *run->tints, run->tints});
    frame_times ours, bare;
    TRG_TRY(stage_measure(&run->stage, in_bulk ? draw_in_bulk : draw_each, run, &ours));
    TRG_TRY(stage_report(&run->stage, &ours));
    TRG_TRY(stage_measure(&run->stage, draw_bare, run, &bare));
    trial->ms = ours.frame_ms;
    bench_note(trial, "uploaded_bytes_each", ours.uploaded_bytes / run->count);
    bench_note(trial, "bare_ms", bare.frame_ms);
    if (in_bulk)
        bench_note_limit(trial, "times_bare", ours.frame_ms / bare.frame_ms, 1.15);
    return THRONG_OK;
}

// After the stage has closed, so that SDL has the thread's OpenGL context to itself.
static void measure_sdl(crowd *run, bench_trial *trial, bool in_bulk) {
    trial->baseline = "SDL2's renderer, which is not available";
    trial->baseline_ms = NAN;
#ifdef BENCH_SDL
    sdl_sprites sprites = {
        run->count, SIDE, (const float(*)[2])run->centres, run->tints, {SIDE, SIDE, (uint8_t *)run->pixels}};
    char device[128];
    trial->baseline_ms = sdl_sprites_ms(&trial->options, &sprites, device, sizeof device);
    if (isnan(trial->baseline_ms))
        return;
    snprintf(trial->baseline_text, sizeof trial->baseline_text, "SDL_RenderCopyF on %s", device);
    trial->baseline = trial->baseline_text;
    sprites.in_bulk = true;
    if (in_bulk)
        bench_note(trial, "sdl_geometry_ms",
                   sdl_sprites_ms(&trial->options, &sprites, device, sizeof device));
#else
    (void)run, (void)in_bulk;
#endif
}

// Moves a hundredth of them, chosen anew in each frame.
static throng_result draw_edited(void *user, float phase) {
    (void)phase;
    crowd *run = user;
    const uint32_t count = run->count / 100;
    for (uint32_t i = 0; i < count; i++)
        run->chosen[i] = run->ids[random_next(&run->seed) % run->count];
    const throng_sprites moves = {count, .positions = {run->centres + random_next(&run->seed) % 100 * count}};
    const double start = trg_now_ms();
    TRG_TRY(throng_sprites_update(run->set, (throng_array){run->chosen}, &moves));
    recent_add(&run->edits, trg_now_ms() - start);
    return throng_sprite_set_draw(run->set);
}

static throng_result time_set(crowd *run, throng_sprite_order order, frame_times *times, double *cpu_ms) {
    const throng_sprites sprites = arrays_of(run);
    throng_sprite_set_destroy(run->set);
    run->set = throng_sprite_set_create(run->stage.context, &(throng_sprite_set_desc){run->texture, order});
    TRG_TRY(run->set ? throng_sprites_add(run->set, &sprites, run->ids)
                     : throng_last_error(run->stage.context)->code);
    run->edits.count = 0;
    TRG_TRY(stage_measure(&run->stage, draw_edited, run, times));
    *cpu_ms = times->cpu_ms + recent_median(&run->edits, STAGE_MAX_FRAMES);
    return THRONG_OK;
}

static throng_result measure_retained(crowd *run) {
    bench_trial *trial = run->stage.trial;
    run->ids = malloc((run->count + run->count / 100) * sizeof *run->ids);
    if (!run->ids)
        return failure_out_of_memory(&trial->error);
    run->chosen = run->ids + run->count;
    frame_times times;
    TRG_TRY(time_set(run, THRONG_ORDER_ADDED, &times, &trial->ms));
    TRG_TRY(stage_report(&run->stage, &times));
    bench_note(trial, "set_ms", trial->ms - times.cpu_ms);
    bench_note(trial, "frame_ms", times.frame_ms);
    bench_note(trial, "uploaded_bytes_each", times.uploaded_bytes * 100 / run->count);
    double sorted_ms;
    TRG_TRY(time_set(run, THRONG_ORDER_Y, &times, &sorted_ms));
    bench_note(trial, "sorted_cpu_ms", sorted_ms);
    TRG_TRY(stage_measure(&run->stage, draw_in_bulk, run, &times));
    trial->baseline = "drawing them all in bulk";
    trial->baseline_ms = times.cpu_ms;
    return THRONG_OK;
}

static void free_crowd(crowd *run) {
    free(run->centres);
    free(run->tints);
    free(run->ids);
}

static throng_result run_immediate(bench_trial *trial, bool in_bulk) {
    crowd run = {0};
    throng_result result = prepare(&run, trial);
    result = stage_close(&run.stage, result == THRONG_OK ? measure_immediate(&run, in_bulk) : result);
    if (result == THRONG_OK)
        measure_sdl(&run, trial, in_bulk);
    free_crowd(&run);
    return result;
}

static throng_result run_bulk(bench_trial *trial) {
    return run_immediate(trial, true);
}

static throng_result run_calls(bench_trial *trial) {
    return run_immediate(trial, false);
}

static throng_result run_retained(bench_trial *trial) {
    crowd run = {0};
    throng_result result = prepare(&run, trial);
    result = stage_close(&run.stage, result == THRONG_OK ? measure_retained(&run) : result);
    free_crowd(&run);
    return result;
}

const bench_case SPRITE_CASES[] = {
    {"sprites", "bulk", "a frame of 1M sprites, all sent in one call", run_bulk, .min_speedup = 10},
    {"sprites", "calls", "a frame of 1M sprites, one call each", run_calls, .min_speedup = 8},
    {"sprites", "retained", "the CPU time of moving 1% of 1M sprites and drawing", run_retained,
     .max_ms = 0.5},
    {0},
};
