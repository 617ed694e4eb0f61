// Linear colours.
#ifndef SCENES_RGB_H
#define SCENES_RGB_H

#include <math.h>
#include <throng/base.h>

#include "noise.h"

typedef struct rgb {
    float r, g, b;
} rgb;

static inline rgb rgb_mix(rgb from, rgb to, float amount) {
    return (rgb){mix(from.r, to.r, amount), mix(from.g, to.g, amount), mix(from.b, to.b, amount)};
}

static inline rgb rgb_scale(rgb color, float factor) {
    return (rgb){color.r * factor, color.g * factor, color.b * factor};
}

static inline rgb rgb_multiply(rgb a, rgb b) {
    return (rgb){a.r * b.r, a.g * b.g, a.b * b.b};
}

static inline uint8_t rgb_encode_channel(float value) {
    const float encoded = value <= 0.0031308f ? 12.92f * value : 1.055f * powf(value, 1 / 2.4f) - 0.055f;
    return (uint8_t)(encoded <= 0 ? 0 : encoded >= 1 ? 255 : 255 * encoded + 0.5f);
}

static inline throng_color rgb_encode(rgb color) {
    return (throng_color){rgb_encode_channel(color.r), rgb_encode_channel(color.g),
                          rgb_encode_channel(color.b), 255};
}

#endif
