// A wall of text: columns of wrapped paragraphs, all laid out anew in every frame, under a drifting camera.
#include <math.h>
#include <string.h>
#include <throng/target.h>
#include <throng/text.h>

#include "base/error.h"
#include "demo.h"

enum {
    GLYPHS_A_CARD = 200, // about
    CARD_WIDTH = 520,
    CARD_HEIGHT = 190,
};

static const char *const paragraphs[] = {
    "Every letter on this wall is measured, wrapped and placed again in each frame. Nothing is cached, and "
    "the whole wall is a single draw call, however many columns it has, and whatever their colours are.",
    "The quick brown fox jumps over the lazy dog, while five boxing wizards jump quickly and a sphinx of "
    "black quartz judges their vow. Pack my box with five dozen liquor jugs, then count: 0123456789.",
    "A glyph takes sixteen bytes on its way to the GPU: where it stands, and where its picture lies in the "
    "atlas. Position, size, turn and colour are sent once for each paragraph, and not for each letter.",
    "for (int i = 0; i < count; i++) { throng_text_draw(gpu, &cards[i]); } /* Columns breathe, so lines "
    "break in new places as you watch. Some are ranged left, some right, and the rest are centred. */",
};

typedef struct wall {
    uint32_t cards, columns, seed;
} wall;

static const char *paragraph_of(const wall *show, uint32_t card) {
    return paragraphs[(card + card / show->columns + show->seed) % TRG_COUNT(paragraphs)];
}

static throng_result create(void *state, throng_context *context, const demo_desc *desc, demo_info *info,
                            throng_error *error) {
    (void)context, (void)error;
    const uint32_t cards = (uint32_t)trg_divide_up(desc->count ? desc->count : 100000, GLYPHS_A_CARD);
    *(wall *)state = (wall){cards, (uint32_t)ceilf(sqrtf((float)cards * 0.65F)), desc->seed};
    for (uint32_t i = 0; i < cards; i++)
        info->objects += strlen(paragraph_of(state, i));
    return THRONG_OK;
}

static uint8_t wave(double phase) {
    return (uint8_t)(185 + 70 * sin(phase));
}

static throng_result draw(void *state, throng_context *context, const demo_frame *frame) {
    const wall *show = state;
    const double time = frame->seconds;
    const float width = (float)show->columns * CARD_WIDTH,
                rows = (float)trg_divide_up(show->cards, show->columns);
    // From close enough to read, out to the whole wall and back.
    const float closest = (float)frame->width / (3.7F * CARD_WIDTH),
                farthest = fminf((float)frame->width / width, closest);
    const throng_camera_2d camera = {.target = {width / 2, rows * CARD_HEIGHT / 2},
                                     .anchor = {(float)frame->width / 2, (float)frame->height / 2},
                                     .zoom = closest *
                                             powf(farthest / closest, (float)(0.5 - 0.5 * cos(time / 3))),
                                     .rotation = (float)(-0.08 * cos(time / 5))};
    TRG_TRY(throng_canvas_set(context, &(throng_canvas){.camera = camera}));
    TRG_TRY(throng_clear(context, (throng_color){16, 20, 32, 255}));
    for (uint32_t i = 0; i < show->cards; i++) {
        const uint32_t column = i % show->columns, row = i / show->columns;
        const double phase = 0.9 * column + 0.5 * row + time;
        const throng_text card = {
            .string = paragraph_of(show, i),
            .position = {((float)column + 0.5F) * CARD_WIDTH, ((float)row + 0.5F) * CARD_HEIGHT},
            .pivot = {0.5F, 0.5F},
            .wrap_width = (float)(CARD_WIDTH - 90 + 50 * sin(phase)),
            .align = (throng_align)(column % 3),
            .color = {wave(phase), wave(phase + 2.1), wave(phase + 4.2), 255}};
        TRG_TRY(throng_text_draw(context, &card));
    }
    return THRONG_OK;
}

const demo demo_text = {sizeof(wall), create, draw};
