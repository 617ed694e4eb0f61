#include "noise.h"

#include <math.h>

#include "random.h"

static float lattice(uint32_t seed, int32_t x, int32_t y) {
    const uint64_t place = (uint64_t)(uint32_t)x << 32 | (uint32_t)y;
    return (float)(random_mix(place + seed * 0x9E3779B97F4A7C15U) >> 40) / (float)(1 << 23) - 1;
}

float noise_2d(uint32_t seed, float x, float y) {
    const float left = floorf(x), top = floorf(y);
    const int32_t i = (int32_t)left, j = (int32_t)top;
    const float u = smooth_step(0, 1, x - left), v = smooth_step(0, 1, y - top);
    return mix(mix(lattice(seed, i, j), lattice(seed, i + 1, j), u),
               mix(lattice(seed, i, j + 1), lattice(seed, i + 1, j + 1), u), v);
}

float noise_3d(uint32_t seed, float x, float y, float z) {
    const float below = floorf(z);
    const uint32_t layer = seed * 7919 + (uint32_t)(int32_t)below;
    return mix(noise_2d(layer, x, y), noise_2d(layer + 1, x, y), smooth_step(0, 1, z - below));
}

float noise_layers(uint32_t seed, float x, float y, int layers) {
    float sum = 0, total = 0, strength = 1;
    for (int layer = 0; layer < layers; layer++) {
        sum += strength * noise_2d(seed * 31 + (uint32_t)layer, x, y);
        total += strength;
        strength /= 2;
        // Each layer is turned, so that the lattice's axes do not show.
        const float turned_x = 1.6f * x - 1.2f * y;
        y = 1.2f * x + 1.6f * y;
        x = turned_x;
    }
    return sum / total;
}
