// Rockets that leave trails and burst over a curtain of sparks. --scatter is the stars in a shell.
#include <math.h>
#include <throng/particles.h>
#include <throng/target.h>

#include "base/error.h"
#include "demo.h"
#include "failure.h"
#include "random.h"

enum {
    ROCKETS = 5,
    // Emitters with one seed give the same stars. Each of these is a little slower, which draws a streak.
    STREAK_DOTS = 14,
    FIRST_STREAK = ROCKETS,
    GLITTER = FIRST_STREAK + STREAK_DOTS,
    CURTAIN,
    EMITTERS,
    DEFAULT_STARS = 450,
    WARM_UP_STEPS = 200,
};

static const float FLIGHT_SECONDS = 2.2F;

typedef struct rocket {
    float flown; // seconds
    float from[3], to[3];
} rocket;

typedef struct fireworks {
    throng_emitter emitters[EMITTERS];
    rocket rockets[ROCKETS];
    uint64_t random;
    uint32_t stars, shells;
} fireworks;

static throng_emitter_desc describe(int emitter, uint32_t seed) {
    throng_emitter_desc desc = {
        seed + (uint32_t)emitter,
        .in_space = true,
        .gravity = {0, -6},
        .drag = 1.3F,
        .colors = {{0, {255, 240, 200, 255}}, {0.4F, {255, 150, 50, 150}}, {1, {200, 40, 10, 0}}},
        .color_count = 3};
    if (emitter < ROCKETS) {
        desc.rate = 900;
        desc.lifetime = (throng_between){0.2F, 1.1F};
        desc.speed = (throng_between){0, 2};
        desc.size = (throng_between){0.15F, 0.4F};
    } else if (emitter < GLITTER) {
        const float behind = (float)(emitter - FIRST_STREAK) / STREAK_DOTS, pace = 1 - 0.2F * behind;
        desc.seed = seed + FIRST_STREAK;
        desc.lifetime = (throng_between){1.5F, 2.8F};
        desc.speed = (throng_between){24 * pace, 30 * pace};
        desc.size.min = 0.6F - 0.35F * behind;
        desc.colors[0].color = (throng_color){255, 255, 255, 255};
        desc.colors[1].color = (throng_color){255, 255, 255, (uint8_t)(230 - 170 * behind)};
        desc.colors[2].color = (throng_color){255, 200, 160, 0};
    } else if (emitter == GLITTER) {
        desc.lifetime = (throng_between){0.5F, 3.5F};
        desc.speed = (throng_between){1, 15};
        desc.size = (throng_between){0.1F, 0.25F};
    } else {
        desc.rate = 30000;
        desc.shape = THRONG_EMIT_LINE;
        desc.extent[0] = 100;
        desc.direction[1] = 1;
        desc.spread = 0.35F;
        desc.lifetime = (throng_between){0.4F, 1.8F};
        desc.speed = (throng_between){3, 20};
        desc.size = (throng_between){0.1F, 0.25F};
    }
    return desc;
}

static throng_result launch(fireworks *show, throng_context *context, int index) {
    rocket *its = &show->rockets[index];
    *its = (rocket){.from = {26 * ((float)index - (ROCKETS - 1) / 2.0F)}};
    its->to[0] = its->from[0] + random_between(&show->random, -12, 12);
    its->to[1] = random_between(&show->random, 42, 68);
    its->to[2] = random_between(&show->random, -25, 10);
    return throng_emitter_advance(context, show->emitters[index], 0, its->from);
}

static throng_result explode(fireworks *show, throng_context *context, const float at[3]) {
    static const throng_color tints[] = {{255, 70, 70, 255},  {80, 170, 255, 255},  {255, 200, 80, 255},
                                         {90, 255, 130, 255}, {230, 100, 255, 255}, {190, 230, 255, 255}};
    const throng_burst shell = {
        show->stars, {at[0], at[1], at[2]}, .tint = tints[show->shells++ % TRG_COUNT(tints)]};
    for (int i = FIRST_STREAK; i < GLITTER; i++)
        TRG_TRY(throng_emitter_burst(context, show->emitters[i], &shell));
    return throng_emitter_burst(context, show->emitters[GLITTER],
                                &(throng_burst){4 * show->stars, {at[0], at[1], at[2]}});
}

static throng_result advance(fireworks *show, throng_context *context, float seconds) {
    for (int i = ROCKETS; i < EMITTERS; i++)
        TRG_TRY(throng_emitter_advance(context, show->emitters[i], seconds, NULL));
    for (int i = 0; i < ROCKETS; i++) {
        rocket *its = &show->rockets[i];
        its->flown += seconds;
        const float along = fminf(its->flown / FLIGHT_SECONDS, 1);
        float at[3];
        for (int k = 0; k < 3; k++)
            at[k] = its->from[k] + (its->to[k] - its->from[k]) * (k == 1 ? along * (2 - along) : along);
        TRG_TRY(throng_emitter_advance(context, show->emitters[i], seconds, at));
        if (along == 1) {
            TRG_TRY(explode(show, context, at));
            TRG_TRY(launch(show, context, i));
        }
    }
    return THRONG_OK;
}

static throng_result create(void *state, throng_context *context, const demo_desc *desc, demo_info *info,
                            throng_error *error) {
    fireworks *show = state;
    show->random = desc->seed;
    show->stars = desc->count ? desc->count : DEFAULT_STARS;
    for (int i = 0; i < EMITTERS; i++) {
        const throng_emitter_desc rules = describe(i, desc->seed);
        show->emitters[i] = throng_emitter_create(context, &rules);
        if (!show->emitters[i].id || (i < ROCKETS && launch(show, context, i) != THRONG_OK))
            return failure_of_context(context, error);
    }
    for (int i = 0; i < ROCKETS; i++)
        show->rockets[i].flown = FLIGHT_SECONDS * (float)(2 * i % ROCKETS) / ROCKETS;
    for (int i = 0; i < WARM_UP_STEPS; i++)
        if (advance(show, context, 1 / 60.0F) != THRONG_OK)
            return failure_of_context(context, error);
    info->look = (throng_look){.eye = {0, 22, 100}, .target = {0, 38, 0}, .fov_degrees = 50};
    for (int i = 0; i < EMITTERS; i++)
        info->objects += throng_emitter_count(context, show->emitters[i]);
    return THRONG_OK;
}

static throng_result draw(void *state, throng_context *context, const demo_frame *frame) {
    fireworks *show = state;
    TRG_TRY(advance(show, context, frame->step));
    for (int i = 0; i < EMITTERS; i++)
        TRG_TRY(throng_emitter_simulate(context, show->emitters[i]));
    TRG_TRY(throng_clear(context, (throng_color){4, 6, 18, 255}));
    TRG_TRY(throng_canvas_set(context, &(throng_canvas){.space = frame->camera, .blend = THRONG_BLEND_ADD}));
    for (int i = 0; i < EMITTERS; i++)
        TRG_TRY(throng_emitter_draw(context, show->emitters[i]));
    return THRONG_OK;
}

const demo demo_fireworks = {sizeof(fireworks), create, draw};
