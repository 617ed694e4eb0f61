// Smooth seeded noise, with features about one unit wide.
#ifndef SCENES_NOISE_H
#define SCENES_NOISE_H

#include <stdint.h>

// -1 to 1.
float noise_2d(uint32_t seed, float x, float y);
float noise_3d(uint32_t seed, float x, float y, float z);

// Layers of noise_2d, each half as wide and half as strong as the one before; -1 to 1.
float noise_layers(uint32_t seed, float x, float y, int layers);

// 0 at `from`, 1 at `to`, smooth between and flat beyond. `to` may be the smaller.
static inline float smooth_step(float from, float to, float value) {
    const float along = (value - from) / (to - from);
    return along <= 0 ? 0 : along >= 1 ? 1 : along * along * (3 - 2 * along);
}

static inline float mix(float from, float to, float amount) {
    return from + (to - from) * amount;
}

#endif
