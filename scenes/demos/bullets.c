// A bullet storm. Each bullet's place follows from the time, and all are drawn in one bulk call.
#include <math.h>
#include <stdlib.h>
#include <throng/atlas.h>
#include <throng/sprites.h>
#include <throng/target.h>

#include "demo.h"
#include "failure.h"
#include "random.h"

enum {
    DEFAULT_COUNT = 60000,
    TURRETS = 5,
    ARMS = 12,
    SHAPES = 3,
    SIDE = 32,
    HEIGHT = 1000, // of the world that the picture shows
};

static const float RANGE = 1150, SECONDS_ALIVE = 9;

typedef struct bullet {
    float position[2], rotation, scale;
    throng_color tint;
    throng_rect source;
} bullet;

typedef struct storm {
    throng_texture atlas;
    throng_rect sources[SHAPES];
    bullet *bullets;
    uint32_t count;
    float twist;
} storm;

// A ball, a dart that points along +x, and a ring: each a bright core in a glow.
static void paint(int shape, throng_color pixels[SIDE][SIDE]) {
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            const float u = ((float)x + 0.5F) * 2 / SIDE - 1, v = ((float)y + 0.5F) * 2 / SIDE - 1;
            const float distances[SHAPES] = {hypotf(u, v), fabsf(u) + 1.4F * fabsf(v),
                                             2.6F * fabsf(hypotf(u, v) - 0.6F)};
            const float strength = fminf(1, 1.7F * fmaxf(0, 1 - distances[shape]));
            pixels[y][x] = (throng_color){255, 255, 255, (uint8_t)(255 * strength * strength)};
        }
    }
}

static throng_result create(void *state, throng_context *context, const demo_desc *desc, demo_info *info,
                            throng_error *error) {
    storm *s = state;
    throng_color pixels[SHAPES][SIDE][SIDE];
    throng_image images[SHAPES];
    for (int shape = 0; shape < SHAPES; shape++) {
        paint(shape, pixels[shape]);
        images[shape] = (throng_image){SIDE, SIDE, (uint8_t *)pixels[shape]};
    }
    s->atlas = throng_atlas_create(context, &(throng_atlas_desc){images, SHAPES}, s->sources);
    if (!s->atlas.id)
        return failure_of_context(context, error);
    info->objects = s->count = desc->count ? desc->count : DEFAULT_COUNT;
    s->twist = random_between(&(uint64_t){desc->seed}, 0, 2 * SCENES_PI);
    s->bullets = malloc(s->count * sizeof *s->bullets);
    return s->bullets ? THRONG_OK : failure_out_of_memory(error);
}

static void turret_place(uint32_t turret, float place[2]) {
    const float angle = 2 * SCENES_PI * ((float)turret + 0.5F) / (TURRETS - 1), reach = turret > 0;
    place[0] = reach * 680 * cosf(angle);
    place[1] = reach * 330 * sinf(angle);
}

static const throng_color COLORS[TURRETS] = {
    {255, 190, 70, 255}, {255, 60, 110, 255}, {60, 170, 255, 255}, {170, 90, 255, 255}, {50, 230, 170, 255}};

// A volley is a bullet from each arm of each turret.
static void place_volley(storm *s, uint32_t volley, uint32_t volleys, double seconds) {
    const double age = fmod(seconds / SECONDS_ALIVE + (double)volley / volleys, 1),
                 fired = seconds - age * SECONDS_ALIVE;
    const float distance = RANGE * (float)age, scatter = (float)(random_mix(volley) >> 56) / 256;
    // The more there are, the smaller they get and the wider they spray.
    const float crowding = sqrtf((float)s->count / DEFAULT_COUNT);
    const float sweep = (float)(fmod(0.21 * fired, 2 * SCENES_PI) + 0.3 * sin(1.1 * fired)) + s->twist +
                        (float)(volley % 5) * 0.035F + 0.02F * scatter * fmaxf(0, crowding - 1);
    for (uint32_t turret = 0, i = volley * TURRETS * ARMS; turret < TURRETS; turret++) {
        float from[2];
        turret_place(turret, from);
        for (uint32_t arm = 0; arm < ARMS && i < s->count; arm++, i++) {
            const float angle = (turret % 2 ? -sweep : sweep) + 2 * SCENES_PI * (float)arm / ARMS;
            s->bullets[i] = (bullet){{from[0] + distance * cosf(angle), from[1] + distance * sinf(angle)},
                                     angle,
                                     (0.17F + 0.33F * (float)age) / fmaxf(1, crowding),
                                     COLORS[turret],
                                     s->sources[turret % SHAPES]};
            s->bullets[i].tint.a = (uint8_t)(255 * (1 - age * age));
        }
    }
}

static throng_result draw(void *state, throng_context *context, const demo_frame *frame) {
    storm *s = state;
    const uint32_t volleys = (s->count - 1) / (TURRETS * ARMS) + 1;
    for (uint32_t volley = 0; volley < volleys; volley++)
        place_volley(s, volley, volleys, frame->seconds);
    const throng_canvas canvas = {{.anchor = {(float)frame->width / 2, (float)frame->height / 2},
                                   .zoom = (float)frame->height / HEIGHT},
                                  .blend = THRONG_BLEND_ADD};
    const bullet *first = s->bullets;
    const throng_sprites sprites = {s->count,
                                    .positions = {first->position, sizeof *first},
                                    .rotations = {&first->rotation, sizeof *first},
                                    .scales = {&first->scale, sizeof *first},
                                    .tints = {&first->tint, sizeof *first},
                                    .sources = {&first->source, sizeof *first}};
    throng_result result = throng_clear(context, (throng_color){8, 6, 20, 255});
    if (result == THRONG_OK)
        result = throng_canvas_set(context, &canvas);
    return result == THRONG_OK ? throng_sprites_draw(context, s->atlas, &sprites) : result;
}

static void destroy(void *state) {
    free(((storm *)state)->bullets);
}

const demo demo_bullets = {sizeof(storm), create, draw, destroy};
