// Colours as the canvas's families take them from callers, and give them to shaders.
#ifndef TRG_DRAW_COLOR_H
#define TRG_DRAW_COLOR_H

#include <throng/base.h>

// As unpackUnorm4x8 reads it.
static inline uint32_t trg_color_word(throng_color color) {
    return color.r | (uint32_t)color.g << 8 | (uint32_t)color.b << 16 | (uint32_t)color.a << 24;
}

// The default of every colour and tint that is left as zeros.
static inline throng_color trg_color_or_white(throng_color color) {
    return trg_color_word(color) ? color : (throng_color){255, 255, 255, 255};
}

#endif
