#include "assets/gltf/motion/channel.h"

#include <math.h>

const float *trg_channel_key(const trg_gltf_channel *channel, uint32_t key) {
    const size_t element = channel->interpolation == TRG_GLTF_CUBIC ? (size_t)key * 3 + 1 : key;
    return channel->values->values + element * channel->values->components;
}

bool trg_channel_stays_at(const trg_gltf_channel *channel, uint32_t width, const double *rest,
                          uint32_t rest_count) {
    const float *value = channel->values->values;
    const bool cubic = channel->interpolation == TRG_GLTF_CUBIC;
    for (size_t element = 0; element < (size_t)channel->times->count * (cubic ? 3 : 1); element++) {
        const bool is_tangent = cubic && element % 3 != 1;
        for (uint32_t i = 0; i < width; i++)
            if (*value++ != (is_tangent || i >= rest_count ? 0 : (float)rest[i]))
                return false;
    }
    return true;
}

bool trg_channel_jumps(const trg_gltf_channel *channel, uint32_t key) {
    if (channel->interpolation != TRG_GLTF_STEP &&
        channel->times->values[key] > channel->times->values[key - 1])
        return false;
    const float *from = trg_channel_key(channel, key - 1), *to = trg_channel_key(channel, key);
    for (uint32_t i = 0; i < channel->values->components; i++)
        if (from[i] != to[i])
            return true;
    return false;
}

static uint32_t count_keys_passed(const trg_gltf_accessor *times, float time, bool early) {
    uint32_t passed = 0;
    for (uint32_t end = times->count; passed < end;) {
        const uint32_t middle = passed + (end - passed) / 2;
        if (early ? times->values[middle] < time : times->values[middle] <= time)
            passed = middle + 1;
        else
            end = middle;
    }
    return passed;
}

static double dot(const float a[4], const float b[4]) {
    return (double)a[0] * b[0] + (double)a[1] * b[1] + (double)a[2] * b[2] + (double)a[3] * b[3];
}

// Quantized keys are only nearly of unit length.
static void slerp(const float from[4], const float to[4], double share, double value[4]) {
    const double from_length = sqrt(dot(from, from)), to_length = sqrt(dot(to, to));
    double of_from = 1 - share, of_to = share;
    if (from_length > 0 && to_length > 0) {
        const double cosine = dot(from, to) / (from_length * to_length);
        if (fabs(cosine) < 1 - 1e-5) {
            const double angle = acos(fabs(cosine));
            of_from = sin(angle * of_from);
            of_to = sin(angle * of_to);
        }
        of_from /= from_length;
        of_to /= cosine < 0 ? -to_length : to_length;
    }
    for (int i = 0; i < 4; i++)
        value[i] = of_from * from[i] + of_to * to[i];
}

void trg_channel_evaluate(const trg_gltf_channel *channel, float time, bool early, double value[4]) {
    const size_t width = channel->values->components;
    const uint32_t passed = count_keys_passed(channel->times, time, early);
    const float *from = trg_channel_key(channel, passed > 0 ? passed - 1 : 0);
    if (passed == 0 || passed == channel->times->count || channel->interpolation == TRG_GLTF_STEP) {
        for (size_t i = 0; i < width; i++)
            value[i] = from[i];
        return;
    }
    const float *to = trg_channel_key(channel, passed);
    const double start = channel->times->values[passed - 1];
    const double span = channel->times->values[passed] - start, t = (time - start) / span;
    if (channel->interpolation == TRG_GLTF_CUBIC) {
        const float *leaving = from + width, *arriving = to - width;
        const double eased = t * t * (3 - 2 * t), bend = span * t * (1 - t);
        for (size_t i = 0; i < width; i++)
            value[i] =
                (1 - eased) * from[i] + eased * to[i] + bend * ((1 - t) * leaving[i] - t * arriving[i]);
    } else if (channel->path == TRG_GLTF_ROTATION) {
        slerp(from, to, t, value);
    } else {
        for (size_t i = 0; i < width; i++)
            value[i] = (1 - t) * from[i] + t * to[i];
    }
}
