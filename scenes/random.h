// Seeded random numbers that are the same on every machine.
#ifndef SCENES_RANDOM_H
#define SCENES_RANDOM_H

#include <stdint.h>

#define SCENES_PI 3.14159265358979323846f

// SplitMix64's finaliser: every bit of the result depends on every bit of `value`.
static inline uint64_t random_mix(uint64_t value) {
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9U;
    value = (value ^ value >> 27) * 0x94D049BB133111EBU;
    return value ^ value >> 31;
}

// The state starts as any value.
static inline uint64_t random_next(uint64_t *state) {
    return random_mix(*state += 0x9E3779B97F4A7C15U);
}

static inline float random_between(uint64_t *state, float low, float high) {
    return low + (high - low) * (float)(random_next(state) >> 40) / (float)(1 << 24);
}

#endif
