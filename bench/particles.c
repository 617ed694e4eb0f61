// A steady flow of particles, all alive and in view, against a plain loop on the CPU.
#include <stdlib.h>
#include <throng/particles.h>
#include <throng/sprites.h>

#include "base/clock.h"
#include "base/error.h"
#include "failure.h"
#include "random.h"
#include "stage.h"

enum {
    LIFETIME = 2,
    SIDE = 4, // pixels
    PLAIN_STEPS = 9,
    MAX_EMITTERS = 1000,
};

static const float STEP = 1 / 60.0F, DRAG = 0.5F;

typedef struct plain_particle {
    float position[2], velocity[2], rotation, spin, age;
    throng_color color;
} plain_particle;

typedef struct flow {
    bench_stage stage;
    throng_emitter_desc desc;
    throng_emitter emitters[MAX_EMITTERS];
    plain_particle *plain;
    uint32_t count, emitter_count, frame;
    uint64_t random;
} flow;

static plain_particle plain_birth(flow *run) {
    const throng_emitter_desc *desc = &run->desc;
    plain_particle born = {.spin = random_between(&run->random, desc->spin.min, desc->spin.max)};
    for (int k = 0; k < 2; k++) {
        born.position[k] = desc->position[k] + desc->extent[k] * random_between(&run->random, -1, 1);
        born.velocity[k] = desc->speed.max * random_between(&run->random, -0.7F, 0.7F);
    }
    return born;
}

static void plain_step(flow *run) {
    const float gravity = run->desc.gravity[1];
    for (plain_particle *one = run->plain, *end = one + run->count; one < end; one++) {
        one->age += STEP;
        if (one->age >= LIFETIME)
            *one = plain_birth(run);
        one->velocity[0] -= DRAG * one->velocity[0] * STEP;
        one->velocity[1] += (gravity - DRAG * one->velocity[1]) * STEP;
        one->position[0] += one->velocity[0] * STEP;
        one->position[1] += one->velocity[1] * STEP;
        one->rotation += one->spin * STEP;
        const uint8_t fade = (uint8_t)(200 - 160 * one->age / LIFETIME);
        one->color = (throng_color){255, fade, 40, fade};
    }
}

static throng_result prepare(flow *run, uint32_t count) {
    throng_context *context = run->stage.context;
    const float width = (float)run->stage.trial->options.width,
                height = (float)run->stage.trial->options.height;
    run->count = bench_count(run->stage.trial, count);
    run->desc =
        (throng_emitter_desc){.position = {width / 2, height / 2},
                              .rate = (float)run->count / (float)run->emitter_count / LIFETIME,
                              .shape = THRONG_EMIT_BOX,
                              .extent = {0.4F * width, 0.35F * height},
                              .lifetime = {LIFETIME},
                              .speed = {0, height / 20},
                              .gravity = {0, height / 40},
                              .drag = DRAG,
                              .size = {SIDE},
                              .spin = {-3, 3},
                              .colors = {{0, {255, 200, 40, 200}}, {1, {255, 40, 40, 40}}},
                              .color_count = 2,
                              .texture = throng_texture_create(
                                  context, &(throng_texture_desc){1, 1, (uint8_t[]){255, 255, 255, 255}})};
    for (uint32_t i = 0; i < run->emitter_count; i++) {
        run->desc.seed = i;
        run->emitters[i] = throng_emitter_create(context, &run->desc);
        TRG_TRY(throng_last_error(context)->code);
        TRG_TRY(throng_emitter_advance(context, run->emitters[i], LIFETIME, NULL));
    }
    run->plain = malloc(run->count * sizeof *run->plain);
    if (!run->plain)
        return failure_out_of_memory(&run->stage.trial->error);
    for (uint32_t i = 0; i < run->count; i++) {
        run->plain[i] = plain_birth(run);
        run->plain[i].age = LIFETIME * (float)i / (float)run->count;
    }
    return THRONG_OK;
}

