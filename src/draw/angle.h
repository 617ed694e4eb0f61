// Vulkan promises sines and cosines only from -pi to pi, and GPUs differ beyond.
#ifndef TRG_DRAW_ANGLE_H
#define TRG_DRAW_ANGLE_H

#include <math.h>

// The same direction within that range, for a shader that does not bring it there.
static inline float trg_within_half_turn(float radians) {
    return fabsf(radians) <= 3.1415927F ? radians : (float)remainder(radians, 6.283185307179586);
}

#endif
