// Ropes that swing from a beam, each with a weight that leaves a trail.
#include <math.h>
#include <string.h>
#include <throng/lines.h>

#include "demo.h"
#include "failure.h"
#include "random.h"

enum {
    ROPES = 5,
    KNOTS = 40,
    TRAIL = 120,
    TWINE_SIDE = 32,
    STEPS_A_SECOND = 120,
    RELAXATIONS = 60,
    WORLD_WIDTH = 1280,
    WORLD_HEIGHT = 720,
    BEAM_Y = 70,
};

static const float GRAVITY = 900, ROPE_WIDTH = 14, WEIGHT_MOBILITY = 0.1F;

typedef struct rope {
    float knots[KNOTS][2], before[KNOTS][2];
    float link;            // the length between knots
    float trail[TRAIL][2]; // oldest first
} rope;

typedef struct swing {
    rope ropes[ROPES];
    throng_texture twine;
    float owed_steps;
    uint32_t steps;
} swing;

// Two strands wound round each other.
static throng_texture make_twine(throng_context *context) {
    throng_color pixels[TWINE_SIDE][TWINE_SIDE];
    for (int y = 0; y < TWINE_SIDE; y++)
        for (int x = 0; x < TWINE_SIDE; x++) {
            const float across = ((float)y + 0.5F) / TWINE_SIDE,
                        turn = 2 * (float)x / TWINE_SIDE + 1.5F * across;
            const float light =
                (0.35F + 0.65F * fabsf(sinf(SCENES_PI * turn))) * (0.5F + 0.5F * sinf(SCENES_PI * across));
            pixels[y][x] =
                (throng_color){(uint8_t)(245 * light), (uint8_t)(200 * light), (uint8_t)(135 * light), 255};
        }
    return throng_texture_create(context, &(throng_texture_desc){TWINE_SIDE, TWINE_SIDE, pixels});
}

// Lays it out in an arc, from which it falls.
static void hang(rope *one, float x, uint64_t *seed) {
    float angle = random_between(seed, 0.2F, 0.5F), y = BEAM_Y;
    one->link = random_between(seed, 9, 13.5F);
    for (int i = 0; i < KNOTS; i++) {
        one->knots[i][0] = x;
        one->knots[i][1] = y;
        angle += 0.03F;
        x += one->link * sinf(angle);
        y += one->link * cosf(angle);
    }
    memcpy(one->before, one->knots, sizeof one->knots);
    for (int i = 0; i < TRAIL; i++)
        memcpy(one->trail[i], one->knots[KNOTS - 1], sizeof *one->trail);
}

static void pull_taut(rope *one) {
    for (int i = 0; i + 1 < KNOTS; i++) {
        float *upper = one->knots[i], *lower = one->knots[i + 1];
        const float length = fmaxf(hypotf(lower[0] - upper[0], lower[1] - upper[1]), 1e-3F);
        const float upper_share = i == 0 ? 0 : 1 / (1 + (i + 2 == KNOTS ? WEIGHT_MOBILITY : 1));
        for (int axis = 0; axis < 2; axis++) {
            const float excess = (lower[axis] - upper[axis]) * (1 - one->link / length);
            upper[axis] += excess * upper_share;
            lower[axis] -= excess * (1 - upper_share);
        }
    }
}

// One step of Verlet integration.
static void advance(rope *one, float wind) {
    const float push[2] = {wind, GRAVITY};
    for (int i = 1; i < KNOTS; i++)
        for (int axis = 0; axis < 2; axis++) {
            const float now = one->knots[i][axis];
            one->knots[i][axis] +=
                0.999F * (now - one->before[i][axis]) + push[axis] / (STEPS_A_SECOND * STEPS_A_SECOND);
            one->before[i][axis] = now;
        }
    for (int i = 0; i < RELAXATIONS; i++)
        pull_taut(one);
    memmove(one->trail, one->trail + 1, (TRAIL - 1) * sizeof *one->trail);
    memcpy(one->trail[TRAIL - 1], one->knots[KNOTS - 1], sizeof *one->trail);
}

static throng_result create(void *state, throng_context *context, const demo_desc *desc, demo_info *info,
                            throng_error *error) {
    swing *show = state;
    uint64_t seed = desc->seed;
    for (int i = 0; i < ROPES; i++)
        hang(&show->ropes[i], 400 + 120 * (float)i, &seed);
    info->objects = ROPES;
    show->twine = make_twine(context);
    return show->twine.id ? THRONG_OK : failure_of_context(context, error);
}

static throng_result draw_rope(throng_context *context, const rope *one, throng_texture twine,
                               throng_color color) {
    throng_color colors[TRAIL];
    float widths[TRAIL];
    for (int i = 0; i < TRAIL; i++) {
        colors[i] = (throng_color){color.r, color.g, color.b, (uint8_t)(180 * i / TRAIL)};
        widths[i] = 26 * (float)i / TRAIL;
    }
    const throng_line_style smoke = {.world_width = true, .join = THRONG_JOIN_ROUND};
    const throng_line_style cord = {
        {255, 255, 255, 255},      ROPE_WIDTH,       true,
        .join = THRONG_JOIN_ROUND, .texture = twine, .texture_length = 2 * ROPE_WIDTH};
    const throng_line_style ball = {color, 48, true, THRONG_CAP_ROUND};
    const float *weight = one->knots[KNOTS - 1];
    throng_result result = throng_line_polyline(
        context, &(throng_polyline){TRAIL, {one->trail}, .colors = {colors}, .widths = {widths}}, &smoke);
    if (result == THRONG_OK)
        result = throng_line_polyline(context, &(throng_polyline){KNOTS, {one->knots}}, &cord);
    return result == THRONG_OK ? throng_line(context, weight, weight, &ball) : result;
}

static throng_result draw(void *state, throng_context *context, const demo_frame *frame) {
    static const throng_color colors[ROPES] = {
        {214, 60, 60, 255}, {240, 150, 30, 255}, {40, 150, 90, 255}, {40, 90, 200, 255}, {140, 70, 180, 255}};
    swing *show = state;
    show->owed_steps += frame->step * STEPS_A_SECOND;
    const uint32_t due = (uint32_t)show->owed_steps;
    show->owed_steps -= (float)due;
    for (uint32_t step = 0; step < due; step++, show->steps++)
        for (int i = 0; i < ROPES; i++)
            advance(&show->ropes[i], 90 * (float)sin(1.5 * show->steps / STEPS_A_SECOND + i));

    const float width = (float)frame->width, height = (float)frame->height;
    const throng_camera_2d camera = {{WORLD_WIDTH / 2.0F, WORLD_HEIGHT / 2.0F},
                                     {width / 2, height / 2},
                                     fminf(width / WORLD_WIDTH, height / WORLD_HEIGHT)};
    throng_result result = throng_canvas_set(context, &(throng_canvas){camera});
    for (int i = 0; i < ROPES && result == THRONG_OK; i++)
        result = draw_rope(context, &show->ropes[i], show->twine, colors[i]);
    const throng_line_style beam = {{84, 58, 40, 255}, 30, true, THRONG_CAP_ROUND};
    return result == THRONG_OK ? throng_line(context, (float[]){330, BEAM_Y}, (float[]){950, BEAM_Y}, &beam)
                               : result;
}

const demo demo_rope = {sizeof(swing), create, draw, NULL};