// The emitters never rest, which is their slowest case: each step's births are then kept apart.
static throng_result simulate(void *user, float phase) {
    (void)phase;
    flow *run = user;
    const float to[3] = {run->desc.position[0] + (float)(++run->frame % 2), run->desc.position[1]};
    for (uint32_t i = 0; i < run->emitter_count; i++) {
        TRG_TRY(throng_emitter_advance(run->stage.context, run->emitters[i], STEP, to));
        TRG_TRY(throng_emitter_simulate(run->stage.context, run->emitters[i]));
    }
    return THRONG_OK;
}

static throng_result draw(void *user, float phase) {
    const flow *run = user;
    TRG_TRY(simulate(user, phase));
    for (uint32_t i = 0; i < run->emitter_count; i++)
        TRG_TRY(throng_emitter_draw(run->stage.context, run->emitters[i]));
    return THRONG_OK;
}

static throng_result draw_plain(void *user, float phase) {
    (void)phase;
    flow *run = user;
    plain_step(run);
    return throng_sprites_draw(run->stage.context, run->desc.texture,
                               &(throng_sprites){run->count, .common.size = {SIDE, SIDE},
                                                 .positions = {run->plain->position, sizeof *run->plain},
                                                 .rotations = {&run->plain->rotation, sizeof *run->plain},
                                                 .tints = {&run->plain->color, sizeof *run->plain}});
}

static throng_result measure(flow *run, stage_draw frame, frame_times *times) {
    bench_trial *trial = run->stage.trial;
    TRG_TRY(stage_measure(&run->stage, frame, run, times));
    trial->ms = times->frame_ms;
    double particles = 0;
    for (uint32_t i = 0; i < run->emitter_count; i++)
        particles += throng_emitter_count(run->stage.context, run->emitters[i]);
    bench_note(trial, "particles", particles);
    bench_note(trial, "cpu_ms", times->cpu_ms);
    bench_note(trial, "simulate_gpu_ms", frame_pass_ms(times, "simulate"));
    bench_note(trial, "uploaded_bytes", times->uploaded_bytes);
    return THRONG_OK;
}

static throng_result measure_simulated(flow *run) {
    bench_trial *trial = run->stage.trial;
    frame_times times;
    TRG_TRY(prepare(run, 10000000));
    TRG_TRY(measure(run, simulate, &times));
    double plain_ms[PLAIN_STEPS];
    for (int i = 0; i < PLAIN_STEPS; i++) {
        const double start = trg_now_ms();
        plain_step(run);
        plain_ms[i] = trg_now_ms() - start;
    }
    trial->baseline = "a plain loop on one thread";
    trial->baseline_ms = bench_median(plain_ms, PLAIN_STEPS);
    return THRONG_OK;
}

static throng_result measure_drawn(flow *run) {
    frame_times times;
    TRG_TRY(prepare(run, 2000000));
    TRG_TRY(measure(run, draw, &times));
    TRG_TRY(stage_report(&run->stage, &times));
    TRG_TRY(stage_measure(&run->stage, draw_plain, run, &times));
    run->stage.trial->baseline = "a plain loop on one thread, and bulk sprites";
    run->stage.trial->baseline_ms = times.frame_ms;
    bench_note(run->stage.trial, "baseline_gpu_ms", times.gpu_ms);
    return THRONG_OK;
}

static throng_result run_with(bench_trial *trial, uint32_t emitters,
                              throng_result (*measure_case)(flow *run)) {
    flow run = {.emitter_count = emitters};
    throng_result result = stage_open(&run.stage, trial);
    if (result == THRONG_OK)
        result = measure_case(&run);
    free(run.plain);
    return stage_close(&run.stage, result);
}

static throng_result run_simulated(bench_trial *trial) {
    return run_with(trial, 1, measure_simulated);
}

static throng_result run_drawn(bench_trial *trial) {
    return run_with(trial, 1, measure_drawn);
}

static throng_result run_emitters(bench_trial *trial) {
    return run_with(trial, trial->options.quick ? 4 : MAX_EMITTERS, measure_drawn);
}

const bench_case PARTICLE_CASES[] = {
    {"particles", "simulated", "a frame that simulates 10M particles", run_simulated, .max_ms = 1},
    {"particles", "drawn", "a frame that simulates and draws 2M particles of 4 pixels", run_drawn,
     .max_ms = 16},
    {"particles", "emitters", "a frame of 2M particles from 1,000 emitters", run_emitters},
    {0},
};
